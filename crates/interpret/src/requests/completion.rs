//! Reports that a task is finished.

use serde_json::json;

use crate::Reading;
use crate::household::{Household, spell};
use crate::language::pattern::{after, before, captures, has, is, trim_end, trim_start};
use crate::language::verbs;
use crate::language::words::Word;
use crate::sentence::Sentence;
use crate::task::{self, Task};

const FINISHED: &str = "done|finished|complete|completed|sorted|taken care of|dealt with|done and dusted";
const ADVERBS: &str = "just|already|now|finally|all|both|also|fully|completely|definitely";
const FETCHING: &str = "get|grab|fetch|collect|gather|bring";
const ATTACHING: &str = "fit|attach|wear";
const PREPARING: &str = "make|prepare|cook|pack|fill|load|lay|set|charge|iron|collect|gather";

/// After these, "finished" may mean used up: "the milk is finished" does not tick "Buy milk".
const SUPPLYING: &str = "buy|order|fill|refill|top|pour|get|fetch|bring|take|give|feed";
/// After these, "done" may be said of the machine: "the dryer is done" does not tick "Empty the dryer".
const TENDING: &str = "empty|unload|turn|switch|unplug";
/// With no "is", these may be what the other party did: "the dentist called".
const MUTUAL: &str = "call|ring|phone|text|email|message|visit|answer|pay|ask|check|help|wake";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = trim_start(sentence.words(), "done ,|that is|i confirm that|i confirm|confirming");
    let words =
        trim_end(words, ",|already|today|this morning|just|a minute ago|a moment ago|myself|and ready|and ready to go");
    let (doer, rest) = subject(words, home);
    let by = captures(words, &["*", "by", "*"]).pop().and_then(|[state, by]| Some((state, home.person(by)?)));

    let mut tasks = ticked(words, home);
    if tasks.is_empty() {
        tasks = home.tasks.iter().filter(|task| did(task, &doer, rest, home)).collect();
        tasks = task::prefer(tasks, |task| doer.id.is_some_and(|id| task.is_done_by(id)));
    }
    if tasks.is_empty() {
        tasks = in_state(by.map_or(words, |(state, _)| state), by.is_some(), home);
    }
    task::with_one(&tasks, home, |task| {
        if task.known.done {
            return Some(Reading::ask(format!("“{}” is already ticked.", task.full_name(home))));
        }
        let confirmed_by = (home.speaker())
            .or(by.map(|(_, by)| by))
            .or_else(|| words.iter().find_map(|word| home.id_of(word)))
            .or_else(|| task.known.owners.first().map(String::as_str))
            .or_else(|| home.vocabulary.people.first().map(|person| person.id.as_str()))?;
        Some(Reading::call("complete_task", json!({ "taskId": task.id(), "confirmedBy": confirmed_by })))
    })
}

/// Who is said to have done it.
#[derive(Default)]
struct Doer<'a> {
    id: Option<&'a str>,
    /// "I" or "we", which never open an order.
    is_speaker: bool,
    is_stated: bool,
}

fn subject<'w, 'a>(words: &'w [Word], home: &Household<'a>) -> (Doer<'a>, &'w [Word]) {
    match words {
        [first, rest @ ..] if first.is("i|we") || first.person.is_some() => {
            (Doer { id: home.person(&words[..1]), is_speaker: first.person.is_none(), is_stated: true }, rest)
        }
        _ => (Doer::default(), words),
    }
}

/// "Mark the post as done" and "tick off the post".
fn ticked<'h, 'a>(words: &[Word], home: &'h Household<'a>) -> Vec<&'h Task<'a>> {
    let words = before(words, "the list|my list|our list|from the list").unwrap_or(words);
    let shapes: [&[&str]; 3] = [
        &["mark|tick|tick off", "*", "as|", FINISHED],
        &["tick|tick off|check off|cross off|mark off", "*"],
        &["tick|cross|check", "*", "off"],
    ];
    let names = shapes.iter().flat_map(|shape| captures(words, shape));
    names.map(|[name]| task::named(name, home)).find(|tasks| !tasks.is_empty()).unwrap_or_default()
}

/// "I've fed the cat", "finished the washing", "Ada is dressed".
fn did(task: &Task, doer: &Doer, words: &[Word], home: &Household) -> bool {
    let words = trim_start(words, ADVERBS);
    let has_helper = doer.is_stated && after(words, "have|has|'s").is_some();
    let is_being = doer.is_stated && after(words, "am|is|are|'s").is_some();
    let rest = if has_helper || is_being { trim_start(&words[1..], ADVERBS) } else { words };
    let is_own = doer.id.is_some_and(|id| task.belongs_to(id));

    let names = |object: &[Word], verb: Option<&Word>| {
        if !task.is_named(object, verb, doer.id, home) {
            return false;
        }
        let names_person = object.iter().any(|word| word.person.is_some());
        let is_definite = names_person || has(object, "the|our");
        match doer.id {
            // With no "the", people speak of their own things: one person's teeth are not another's.
            Some(id) => is_own || is_definite || task.about.is_none() && task.is_done_by(id),
            None => task.about.is_none() || is_definite,
        }
    };

    if let Some(object) = after(rest, "finished|finished with|done|done with|completed|sorted|sorted out")
        .or_else(|| after(rest, "did|took care of|taken care of|dealt with").filter(|_| doer.is_stated))
    {
        let (said, first) = (&rest[..rest.len() - object.len()], object.first());
        let is_linked = !is_being || has(said, "with") || first.is_some_and(|word| verbs::is_gerund(&word.text));
        return is_linked && means_done(task, said, object) && names(object, None);
    }
    if is_being && let [state] = rest {
        return is_own && task.verb().starts_with("get") && spell(rest, task.object())
            || is_own && verbs::is_past(&state.text) && task.is_verb(state) && task.object().is_empty();
    }
    if is_being && !has_helper {
        return false;
    }
    if task.has_two_steps && !task.is_covered_by(words) {
        return false;
    }
    if doer.is_stated && after(words, "have|has").is_some() || after(rest, "got").is_some() {
        let held = after(rest, "got").unwrap_or(rest);
        let worn = before(held, "on").filter(|_| leaves_state(task, "on"));
        // That the baby has the thing is no report that someone else fetched it.
        let holds = is_fetching(task) && (is_own || doer.id.is_none() || doer.is_speaker);
        let holds = holds && (held.len() < rest.len() || has(held, "the|my|our|his|her|their|'s"));
        let is_bare = !held.iter().any(|word| task.is_verb(word));
        if is_bare && (worn.is_some_and(|worn| names(worn, None)) || holds && names(held, None)) {
            return true;
        }
    }
    let Some((verb, object)) = rest.split_first() else { return false };
    // "Ada put the hat on" is as likely an order as a report.
    let is_marked = doer.is_speaker || has_helper || doer.is_stated && has(object, "his|her|their");
    if !(verbs::is_past(&verb.text) || verbs::is_unchanging(&verb.text) && is_marked) {
        return false;
    }
    let without_up = after(object, "up").or_else(|| before(object, "up"));
    if task.is_verb(verb) {
        let object = without_up.filter(|_| up_adds_nothing(verb)).unwrap_or(object);
        // "Got to feed the cat" and a bare "left" both have the form of a past.
        let is_whole =
            if object.is_empty() { is_own } else { after(object, "to").is_none() || has(task.object(), "to") };
        return is_whole && keeps_direction(task, object) && names(object, Some(verb));
    }
    if verb.text == "put" && verbs::among(task.verb(), ATTACHING) {
        return after(object, "on").or_else(|| before(object, "on")).is_some_and(|object| names(object, None));
    }
    let fetched = if verb.text == "picked" { without_up } else { verbs::among(&verb.text, FETCHING).then_some(object) };
    is_fetching(task) && fetched.is_some_and(|object| !object.iter().any(|w| task.is_verb(w)) && names(object, None))
}

/// "The cat is fed", "washing done".
fn in_state<'h, 'a>(words: &[Word], has_doer: bool, home: &'h Household<'a>) -> Vec<&'h Task<'a>> {
    let links = if has_doer { "is|are|'s|was|were" } else { "is|are|'s|," };
    for at in 1..words.len() {
        let (name, rest) = words.split_at(at);
        let linked = after(rest, "has been|have been|'s been|has just been|have just been").or(after(rest, links));
        let state = trim_start(linked.unwrap_or(rest), ADVERBS);
        if state.is_empty() || state.len() > 4 {
            continue;
        }
        let has_verb = linked.is_some() && rest[0].text != ",";
        // "Ada called" and "Ada's called" are things that Ada did.
        if matches!(name, [word] if word.person.is_some()) && (!has_verb || rest[0].text == "'s") {
            continue;
        }
        // "Get the washing done" is an order.
        if linked.is_none() && after(name, "get|have").is_some() {
            continue;
        }
        let is_finished = is(state, FINISHED);
        let tasks = home.tasks.iter().filter(|task| {
            task.is_named(name, None, None, home)
                && if is_finished { means_done(task, state, name) } else { shows(task, name, state, has_verb) }
        });
        let tasks = task::prefer(tasks.collect(), |task| spell(name, &task.name.label));
        if !tasks.is_empty() {
            return tasks;
        }
    }
    Vec::new()
}

/// Whether a general word such as "finished", said of this name, can only be about the task.
fn means_done(task: &Task, said: &[Word], name: &[Word]) -> bool {
    if name.iter().any(|word| task.is_verb(word)) {
        return true;
    }
    let may_be_used_up = has(said, "finished|done with") && verbs::among(task.verb(), SUPPLYING);
    // "Wake Ada" is not ticked by "Ada is done".
    name.iter().any(|word| word.person.is_none()) && !may_be_used_up && !verbs::among(task.verb(), TENDING)
}

/// "Switched the heater" does not say which way.
fn keeps_direction(task: &Task, words: &[Word]) -> bool {
    let title = task.object();
    let particles = [title.first(), title.last()].into_iter().flatten().filter(|word| leaves_state(task, &word.text));
    particles.into_iter().all(|particle| has(words, &particle.text))
}

/// Whether the state is the one that this task leaves its things in.
fn shows(task: &Task, name: &[Word], state: &[Word], has_verb: bool) -> bool {
    let (first, rest) = (&state[0], &state[1..]);
    if task.has_two_steps || name.iter().any(|word| word.text == task.verb()) {
        return false;
    }
    if is(state, "ready|ready to go") {
        return verbs::among(task.verb(), PREPARING) || has(task.object(), "ready") && name[0].person.is_none();
    }
    let is_past = verbs::is_past(&first.text) || verbs::is_unchanging(&first.text) && has_verb;
    if is_past && task.is_verb(first) && !first.is("left|gone") {
        return (has_verb || !verbs::among(&first.text, MUTUAL))
            && keeps_direction(task, rest)
            && rest.iter().all(|word| task.name.has(word) || word.text == "up" && up_adds_nothing(first));
    }
    let result = match first.text.as_str() {
        "full" => "fill",
        "clean" | "dry" | "empty" | "tidy" | "open" | "clear" => first.text.as_str(),
        // With no "is", "hats on" is what a parent calls up the stairs.
        particle => return has_verb && rest.is_empty() && leaves_state(task, particle),
    };
    rest.is_empty() && verbs::same(result, task.verb())
}

/// "Put the bins out" leaves them out, but "Pick the children up" does not leave them up.
fn leaves_state(task: &Task, particle: &str) -> bool {
    if particle == "on" && verbs::among(task.verb(), ATTACHING) {
        return true;
    }
    let object = task.object();
    let beside = [object.first(), object.last()].into_iter().flatten().any(|word| word.text == particle);
    beside
        && matches!(particle, "on" | "off" | "out" | "in" | "away")
        && verbs::among(task.verb(), "put|turn|switch|take|get|bring|let")
}

fn up_adds_nothing(verb: &Word) -> bool {
    verbs::among(&verb.text, "fill|pack|load|wash|tidy|clean|lock|zip|charge|gather|collect")
}

/// Whether having the thing in hand is all that the task asks.
fn is_fetching(task: &Task) -> bool {
    let object = task.object();
    if has(object, "in|out|on|off|to|back|ready|dressed") {
        return false;
    }
    // One also "takes" medicine, and holding that is not the same.
    let swallowed = "pill|pills|tablet|tablets|medicine|medicines|medication|medications|meds|vitamin|vitamins|\
                     antibiotic|antibiotics|insulin|inhaler|drops|dose|capsules|syrup|painkillers|supplements";
    let carried = task.verb() == "take" && after(object, "the").is_some() && !has(object, swallowed);
    carried || verbs::among(task.verb(), FETCHING) || task.verb() == "pick" && has(object, "up")
}
