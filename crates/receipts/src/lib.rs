//! A BLAKE3 chain of receipts. It never knows what a body means.
//!
//! The chain links small headers. Each header commits to a body and to the state that it led to, under a random
//! salt, so a body and its salt can be erased and leave nothing to guess from. The chain shows edits; only a head kept
//! elsewhere shows truncation or a full rewrite.
//!
//! ```
//! use threshold_receipts::{Entry, Receipt, Verifier};
//!
//! let entry = Entry { household: "elm", id: "r1", at: jiff::Timestamp::UNIX_EPOCH, body: b"lamp on", state: b"on" };
//! let receipt = Receipt::append(None, &entry)?;
//! let mut verifier = Verifier::new("elm");
//! verifier.check(&receipt)?;
//! assert_eq!(verifier.finish(receipt.head(), b"on")?.sequence, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use blake3::Hash;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// The end of a chain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Head {
    pub sequence: u64,
    /// In hexadecimal.
    pub hash: String,
}

/// What a new receipt records.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    pub household: &'a str,
    pub id: &'a str,
    pub at: Timestamp,
    pub body: &'a [u8],
    pub state: &'a [u8],
}

/// A receipt exactly as it is stored. These bytes are what is hashed, never a re-serialisation of them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Receipt {
    pub sequence: u64,
    pub id: String,
    pub header: Vec<u8>,
    pub hash: String,
    pub salt: Vec<u8>,
    pub body: Vec<u8>,
}

/// The first place where a chain does not hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Broken {
    #[error("receipt {sequence} ({id}) was altered: {what}")]
    Altered { sequence: u64, id: String, what: &'static str },
    #[error("receipt {sequence} is missing")]
    Missing { sequence: u64 },
    #[error("the household's state was altered: it is not what receipt {sequence} recorded")]
    State { sequence: u64 },
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    household: String,
    sequence: u64,
    id: String,
    at: Timestamp,
    previous: String,
    body: String,
    state: String,
}

impl Receipt {
    /// The receipt that follows `previous`, or the first of a chain.
    ///
    /// # Errors
    /// When the system has no randomness for the salt.
    pub fn append(previous: Option<&Head>, entry: &Entry<'_>) -> Result<Self, std::io::Error> {
        let mut salt = [0; 32];
        getrandom::fill(&mut salt).map_err(|error| std::io::Error::other(error.to_string()))?;
        let sequence = previous.map_or(1, |head| head.sequence + 1);
        let header = serde_json::to_vec(&Header {
            format: FORMAT,
            household: entry.household.to_owned(),
            sequence,
            id: entry.id.to_owned(),
            at: entry.at,
            previous: previous.map(|head| head.hash.clone()).unwrap_or_default(),
            body: commitment(&salt, entry.body),
            state: commitment(&salt, entry.state),
        })?;
        let hash = hex(blake3::hash(&header));
        Ok(Self { sequence, id: entry.id.to_owned(), header, hash, salt: salt.to_vec(), body: entry.body.to_vec() })
    }

    pub fn head(&self) -> Head {
        Head { sequence: self.sequence, hash: self.hash.clone() }
    }

    /// Whether `state` is the one that this receipt led to.
    ///
    /// # Errors
    /// When it is not, or the receipt itself was altered.
    pub fn check_state(&self, state: &[u8]) -> Result<(), Broken> {
        let same = self.checked_header()?.state == commitment(&self.salt, state);
        if same { Ok(()) } else { Err(Broken::State { sequence: self.sequence }) }
    }

    fn checked_header(&self) -> Result<Header, Broken> {
        let header = Some(&self.header).filter(|header| hex(blake3::hash(header)) == self.hash);
        let header: Header = (header.and_then(|header| serde_json::from_slice(header).ok()))
            .ok_or_else(|| self.altered("its header does not match its hash"))?;
        if (header.format, header.sequence, &header.id) != (FORMAT, self.sequence, &self.id) {
            Err(self.altered("its number or id does not match its header"))
        } else if header.body != commitment(&self.salt, &self.body) {
            Err(self.altered("its body does not match its header"))
        } else {
            Ok(header)
        }
    }

    fn altered(&self, what: &'static str) -> Broken {
        Broken::Altered { sequence: self.sequence, id: self.id.clone(), what }
    }
}

/// Checks a chain one receipt at a time, so its length costs no memory.
#[derive(Debug)]
pub struct Verifier<'a> {
    household: &'a str,
    last: Option<Receipt>,
}

impl<'a> Verifier<'a> {
    pub fn new(household: &'a str) -> Self {
        Self { household, last: None }
    }

    /// # Errors
    /// When this receipt is not the next one, intact.
    pub fn check(&mut self, receipt: &Receipt) -> Result<(), Broken> {
        let sequence = self.next_sequence();
        if receipt.sequence != sequence {
            return Err(Broken::Missing { sequence });
        }
        let header = receipt.checked_header()?;
        if header.household != self.household {
            return Err(receipt.altered("it belongs to another household"));
        }
        match &self.last {
            // Both are whole in themselves, so the earlier one was rewritten along with its hash.
            Some(last) if header.previous != last.hash => {
                return Err(last.altered("the next receipt does not follow it"));
            }
            None if !header.previous.is_empty() => return Err(receipt.altered("it does not begin the chain")),
            _ => self.last = Some(receipt.clone()),
        }
        Ok(())
    }

    /// Checks that the chain ends at the stored head, with the stored state.
    ///
    /// # Errors
    /// When receipts are missing from the end, or the state was altered.
    pub fn finish(self, head: Head, state: &[u8]) -> Result<Head, Broken> {
        let missing = Broken::Missing { sequence: self.next_sequence() };
        let last = self.last.filter(|last| last.sequence >= head.sequence).ok_or(missing)?;
        last.check_state(state)?;
        if last.head() == head { Ok(head) } else { Err(last.altered("it is not the head of the chain")) }
    }

    fn next_sequence(&self) -> u64 {
        self.last.as_ref().map_or(1, |last| last.sequence + 1)
    }
}

fn commitment(salt: &[u8], bytes: &[u8]) -> String {
    hex(blake3::keyed_hash(blake3::hash(salt).as_bytes(), bytes))
}

fn hex(hash: Hash) -> String {
    hash.to_hex().to_string()
}
