//! Splits text into words.

/// One word, or "," for any pause, or a symbol.
#[derive(Debug, Clone)]
pub struct Word {
    /// In lower case, with contractions spelled out. "'s" stays, since it may be a possessive.
    pub text: String,
    /// With its capitals, for text that is passed on.
    pub typed: String,
    /// The position in the vocabulary of the person it names.
    pub person: Option<usize>,
}

impl Word {
    pub fn is(&self, choices: &str) -> bool {
        super::pattern::is(std::slice::from_ref(self), choices)
    }

    /// Whether this is `noun`, its plural or a slip of the finger.
    ///
    /// The singular of a plural does not count: one of several is not all of them.
    pub fn spells(&self, noun: &Word) -> bool {
        if self.person.is_some() || noun.person.is_some() {
            return self.person == noun.person;
        }
        matches!(self.text.strip_prefix(&noun.text), Some("" | "s" | "es")) || is_slip(&self.text, &noun.text)
    }
}

pub fn split(text: &str) -> Vec<Word> {
    let chars: Vec<char> = text.chars().map(plain).collect();
    let mut words = Vec::new();
    let mut current = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |at| chars[at]);
        let after = chars.get(at + 1).copied().unwrap_or(' ');
        let inside = match c {
            '\'' => before.is_alphanumeric() && after.is_alphabetic(),
            ':' | ',' => before.is_ascii_digit() && after.is_ascii_digit(),
            '.' => after.is_ascii_digit() && !before.is_alphabetic(),
            // Kept, so that "-5" and "8-9" are never read as plain numbers.
            '-' => after.is_ascii_digit() && !before.is_alphabetic(),
            _ => c.is_alphanumeric(),
        };
        if inside {
            if before.is_ascii_digit() && c.is_alphabetic() {
                flush(&mut current, &mut words);
            }
            current.push(c);
            continue;
        }
        flush(&mut current, &mut words);
        match c {
            '.' if matches!(before, 'a' | 'p' | 'A' | 'P') && matches!(after, 'm' | 'M') => {}
            '-' if before != ' ' && after != ' ' => {}
            '.' | ',' | ';' | ':' | '!' | '?' | '-' | '(' | ')' | '\n' => push(",", ",", &mut words),
            '&' | '+' => push("and", "and", &mut words),
            ' ' | '\'' | '"' | '_' => {}
            // Any other symbol stays as a word that nothing understands: "❌" may be a "no".
            _ => push(&c.to_string(), &c.to_string(), &mut words),
        }
    }
    flush(&mut current, &mut words);
    words
}

/// Splits an id such as `frontDoor` or `front-door`.
pub fn split_id(id: &str) -> Vec<Word> {
    let mut spaced = String::new();
    let mut before = ' ';
    for c in id.chars() {
        if before.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        before = c;
    }
    split(&spaced)
}

fn plain(c: char) -> char {
    match c {
        '’' | '‘' | '`' | '´' | 'ʼ' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '…' => '.',
        '✓' | '✔' | '✅' | '👍' | '🎉' | '\u{fe0f}' => ' ',
        c if c != '\n' && c.is_whitespace() => ' ',
        c => c,
    }
}

fn flush(current: &mut String, words: &mut Vec<Word>) {
    if current.is_empty() {
        return;
    }
    let typed = std::mem::take(current);
    let text = typed.to_lowercase();
    if let Some(long) = spelled_out(&text) {
        return long.split(' ').for_each(|part| push(part, part, words));
    }
    let endings = [("n't", "not"), ("'ve", "have"), ("'ll", "will"), ("'re", "are"), ("'d", "would"), ("'s", "'s")];
    match endings.iter().find_map(|(short, long)| Some((text.strip_suffix(short)?, *long))) {
        Some((first, second)) => {
            push(first, typed.split('\'').next().unwrap_or(first), words);
            push(second, second, words);
        }
        None => words.push(Word { text, typed, person: None }),
    }
}

fn push(text: &str, typed: &str, words: &mut Vec<Word>) {
    if text != "," || words.last().is_some_and(|last| last.text != ",") {
        words.push(Word { text: text.into(), typed: typed.into(), person: None });
    }
}

fn spelled_out(word: &str) -> Option<&'static str> {
    Some(match word {
        "i'm" | "im" => "i am",
        "ive" => "i have",
        "weve" => "we have",
        "it's" | "its" => "it is",
        "that's" | "thats" => "that is",
        "there's" | "theres" => "there is",
        "what's" | "whats" => "what is",
        "who's" | "whos" => "who is",
        "how's" | "hows" => "how is",
        "let's" | "lets" => "let us",
        "can't" | "cant" | "cannot" => "can not",
        "won't" | "wont" => "will not",
        "isnt" | "aint" | "ain't" => "is not",
        "arent" => "are not",
        "wasnt" => "was not",
        "dont" => "do not",
        "doesnt" => "does not",
        "didnt" => "did not",
        "hasnt" => "has not",
        "havent" => "have not",
        "gonna" => "going to",
        "gotta" => "got to",
        "wanna" => "want to",
        "anymore" => "any more",
        "o'clock" => "oclock",
        "pls" | "plz" => "please",
        "tmrw" | "tmr" | "tomoz" | "tommorow" | "tomorow" => "tomorrow",
        "teh" => "the",
        _ => return None,
    })
}

/// Short words have too many real neighbours ("bat", "bad"), so only long ones may differ freely.
fn is_slip(typed: &str, noun: &str) -> bool {
    let near = noun.len() >= 5 && typed.len().abs_diff(noun.len()) <= 1 && typed.bytes().next() == noun.bytes().next();
    if !near || noun.starts_with(typed) || !typed.chars().chain(noun.chars()).all(char::is_alphabetic) {
        return false;
    }
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters.dedup();
        letters
    };
    strsim::osa_distance(typed, noun) == 1 && (noun.len() >= 8 || letters(typed) == letters(noun))
}
