//! The fields of one row of a table, with quotes and brackets.
//!
//! A CSV library does not serve here: tables also come with runs of spaces, Python's tuples and
//! dictionaries, and comments at the end of a line.

use std::borrow::Cow;

use super::numbers;
use crate::error::{Error, Result};

/// A label in quotes may run over this many lines.
pub(super) const MOST_LINES: usize = 100;

/// What stands between two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// Any run of white space.
    Space,
    /// Any run of white space, commas and semicolons.
    Loose,
    /// One of this character, so that a field may be empty or hold spaces.
    Mark(char),
}

impl Separator {
    pub(super) fn is_mark(self) -> bool {
        matches!(self, Self::Mark(_))
    }

    fn matches(self, c: char) -> bool {
        match self {
            Self::Space => c.is_whitespace(),
            Self::Loose => c.is_whitespace() || matches!(c, ',' | ';'),
            Self::Mark(mark) => c == mark,
        }
    }

    /// Passes over what may stand around a field and is no part of it.
    fn skip_padding(self, text: &str) -> &str {
        text.trim_start_matches(|c: char| {
            if self.is_mark() { c.is_whitespace() && !self.matches(c) } else { self.matches(c) }
        })
    }
}

/// Whether a line is blank, a comment, the fence around a Markdown block, or a spreadsheet's empty row.
pub(super) fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%'])
        || line.starts_with("//")
        || line.strip_prefix("```").is_some_and(|language| language.len() < 12)
        || line.chars().all(|c| Separator::Loose.matches(c))
}

/// The inside of `(...)`, `[...]` or `{...}`, if that is the whole text but for a final comma.
pub(super) fn unwrap(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches([',', ';']);
    (text.starts_with(['(', '[', '{']) && bracket_end(text) == Some(text.len()))
        .then(|| &text[1..text.len() - 1])
}

/// Where the bracket at the start of the text has been closed.
fn bracket_end(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    let last = text.bytes().position(|byte| {
        depth += usize::from(matches!(byte, b'(' | b'[' | b'{'));
        depth -= usize::from(matches!(byte, b')' | b']' | b'}'));
        depth == 0
    });
    last.map(|last| last + 1)
}

/// Where the quotation at the start of the text has been closed. A doubled quote does not close it.
fn quote_end(text: &str, quote: char) -> Option<usize> {
    let mut end = 1;
    loop {
        end += text[end..].find(quote)? + 1;
        if !text[end..].starts_with(quote) {
            return Some(end);
        }
        end += 1;
    }
}

/// An iterator over the fields of a row.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    rest: Option<&'a str>,
    separator: Separator,
    /// Off once a bracket or an apostrophe has proved to be plain text, which keeps the time linear.
    grouping: bool,
    /// Whether any field so far was in quotes.
    pub(super) quoted: bool,
    /// Whether the row ended inside double quotes.
    open: bool,
}

pub(super) fn fields(row: &str, separator: Separator) -> Fields<'_> {
    Fields { rest: Some(row), separator, grouping: true, quoted: false, open: false }
}

impl<'a> Fields<'a> {
    /// The text after the last separator, unless the row has ended.
    pub(super) fn remainder(&self) -> Option<&'a str> {
        self.rest
    }

    /// Ends the field at `end`, if the row ends there or a separator follows.
    fn close(&mut self, text: &'a str, end: usize) -> bool {
        let after =
            if self.separator.is_mark() { self.separator.skip_padding(&text[end..]) } else { &text[end..] };
        match after.chars().next() {
            None => self.rest = None,
            Some(c) if self.separator.matches(c) => self.rest = Some(&after[c.len_utf8()..]),
            Some(_) => return false,
        }
        true
    }

    fn unquote(&mut self, text: &'a str) -> Cow<'a, str> {
        self.quoted = true;
        let (quote, inside) = (&text[..1], &text[1..text.len() - 1]);
        if inside.contains(quote) { inside.replace(&quote.repeat(2), quote).into() } else { inside.into() }
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Result<Cow<'a, str>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let text = self.separator.skip_padding(self.rest.take()?);
        match text.bytes().next() {
            None | Some(b'#') if !self.separator.is_mark() => return None,
            Some(b'"') => {
                let end = quote_end(text, '"');
                self.open = end.is_none();
                return Some(match end {
                    Some(end) if self.close(text, end) => Ok(self.unquote(&text[..end])),
                    Some(_) => Err(bad_quote("there is text straight after a closing quote")),
                    None => Err(bad_quote("a quote is never closed")),
                });
            }
            Some(b'\'') if self.grouping => match quote_end(text, '\'') {
                Some(end) if self.close(text, end) => return Some(Ok(self.unquote(&text[..end]))),
                _ => self.grouping = false,
            },
            Some(b'(' | b'[' | b'{') if self.grouping => match bracket_end(text) {
                Some(end) if self.close(text, end) => return Some(Ok(text[..end].into())),
                _ => self.grouping = false,
            },
            _ => {}
        }
        let end = text.find(|c| self.separator.matches(c)).unwrap_or(text.len());
        self.close(text, end);
        let field = text[..end].trim_end();
        Some(Ok(field.split_once(" # ").map_or(field, |(field, _)| field.trim_end()).into()))
    }
}

/// Whether the row ends inside double quotes, and so goes on in the next line.
pub(super) fn is_open(row: &str, separator: Separator) -> bool {
    let mut cells = fields(row, separator);
    cells.by_ref().for_each(drop);
    cells.open
}

fn bad_quote(message: &str) -> Error {
    Error::malformed(message)
        .with_hint("put the whole label in double quotes, and double each quote inside it")
}

/// A label as a field that reads back as itself, whatever the separator.
pub(super) fn quote(label: &str) -> Cow<'_, str> {
    let bare = label.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && label.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
        && numbers::whole(label).is_none();
    if bare || numbers::plain(label).is_some() {
        label.into()
    } else {
        format!("\"{}\"", label.replace('"', "\"\"")).into()
    }
}
