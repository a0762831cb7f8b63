//! Entity IDs that are safe in a path and name exactly one thing.

use crate::Failure;

#[derive(Clone, Copy)]
pub(super) struct Entity<'a> {
    pub id: &'a str,
    pub domain: &'a str,
    pub name: &'a str,
}

impl<'a> Entity<'a> {
    /// The refusal does not repeat the text, which may be a token pasted into the wrong box.
    pub fn parse(id: &'a str) -> Result<Self, Failure> {
        let id = id.trim();
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        match id.split_once('.') {
            Some((domain, name)) if id.len() <= 255 && is_word(domain) && is_word(name) => {
                Ok(Self { id, domain, name })
            }
            _ => Err(Failure::repair("That is not an entity ID. Copy it from Home Assistant, as in light.hall.")),
        }
    }

    pub fn parse_among(id: &'a str, domains: &[&str]) -> Result<Self, Failure> {
        let entity = Self::parse(id)?;
        if !domains.contains(&entity.domain) {
            let beginnings = domains.iter().map(|domain| format!("\"{domain}.\"")).collect::<Vec<_>>().join(" or ");
            return Err(Failure::NeedsRepair(format!("Choose an entity whose ID begins with {beginnings}")));
        }
        Ok(entity)
    }
}
