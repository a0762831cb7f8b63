//! The vocabulary, split into words and ready to be searched.

use crate::language::pattern::{before, is, trim_start};
use crate::language::words::{self, Word};
use crate::task::Task;
use crate::{Named, Vocabulary};

pub struct Household<'a> {
    pub vocabulary: &'a Vocabulary,
    pub tasks: Vec<Task<'a>>,
    /// In the vocabulary's order.
    pub facts: Vec<Name<'a>>,
    /// Each way to name a person, the longest first.
    people: Vec<(Vec<Word>, usize)>,
}

impl<'a> Household<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        let mut people = Vec::new();
        for (index, person) in vocabulary.people.iter().enumerate() {
            let label = words::split(&person.label);
            let first_name = label.iter().take(1).cloned().collect();
            let others = person.words.iter().map(|word| words::split(word));
            for name in [label, first_name, words::split_id(&person.id)].into_iter().chain(others) {
                if !is(&name, "|a|i|me|my|we|the|it") {
                    people.push((name, index));
                }
            }
        }
        people.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        let mut home = Self { vocabulary, tasks: Vec::new(), facts: Vec::new(), people };
        home.facts = vocabulary.facts.iter().map(|fact| home.name(&fact.name)).collect();
        home.tasks = vocabulary.tasks.iter().map(|task| Task::new(task, &home)).collect();
        home
    }

    /// Splits text, with each person's name as one marked word.
    pub fn split(&self, text: &str) -> Vec<Word> {
        self.mark_people(words::split(text))
    }

    pub fn name(&self, named: &'a Named) -> Name<'a> {
        let others = named.words.iter().map(|word| self.split(word));
        let aliases = others.chain([self.mark_people(words::split_id(&named.id))]);
        let mut label = self.split(&named.label);
        label.pop_if(|last| last.text == ",");
        Name { named, label, aliases: aliases.filter(|alias| !alias.is_empty()).collect() }
    }

    pub fn speaker(&self) -> Option<&'a str> {
        self.vocabulary.speaker.as_deref()
    }

    pub fn id_of(&self, word: &Word) -> Option<&'a str> {
        Some(&self.vocabulary.people.get(word.person?)?.id)
    }

    /// The id of the person whom exactly these words name.
    pub fn person(&self, words: &[Word]) -> Option<&'a str> {
        match words {
            [word] if word.is("i|me|my|myself") => self.speaker(),
            [word] => self.id_of(word),
            _ => None,
        }
    }

    pub fn label_of<'b>(&'b self, id: &'b str) -> &'b str {
        self.vocabulary.people.iter().find(|person| person.id == id).map_or(id, |person| &person.label)
    }

    /// Who a fact was reported by.
    pub fn source(&self) -> &str {
        self.speaker().map_or("Someone at home", |id| self.label_of(id))
    }

    /// The routines that these words could name.
    pub fn routines(&self, words: &[Word]) -> Vec<&'a Named> {
        let words = trim_start(words, "the|our|my");
        let short = before(words, "routine|plan|trip").unwrap_or(words);
        let names: Vec<_> = self.vocabulary.routines.iter().map(|routine| self.name(routine)).collect();
        let exact: Vec<_> = names.iter().filter(|name| name.is(words) || name.is(short)).map(|n| n.named).collect();
        if !exact.is_empty() || words.is_empty() {
            return exact;
        }
        names.iter().filter(|name| short.iter().all(|word| name.has(word))).map(|name| name.named).collect()
    }

    fn mark_people(&self, mut words: Vec<Word>) -> Vec<Word> {
        let mut at = 0;
        while at < words.len() {
            let rest = &words[at..];
            let exact =
                |name: &[Word]| name.len() <= rest.len() && name.iter().zip(rest).all(|(a, b)| a.text == b.text);
            let mut found = self.people.iter().filter(|(name, _)| exact(name));
            if let Some((name, person)) = found.next() {
                // A name that two people share names neither.
                if !found.any(|(other, index)| other.len() == name.len() && index != person) {
                    let others: Vec<_> = words.drain(at + 1..at + name.len()).collect();
                    words[at].typed.extend(others.iter().flat_map(|word| [" ", word.typed.as_str()]));
                    words[at].person = Some(*person);
                }
            } else if let Some(person) = self.owner_without_apostrophe(&rest[0]) {
                words[at].text.pop();
                words[at].typed.pop();
                words[at].person = Some(person);
                words.insert(at + 1, Word { text: "'s".into(), typed: "'s".into(), person: None });
            }
            at += 1;
        }
        words
    }

    fn owner_without_apostrophe(&self, word: &Word) -> Option<usize> {
        let bare = word.text.strip_suffix('s').filter(|bare| bare.len() > 1 && !matches!(*bare, "ha" | "wa" | "hi"))?;
        let mut found = self.people.iter().filter(|(name, _)| matches!(&name[..], [name] if name.text == bare));
        let (_, person) = found.next()?;
        found.all(|(_, other)| other == person).then_some(*person)
    }
}

/// A label and its other names, in words.
pub struct Name<'a> {
    pub named: &'a Named,
    pub label: Vec<Word>,
    /// The household's own words for it, and its id.
    pub aliases: Vec<Vec<Word>>,
}

impl Name<'_> {
    pub fn forms(&self) -> impl Iterator<Item = &[Word]> {
        std::iter::once(&self.label).chain(&self.aliases).map(Vec::as_slice)
    }

    /// Whether the words are one of its names, in full.
    pub fn is(&self, words: &[Word]) -> bool {
        self.forms().any(|form| spell(words, trim_start(form, "the|a|an")))
    }

    /// Whether the word is part of one of its names.
    pub fn has(&self, word: &Word) -> bool {
        self.forms().flatten().any(|part| word.spells(part))
    }

    pub fn quoted(&self) -> String {
        format!("“{}”", self.named.label)
    }
}

/// Whether the words spell out the name.
pub fn spell(words: &[Word], name: &[Word]) -> bool {
    !words.is_empty() && words.len() == name.len() && words.iter().zip(name).all(|(word, part)| word.spells(part))
}
