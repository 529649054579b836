//! The first lines of a file, from which its format and layout are worked out.

use std::borrow::Cow;

use super::fields::{MOST_LINES, Separator, fields, is_open, is_remark};
use super::input::Input;
use super::names::Format;
use super::numbers;
use crate::error::Result;

/// How much is looked at, and how much at most if that holds too few rows.
pub(super) const SAMPLE_BYTES: usize = 64 << 10;
const MOST_BYTES: usize = 4 << 20;
const MOST_ROWS: usize = 1000;

/// The start of a comment with which our writers name the format, so that nothing need be guessed.
pub(super) const MARKER: &str = "# graphgames ";

/// A line that is neither blank nor a comment.
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) after_blank: bool,
}

impl Row {
    /// The fields without the empty ones at the end, or none if the quotes do not match.
    pub(super) fn cells(&self, separator: Separator) -> Vec<Cow<'_, str>> {
        let mut cells = fields(&self.text, separator).collect::<Result<Vec<_>>>().unwrap_or_default();
        while cells.last().is_some_and(|cell| cell.is_empty()) {
            cells.pop();
        }
        cells
    }
}

#[derive(Default)]
pub(super) struct Sample {
    pub(super) rows: Vec<Row>,
    /// The format that a marker before the first row names.
    pub(super) marked: Option<Format>,
    /// The separator that a first line such as Excel's `sep=;` names, which is not among the rows.
    named_separator: Option<char>,
    /// Whether the input has ended, so that no further rows are on their way.
    pub(super) ended: bool,
}

impl Sample {
    /// The whole lines that have arrived so far.
    pub(super) fn so_far(input: &Input) -> Self {
        let text = String::from_utf8_lossy(input.buffered()).replace("\r\n", "\n");
        let mut lines = text.split(['\n', '\r']).zip(1..).peekable();
        let (mut sample, mut after_blank) = (Self { ended: input.has_ended(), ..Self::default() }, false);
        while let Some((text, line)) = lines.next().filter(|_| sample.rows.len() < MOST_ROWS) {
            let long = sample.rows.is_empty() && text.len() >= SAMPLE_BYTES / 2;
            if lines.peek().is_none() && !input.has_ended() && !long {
                break;
            }
            let text = text.trim_start_matches('\u{feff}');
            let first = sample.rows.is_empty();
            if let Some(mark) = separator_line(text).filter(|_| first) {
                sample.named_separator = Some(mark);
            } else if !is_remark(text) {
                let odd = |text: &str| text.matches('"').count() % 2 == 1;
                let open =
                    odd(text) && ['\t', ';', ','].iter().any(|&mark| is_open(text, Separator::Mark(mark)));
                let mut text = text[..text.floor_char_boundary(SAMPLE_BYTES)].to_owned();
                if open && let Some(last) = lines.clone().take(MOST_LINES).position(|(more, _)| odd(more)) {
                    lines.by_ref().take(last + 1).for_each(|(more, _)| text.extend(["\n", more]));
                }
                sample.rows.push(Row { line, text, after_blank: std::mem::take(&mut after_blank) });
            } else if let Some(name) = text.strip_prefix(MARKER).filter(|_| first) {
                sample.marked = name.trim().parse().ok();
            } else {
                after_blank |= !text.contains(['#', '%', '/']);
            }
        }
        sample
    }

    /// Waits for enough of the input to judge a table by.
    pub(super) fn take(input: &mut Input) -> Result<Self> {
        let mut bytes = SAMPLE_BYTES;
        loop {
            input.ahead(bytes)?;
            let sample = Self::so_far(input);
            if input.has_ended() || sample.rows.len() >= 8 || bytes >= MOST_BYTES {
                return Ok(sample);
            }
            bytes *= 4;
        }
    }

    /// Whether at least half of the rows pass the test.
    pub(super) fn mostly(&self, test: impl Fn(&Row) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row)).count() >= self.rows.len().max(1)
    }

    /// What separates the fields, if this is a table.
    pub(super) fn separator(&self) -> Separator {
        if self.marked.is_some() {
            return Separator::Space;
        }
        if let Some(mark) = self.named_separator {
            return Separator::Mark(mark);
        }
        // In `1 2 0,5` the comma is part of a length.
        let numeric =
            |row: &Row| row.text.trim_start().split(' ').take(2).filter_map(numbers::plain).count() == 2;
        let splits = |row: &Row, mark: char| {
            let mut cells = fields(&row.text, Separator::Mark(mark));
            let whole = cells.nth(1).is_some_and(|cell| cell.is_ok());
            // A comma inside one of networkx's tuples or dictionaries separates nothing.
            let grouped = || {
                let words = row.cells(Separator::Space);
                let inside = |word: &Cow<str>| word.starts_with(['(', '{']) && word.ends_with([')', '}']);
                words.len() > 1 && words.iter().all(|word| inside(word) || !word.contains(mark))
            };
            let quoted_words = || {
                let mut words = fields(&row.text, Separator::Space);
                words.all(|word| word.is_ok()) && words.quoted && !row.text.contains(&format!("{mark} "))
            };
            // In `a,"b;c"` the semicolon is inside a quoted field.
            let quoted_mark = || {
                let before = row.text.split(mark).next().unwrap_or_default();
                !is_open(before, Separator::Mark(mark))
                    && [';', ','].into_iter().any(|other| is_open(before, Separator::Mark(other)))
            };
            whole && !numeric(row) && !quoted_mark() && (mark == '\t' || !grouped() && !quoted_words())
        };
        // A title has no separator, so the last rows speak for a short table.
        let tail = &self.rows[self.rows.len().saturating_sub(2)..];
        let fits = |&mark: &char| {
            self.mostly(|row| splits(row, mark))
                || tail.len() == 2 && self.rows.len() < 12 && tail.iter().all(|row| splits(row, mark))
        };
        ['\t', ';', ',', '|'].into_iter().find(fits).map_or(Separator::Space, Separator::Mark)
    }
}

/// The character in a line such as `sep=;`.
pub(super) fn separator_line(line: &str) -> Option<char> {
    line.trim_matches('"').strip_prefix("sep=")?.parse().ok()
}
