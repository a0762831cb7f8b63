//! Requests to move tasks from one person to another.

use serde_json::json;

use crate::Reading;
use crate::household::Household;
use crate::language::pattern::{after, captures, is, trim_end, trim_start};
use crate::language::words::Word;
use crate::sentence::Sentence;
use crate::task;

const TAKES_OVER: &str = "can take over|will take over|takes over|is taking over|am taking over|'s taking over|\
    is going to take over|has taken over|have taken over|took over|can cover for|will cover for|is covering for";
const GIVE: &str = "give|hand|hand over|hand off|pass|move|assign|reassign|transfer";
const WORK: &str = "tasks|jobs|chores|list|work|share";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = trim_end(sentence.request(), "today|for today|this morning|instead");
    // "Will do" is an intention when it names one task, and a handoff only for all of someone's.
    let taker_first: [(&[&str], bool); 5] = [
        (&["*", TAKES_OVER, "*"], true),
        (&["*", "can do|can handle|can take on|can take care of", "*"], true),
        (&["let|have", "*", "take over|do|handle", "*"], true),
        (&["give", "*", "*"], true),
        (&["*", "can take|can cover|will do|will take|will handle|will cover|takes|is doing|is taking", "*"], false),
    ];
    let taken = taker_first.iter().flat_map(|(shape, single)| captures(words, shape).into_iter().map(|m| (m, *single)));
    let given =
        captures(words, &[GIVE, "*", "to|over to|off to", "*"]).into_iter().map(|[work, to]| ([to, work], true));
    taken.chain(given).find_map(|([to, work], single)| match home.person(to) {
        Some(to) => hand_over(work, to, single, words, home),
        None if is(to, "i|me") => Some(Reading::ask("Who is taking over? Type it again with your name.")),
        None => None,
    })
}

fn hand_over(work: &[Word], to: &str, single: bool, all: &[Word], home: &Household) -> Option<Reading> {
    let call = |from: &str, tasks: Option<Vec<&str>>| {
        if from == to {
            return Reading::ask(format!("That is {}'s already. Who should take over?", home.label_of(to)));
        }
        Reading::call("handoff_tasks", json!({ "from": from, "to": to, "taskIds": tasks }))
    };
    let whole = trim_start(work, "all|all of|the rest of");
    let everything = captures(whole, &["*", "'s|", "remaining|other|", WORK]).into_iter();
    let from_person = captures(whole, &["everything|the tasks|tasks|", "from|for", "*"]);
    // "Can cover for Ada" ends in its own "for".
    let covered = (after(&all[1..], "can cover for|will cover for|is covering for")).map(|person| [person]);
    if let Some(from) = everything.chain(from_person).chain(covered).find_map(|[person]| home.person(person)) {
        return Some(call(from, None));
    }
    if !single {
        return None;
    }

    let stated =
        captures(work, &["*", "from|for", "*"]).pop().and_then(|[work, from]| Some((work, home.person(from)?)));
    let (work, stated) = stated.map_or((work, None), |(work, from)| (work, Some(from)));
    let is_one = !task::named(work, home).is_empty();
    let mut tasks = Vec::new();
    for name in work.split(|word| !is_one && word.is("and|,")) {
        let named = task::prefer(task::named(name, home), |task| stated.is_some_and(|from| task.is_done_by(from)));
        match named[..] {
            // "Give Ada her medicine" is the task itself, not a handoff of it.
            [task] if task.is_verb(&all[0]) => return None,
            [task] if task.known.done => {
                return Some(Reading::ask(format!("“{}” is already ticked.", task.full_name(home))));
            }
            [task] => tasks.push(task),
            _ => return task::with_one(&named, home, |_| None),
        }
    }
    let owners = tasks.first()?.known.owners.iter().map(String::as_str);
    let owners = owners.filter(|owner| tasks.iter().all(|task| task.is_done_by(owner)));
    let owners: Vec<_> = owners.filter(|owner| stated.is_none_or(|from| from == *owner)).collect();
    let mut ids: Vec<_> = tasks.iter().map(|task| task.id()).collect();
    ids.dedup();
    Some(match owners[..] {
        [from] => call(from, Some(ids)),
        [] if tasks.len() > 1 => Reading::ask("Those are different people's tasks. Hand them over one at a time."),
        _ => Reading::ask(format!(
            "Who is handing it over? Type “give {} from”, their name, then “to {}”.",
            tasks[0].full_name(home),
            home.label_of(to)
        )),
    })
}
