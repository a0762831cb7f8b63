//! Decides which task some words name.

use crate::household::{Household, Name, spell};
use crate::language::pattern::trim_start;
use crate::language::verbs;
use crate::language::words::Word;
use crate::{KnownTask, Reading};

pub struct Task<'a> {
    pub known: &'a KnownTask,
    pub name: Name<'a>,
    /// The person in the title, who may not be the one who does it.
    pub about: Option<&'a str>,
    /// Where the title's verb stands, if it can have one.
    verb: Option<usize>,
    /// Where its main nouns stand: one for each part of "hat and gloves".
    heads: Vec<usize>,
    /// Whether the title has a second verb, as "wash and dry" does.
    pub has_two_steps: bool,
}

impl<'a> Task<'a> {
    pub fn new(known: &'a KnownTask, home: &Household<'a>) -> Self {
        let name = home.name(&known.name);
        let title = &name.label;
        let about = title.iter().find_map(|word| home.id_of(word));
        let verb = match &title[..] {
            [] => None,
            [first, second, ..] if first.person.is_some() => (!second.is("'s|,")).then_some(1),
            _ => Some(0),
        };
        let (mut heads, mut has_two_steps) = (Vec::new(), false);
        let mut start = verb.map_or(0, |verb| verb + 1);
        for (index, part) in title[start..].split(|word| word.text == "and" || word.text == ",").enumerate() {
            let nouns = (0..part.len()).skip_while(|&at| is_small(&part[at]) || is_link(&part[at]));
            let head = nouns.take_while(|&at| !is_link(&part[at])).last();
            heads.extend(head.map(|head| start + head));
            has_two_steps |= index > 0 && (heads.len() < 2 || trim_start(part, "the|a|your").len() > 1);
            start += part.len() + 1;
        }
        if heads.is_empty() {
            heads.extend(verb);
        }
        Self { known, name, about, verb, heads, has_two_steps }
    }

    pub fn id(&self) -> &'a str {
        &self.known.name.id
    }

    pub fn verb(&self) -> &str {
        self.verb.map_or("", |at| &self.name.label[at].text)
    }

    pub fn is_verb(&self, word: &Word) -> bool {
        self.verb.is_some() && verbs::same(&word.text, self.verb())
    }

    /// The title after its verb.
    pub fn object(&self) -> &[Word] {
        &self.name.label[self.verb.map_or(0, |verb| verb + 1)..]
    }

    /// Whether it is this person's own: by its title, or else by who does it.
    pub fn belongs_to(&self, person: &str) -> bool {
        self.about.map_or_else(|| self.is_done_by(person), |about| about == person)
    }

    pub fn is_done_by(&self, person: &str) -> bool {
        self.known.owners.iter().any(|owner| owner == person)
    }

    /// Whether every word belongs to this task, and together they name the whole of it.
    ///
    /// `verb` is the sentence's own verb, if it stood apart; `subject` is who "her" would be.
    pub fn is_named(&self, words: &[Word], verb: Option<&Word>, subject: Option<&str>, home: &Household) -> bool {
        let explained = |at: usize| {
            let word = &words[at];
            let owns = |person: Option<&str>| person.is_none_or(|person| self.belongs_to(person));
            match word.text.as_str() {
                "the" | "our" => true,
                "all" | "both" => at == 0,
                "'s" => at > 0 && (words[at - 1].person.is_some() || self.name.has(word)),
                "my" => owns(home.speaker()),
                "his" | "her" | "their" => owns(subject) || self.about.is_some() && words[0].person.is_some(),
                // "Ada's" picks between tasks; a bare "Ada" may be someone being spoken to.
                _ if word.person.is_some() => {
                    let next = words.get(at + 1);
                    let possessive = next.is_some_and(|next| next.text == "'s" || verbs::is_gerund(&next.text));
                    self.name.label.iter().any(|part| word.spells(part)) || possessive && owns(home.id_of(word))
                }
                _ => self.name.has(word) || self.is_action(word),
            }
        };
        if !(0..words.len()).all(explained) {
            return false;
        }
        let said = |part: &Word| {
            words.iter().any(|word| word.spells(part))
                || self.is_verb(part) && words.iter().chain(verb).any(|word| self.is_verb(word))
        };
        let whole = |alias: &Vec<Word>| !alias.iter().all(is_small) && alias.iter().all(|p| is_small(p) || said(p));
        !self.heads.is_empty() && self.heads.iter().all(|&at| said(&self.name.label[at]))
            || self.name.aliases.iter().any(whole)
    }

    /// Whether the words touch on this task at all. Good enough for a hint, never for a change.
    pub fn is_mentioned(&self, words: &[Word]) -> bool {
        let aliases = self.name.aliases.iter().filter_map(|alias| alias.last());
        let mut nouns = self.heads.iter().map(|&at| &self.name.label[at]).chain(aliases);
        nouns.any(|noun| words.iter().any(|word| word.spells(noun) || noun.spells(word)))
    }

    /// Whether no word of the title is left out, in any of its forms.
    pub fn is_covered_by(&self, words: &[Word]) -> bool {
        let mut parts = self.name.label.iter().filter(|part| !is_small(part) && part.person.is_none());
        parts.all(|part| words.iter().any(|word| verbs::same(&word.text, &part.text)))
    }

    /// How a sentence can name it, with its owner where another task has the same title.
    pub fn full_name(&self, home: &Household) -> String {
        let label = &self.known.name.label;
        let has_twin = home.tasks.iter().filter(|task| task.known.name.label == *label).count() > 1;
        match self.known.owners.first() {
            Some(owner) if has_twin => format!("{}'s {label}", home.label_of(owner)),
            _ => label.clone(),
        }
    }

    fn is_action(&self, word: &Word) -> bool {
        if self.has_two_steps {
            let inflected = verbs::is_gerund(&word.text) || verbs::is_past(&word.text);
            return inflected && self.name.label.iter().any(|part| verbs::same(&word.text, &part.text));
        }
        verbs::is_gerund(&word.text) && self.is_verb(word)
    }
}

/// The tasks that the words name by themselves.
pub fn named<'h, 'a>(words: &[Word], home: &'h Household<'a>) -> Vec<&'h Task<'a>> {
    let found = home.tasks.iter().filter(|task| task.is_named(words, None, None, home)).collect();
    prefer(found, |task| spell(words, &task.name.label))
}

/// Keeps the tasks that pass the test, if any do.
pub fn prefer<'h, 'a>(mut tasks: Vec<&'h Task<'a>>, test: impl Fn(&Task) -> bool) -> Vec<&'h Task<'a>> {
    if tasks.iter().any(|task| test(task)) {
        tasks.retain(|task| test(task));
    }
    tasks
}

/// Acts on the task if there is exactly one, and asks which if there are several.
pub fn with_one(tasks: &[&Task], home: &Household, act: impl FnOnce(&Task) -> Option<Reading>) -> Option<Reading> {
    match tasks {
        [] => None,
        [task] => act(task),
        _ => Some(Reading::which(tasks.iter().map(|task| format!("“{}”", task.full_name(home))))),
    }
}

fn is_small(word: &Word) -> bool {
    matches!(
        word.text.as_str(),
        "the" | "a" | "an" | "my" | "your" | "our" | "his" | "her" | "their" | "'s" | "and" | ","
    )
}

fn is_link(word: &Word) -> bool {
    let text = word.text.as_str();
    matches!(text, "on" | "off" | "in" | "out" | "up" | "down" | "away" | "back")
        || matches!(text, "to" | "at" | "for" | "from" | "with" | "into" | "by" | "before" | "after")
}
