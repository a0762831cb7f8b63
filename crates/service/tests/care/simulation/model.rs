//! The rules, written a second time and sharing no code with the ladder. It lives through every minute, whether or
//! not the server does, and says which messages each minute must bring.

use jiff::{Timestamp, civil::Date, tz::TimeZone};

/// Minutes since 1970.
pub type Minute = i64;
/// The person who is checked on. Contacts count from 1, in their order.
pub const WALTER: usize = 0;

pub struct Rules {
    /// Every check-in of the run, in order.
    pub check_ins: Vec<Minute>,
    /// For each contact, their zone and the hours that they are on duty from and until.
    pub duty: Vec<(TimeZone, Option<(i8, i8)>)>,
    pub grace: i64,
    pub ask_again: i64,
    pub next_contact: i64,
    pub follow_up: i64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub to: usize,
    pub kind: &'static str,
    /// For an alert: when it was due, and whether it says that Walter was not asked in time.
    pub alert: Option<(Minute, bool)>,
}

#[derive(Debug, Clone, Copy)]
pub enum Deed {
    Ok,
    Help,
    Hearsay(usize),
    Acknowledge(usize),
    Close(usize),
    Pause(Minute),
    Resume,
}

#[derive(Default)]
struct Worry {
    since: Minute,
    next: Minute,
    asked_twice: bool,
    /// Unknown until the server has had its chance to ask.
    asked_late: Option<bool>,
    help: bool,
    alerted: Vec<usize>,
    last: usize,
    holder: Option<usize>,
}

pub struct Model {
    rules: Rules,
    /// How many check-ins have come. A clock that is set back brings none of them again.
    come: usize,
    last_ok: Option<Minute>,
    paused_until: Option<Minute>,
    worry: Option<Worry>,
    /// What fell due since the server last ran, and when the first thing did.
    owed: Vec<Note>,
    owed_since: Option<Minute>,
    /// Written, and not yet through.
    pub posted: Vec<Note>,
}

impl Model {
    pub fn new(rules: Rules, start: Minute) -> Self {
        let come = rules.check_ins.iter().filter(|at| **at < start).count();
        let (owed, posted) = Default::default();
        Self { rules, come, last_ok: None, paused_until: None, worry: None, owed, owed_since: None, posted }
    }

    pub fn is_worried(&self) -> bool {
        self.worry.is_some()
    }

    pub fn is_alert(&self) -> bool {
        self.worry.as_ref().is_some_and(|worry| !worry.alerted.is_empty())
    }

    pub fn live(&mut self, now: Minute) {
        if self.paused_until == Some(now) {
            self.paused_until = None;
            self.owed_since.get_or_insert(now);
            self.owed.extend(self.contacts().map(|to| note(to, "resumed")));
        }
        if self.worry.as_ref().is_some_and(|worry| worry.next == now) {
            self.owed_since.get_or_insert(now);
            self.escalate(now);
        }
        while self.rules.check_ins[self.come] == now {
            self.owed_since.get_or_insert(now);
            let early = 240.min((now - self.rules.check_ins[self.come - 1]) / 2);
            let has_answered = self.worry.is_none() && self.last_ok.is_some_and(|at| at >= now - early);
            if self.paused_until.is_none() && !has_answered {
                self.worry.get_or_insert(Worry { since: now, next: now + self.rules.grace, ..Worry::default() });
                self.owed.push(note(WALTER, "ask"));
            }
            self.come += 1;
        }
    }

    /// The server runs: whatever it missed becomes one message each, and Walter is asked at once.
    pub fn serve(&mut self, now: Minute) {
        let Some(since) = self.owed_since.take() else { return };
        let mut excuse = false;
        if let Some(worry) = self.worry.as_mut().filter(|worry| !worry.help) {
            excuse = *worry.asked_late.get_or_insert(now - worry.since > 2);
            self.owed.extend((now - since > 2).then(|| note(WALTER, "ask")));
        }
        let owed = std::mem::take(&mut self.owed);
        for (at, it) in owed.iter().enumerate() {
            if !owed[..at].iter().any(|earlier| (earlier.to, earlier.kind) == (it.to, it.kind)) {
                self.posted.push(Note { alert: it.alert.map(|(due, _)| (due, excuse)), ..it.clone() });
            }
        }
    }

    /// No step is then further off than the longest wait, give or take a minute.
    pub fn set_back(&mut self, now: Minute) {
        let Rules { grace, ask_again, next_contact, follow_up, .. } = self.rules;
        let latest = now + grace.max(ask_again).max(next_contact).max(follow_up);
        if let Some(worry) = self.worry.as_mut().filter(|worry| worry.next > latest + 1) {
            worry.next = latest;
        }
    }

    /// False when it must be refused.
    pub fn witness(&mut self, deed: Deed, now: Minute) -> bool {
        let (everyone, alerted) = (self.contacts(), self.worry.iter().flat_map(|worry| worry.alerted.clone()));
        let alerted: Vec<_> = alerted.collect();
        let others = |who, kind| alerted.iter().filter(move |to| **to != who).map(move |to| note(*to, kind));
        match deed {
            Deed::Hearsay(_) => {}
            Deed::Ok => {
                self.posted.extend(others(WALTER, "all_clear"));
                self.last_ok = Some(now);
                self.calm_down();
            }
            Deed::Help => {
                self.posted.extend(everyone.clone().map(|to| alert(to, now)));
                let next = now + self.rules.next_contact;
                self.worry = Some(Worry { next, help: true, alerted: everyone.collect(), ..Worry::default() });
                self.last_ok = None;
            }
            Deed::Acknowledge(_) | Deed::Close(_) if alerted.is_empty() => return false,
            Deed::Acknowledge(who) => {
                let worry = self.worry.as_mut().unwrap();
                if worry.holder != Some(who) {
                    self.posted.extend(others(who, "acknowledged"));
                }
                (worry.holder, worry.next) = (Some(who), now + self.rules.follow_up);
            }
            Deed::Close(who) => {
                self.posted.extend(others(who, "closed"));
                self.calm_down();
            }
            Deed::Pause(until) => {
                self.posted.extend(everyone.map(|to| note(to, "paused")));
                self.paused_until = Some(until);
                if alerted.is_empty() {
                    self.calm_down();
                }
            }
            Deed::Resume if self.paused_until.take().is_none() => return false,
            Deed::Resume => self.posted.extend(everyone.map(|to| note(to, "resumed"))),
        }
        true
    }

    fn escalate(&mut self, now: Minute) {
        let (everyone, rules, worry) = (self.contacts(), &self.rules, self.worry.as_mut().unwrap());
        if !worry.help && !worry.asked_twice {
            (worry.asked_twice, worry.next) = (true, now + rules.ask_again);
            return self.owed.push(note(WALTER, "ask"));
        }
        let (holder, count) = (worry.holder.take(), rules.duty.len());
        let queue: Vec<_> = (0..count).map(|step| (holder.unwrap_or(worry.last) + step) % count + 1).collect();
        worry.last = *queue.iter().find(|contact| rules.is_on_duty(**contact, now)).unwrap_or(&queue[0]);
        worry.next = now + rules.next_contact;
        for to in everyone.filter(|to| worry.help || *to == worry.last || Some(*to) == holder) {
            self.owed.push(alert(to, now));
            worry.alerted.retain(|other| *other != to);
            worry.alerted.push(to);
        }
    }

    fn calm_down(&mut self) {
        self.worry = None;
        self.posted.retain(|note| note.kind != "ask");
    }

    fn contacts(&self) -> std::ops::RangeInclusive<usize> {
        1..=self.rules.duty.len()
    }
}

impl Rules {
    fn is_on_duty(&self, contact: usize, now: Minute) -> bool {
        let (zone, hours) = &self.duty[contact - 1];
        let hour = zone.to_datetime(instant(now)).hour();
        hours.is_none_or(|(from, to)| (hour - from).rem_euclid(24) < (to - from).rem_euclid(24))
    }
}

/// When a zone's clocks show this minute of a day: the first time if twice, and by the old clocks if never.
pub fn when_clocks_show(zone: &TimeZone, date: Date, minute_of_day: i64) -> Minute {
    let shown = date.duration_since(jiff::civil::date(1970, 1, 1)).as_mins() + minute_of_day;
    let offset = |at| i64::from(zone.to_offset(instant(at)).seconds()) / 60;
    let guesses = [shown - offset(shown - 1440), shown - offset(shown + 1440)];
    guesses.into_iter().find(|at| at + offset(*at) == shown).unwrap_or(guesses[0])
}

pub fn instant(minute: Minute) -> Timestamp {
    Timestamp::from_second(minute * 60).unwrap()
}

fn note(to: usize, kind: &'static str) -> Note {
    Note { to, kind, alert: None }
}

fn alert(to: usize, due: Minute) -> Note {
    Note { to, kind: "alert", alert: Some((due, false)) }
}
