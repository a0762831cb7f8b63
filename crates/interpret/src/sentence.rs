//! A typed sentence, without its courtesies.

use crate::household::Household;
use crate::language::pattern::{after, trim_end, trim_start};
use crate::language::words::Word;

const OPENERS: &str = ",|ok|okay|alright|all right|right|so|well|hey|hi|hello|hey threshold|yes|yeah|yep|yup|oh|oh no|\
    oops|ugh|um|er|great|good news|bad news|good morning|fyi|just so you know|heads up|update ,|sorry|actually|also|\
    and|now|please|finally|unfortunately|thanks";
const CLOSERS: &str = ",|please|thanks|thank you|cheers|now|right now|at last|finally|too|as well|btw";

pub struct Sentence<'a> {
    pub typed: &'a str,
    all: Vec<Word>,
    body: std::ops::Range<usize>,
    request_start: usize,
}

impl<'a> Sentence<'a> {
    pub fn new(typed: &'a str, home: &Household) -> Self {
        Self::of(typed, home.split(typed))
    }

    /// A sentence made of some of the words of `typed`.
    pub fn of(typed: &'a str, all: Vec<Word>) -> Self {
        let opened = trim_start(&all, OPENERS);
        let start = all.len() - opened.len();
        let body = trim_end(opened, CLOSERS);
        let polite = "can you|could you|would you|will you|i would like to|we would like to|i want you to";
        let request = trim_start(after(body, polite).unwrap_or(body), "please|just");
        let end = start + body.len();
        let request_start = end - request.len();
        Self { typed, all, body: start..end, request_start }
    }

    pub fn all(&self) -> &[Word] {
        &self.all
    }

    /// The words that carry meaning.
    pub fn words(&self) -> &[Word] {
        &self.all[self.body.clone()]
    }

    /// The same without an opening "could you".
    pub fn request(&self) -> &[Word] {
        &self.all[self.request_start..self.body.end]
    }

    pub fn has_question_mark(&self) -> bool {
        self.typed.contains(['?', '？', '¿', '؟', '‽'])
    }
}
