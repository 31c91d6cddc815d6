//! Where the lines of export format end. The reader joins again the lines of a comment that were
//! broken so, and a comment comes back as it was written.

use std::iter;

/// The most characters on a line.
pub(super) const LINE_LENGTH: usize = 79;

/// The parts of one line of a comment between which the line may end, without the spaces there.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    iter::from_fn(move || {
        let text = rest?;
        let mut spaces = text.match_indices(' ').map(|(at, _)| at);
        let end = spaces.find(|&at| may_break(&text[..at], &text[at + 1..]));
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// No line may begin like an escape or a tag, and a command such as `[%clk` keeps its operand.
fn may_break(before: &str, after: &str) -> bool {
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let is_command = last_word.trim_start_matches(['(', '{']).starts_with("[%");
    let may_begin = !after.starts_with([' ', '%', '[']) || after.starts_with("[%");
    !last_word.is_empty() && !after.is_empty() && !is_command && may_begin
}

/// Whether `line` ended only because the first word of `next` had no room on it.
pub(super) fn is_full(line: &str, next: &str) -> bool {
    let length = line.chars().count();
    let word = words(next).next().unwrap_or_default();
    may_break(line, next)
        && (length <= LINE_LENGTH || words(line).nth(1).is_none())
        && length + 1 + word.chars().count() > LINE_LENGTH
}
