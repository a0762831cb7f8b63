//! Says in words how two versions of a household differ.

use std::fmt;

use serde_json::{Map, Value};

use super::Setup;
use crate::names::{listed, yes_or_no};

const SECTIONS: [(&str, &str); 12] = [
    ("people", "person"),
    ("needs", "need"),
    ("facts", "fact"),
    ("routes", "route"),
    ("cues", "cue"),
    ("rooms", "room"),
    ("places", "place"),
    ("cars", "car"),
    ("holidays", "holiday"),
    ("routines", "routine"),
    ("checkins", "check-in for"),
    ("providers", "care provider"),
];

/// One entry that was added, removed or changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    /// The section of the file, or "household" for the settings at its top.
    pub section: &'static str,
    pub id: String,
    pub text: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Setup {
    /// What changes on the way from this household to `after`. Empty when they say the same.
    pub fn differences(&self, after: &Self) -> Vec<Difference> {
        let (old, new) = (self.to_value(), after.to_value());
        let mut found = Vec::new();
        let mut add = |section, id: &str, text| found.push(Difference { section, id: id.to_owned(), text });
        if let Some(settings) = changed_settings(&old, &new) {
            add("household", "", format!("Household: {settings}"));
        }
        for (section, what) in SECTIONS {
            let (old, new) = (table(&old[section]), table(&new[section]));
            compare(what, "", &old, &new, &mut |id, text| add(section, id, text));
            for (id, routine) in new.iter().filter(|(id, _)| section == "routines" && old.contains_key(*id)) {
                let place = format!(" in {}", label(routine, id));
                compare("task", &place, &tasks(&old[id]), &tasks(routine), &mut |_, text| add(section, id, text));
            }
        }
        found
    }
}

type Table = Map<String, Value>;

fn compare(what: &str, place: &str, old: &Table, new: &Table, add: &mut dyn FnMut(&str, String)) {
    for (id, entry) in new {
        let name = label(entry, id);
        match old.get(id).map(|old| changed_settings(old, entry)) {
            None => add(id, format!("New {what} \"{name}\"{place}")),
            Some(Some(settings)) => add(id, format!("The {what} \"{name}\"{place}: {settings}")),
            Some(None) => {}
        }
    }
    for (id, entry) in old.iter().filter(|(id, _)| !new.contains_key(*id)) {
        add(id, format!("The {what} \"{}\"{place} is removed", label(entry, id)));
    }
    let in_both =
        |one: &Table, other: &Table| one.keys().filter(|id| other.contains_key(*id)).cloned().collect::<Vec<_>>();
    if in_both(old, new) != in_both(new, old) {
        add("", format!("The {what} list{place} has a new order"));
    }
}

fn changed_settings(old: &Value, new: &Value) -> Option<String> {
    let (old, new) = (old.as_object()?, new.as_object()?);
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(*key)));
    let is_own = |key: &&String| *key != "tasks" && SECTIONS.iter().all(|(section, _)| section != key);
    let changes: Vec<_> = keys
        .filter(is_own)
        .filter(|key| old.get(*key) != new.get(*key))
        .map(|key| format!("{} from {} to {}", key.replace('_', " "), shown(old.get(key)), shown(new.get(key))))
        .collect();
    (!changes.is_empty()).then(|| changes.join("; "))
}

fn shown(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => "not set".to_owned(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Bool(flag)) => yes_or_no(*flag).to_owned(),
        Some(Value::Number(number)) => number.to_string(),
        Some(Value::Array(items)) => listed(items.iter().map(|item| shown(Some(item))), "and"),
        Some(Value::Object(table)) => {
            let pairs: Vec<_> = table.iter().map(|(key, value)| format!("{key} {}", shown(Some(value)))).collect();
            format!("({})", pairs.join(", "))
        }
    }
}

fn table(value: &Value) -> Table {
    value.as_object().cloned().unwrap_or_default()
}

fn tasks(routine: &Value) -> Table {
    let tasks = routine["tasks"].as_array().into_iter().flatten();
    tasks.map(|task| (shown(task.get("id")), task.clone())).collect()
}

fn label(entry: &Value, id: &str) -> String {
    ["label", "title", "name"].iter().find_map(|key| entry[key].as_str()).unwrap_or(id).to_owned()
}
