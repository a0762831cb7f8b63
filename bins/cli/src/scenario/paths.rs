//! Paths into results, such as `plan.tasks.bag.status`.

use anyhow::Context;
use serde_json::Value;

/// An item of a list is named by its id, or else by its position from 0.
pub fn find<'a>(value: &'a Value, path: &str) -> Option<&'a Value> {
    if path.is_empty() {
        return Some(value);
    }
    let (first, rest) = path.split_once('.').unwrap_or((path, ""));
    let Value::Array(items) = value else { return find(value.get(first)?, rest) };
    // An id can have a dot of its own: `routine.task`.
    let by_id = items.iter().find_map(|item| match path.strip_prefix(item.get("id")?.as_str()?)? {
        "" => Some((item, "")),
        more => Some((item, more.strip_prefix('.')?)),
    });
    let (item, rest) = by_id.or_else(|| Some((items.get(first.parse::<usize>().ok()?)?, rest)))?;
    find(item, rest)
}

/// Replaces each `"$step.path"` with that part of an earlier step's result. `$$` begins a text with a dollar sign.
pub fn resolved(value: &Value, earlier: &Value) -> anyhow::Result<Value> {
    Ok(match value {
        Value::String(text) => match text.strip_prefix('$') {
            None => value.clone(),
            Some(escaped) if escaped.starts_with('$') => escaped.into(),
            Some(path) => find(earlier, path).cloned().with_context(|| format!("no earlier step has \"{text}\""))?,
        },
        Value::Array(items) => items.iter().map(|item| resolved(item, earlier)).collect::<anyhow::Result<_>>()?,
        Value::Object(table) => (table.iter())
            .map(|(key, value)| Ok((key.clone(), resolved(value, earlier)?)))
            .collect::<anyhow::Result<_>>()?,
        _ => value.clone(),
    })
}

/// Each value in nested tables, with its path.
pub fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let Some(table) = value.as_object().filter(|table| !table.is_empty()) else { return vec![(String::new(), value)] };
    let joined = |key: &String, path: String| if path.is_empty() { key.clone() } else { format!("{key}.{path}") };
    (table.iter())
        .flat_map(|(key, value)| leaves(value).into_iter().map(move |(path, leaf)| (joined(key, path), leaf)))
        .collect()
}
