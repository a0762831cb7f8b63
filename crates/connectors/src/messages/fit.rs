//! Shortens a text to fit a channel.

/// What a phone shows of a title, generously.
const MAX_TITLE_CHARS: usize = 150;

/// Wraps as much of `text` as stays within `limit` bytes. Measuring the wrapped text counts escapes, and leaves the
/// rest of the wrapping, such as a link, whole.
pub(super) fn within(limit: usize, text: &str, wrap: impl Fn(&str) -> String) -> String {
    let whole = wrap(text);
    if whole.len() <= limit {
        return whole;
    }
    let cut_at = |end: usize| wrap(&format!("{}...", &text[..end]));
    let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).take(limit).collect();
    let fitting = ends.partition_point(|&end| cut_at(end).len() <= limit);
    cut_at(ends[..fitting].last().copied().unwrap_or(0))
}

/// One short line.
pub(super) fn title(title: &str) -> String {
    title.chars().take(MAX_TITLE_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// For channels that have no separate place for a link.
pub(super) fn with_link(text: &str, link: &str) -> String {
    if link.is_empty() { text.to_owned() } else { format!("{text}\n\n{link}") }
}
