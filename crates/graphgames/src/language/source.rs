//! The text of an expression, and pointing at a spot in it.

use unicode_width::UnicodeWidthStr;

use crate::error::Error;
use crate::text::printable;

/// A range of bytes in the text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    pub(super) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

pub(super) struct Source {
    pub(super) text: String,
    /// Where the text came from, such as `--where`.
    pub(super) origin: String,
}

impl Source {
    /// Gives `error` its place and an excerpt.
    pub(super) fn locate(&self, error: Error, span: Span) -> Error {
        let column = format!("column {}", self.text[..span.start].chars().count() + 1);
        let error = self.mark(error, span).at(column);
        if self.origin.is_empty() { error } else { error.at(&self.origin) }
    }

    pub(super) fn mistake(&self, message: impl Into<String>, span: Span) -> Error {
        self.locate(Error::usage(message), span)
    }

    /// Gives `error` an excerpt: the text near `span`, over a line of marks.
    pub(super) fn mark(&self, error: Error, span: Span) -> Error {
        const AROUND: usize = 40;
        error.with_excerpt(|| {
            let plain = |text: &str| printable(&text.replace(['\n', '\r', '\t'], " ")).into_owned();
            let head = |text: &str| match text.char_indices().nth(AROUND) {
                Some((cut, _)) => format!("{}...", plain(&text[..cut])),
                None => plain(text),
            };
            let before = &self.text[..span.start];
            let before = match before.char_indices().nth_back(AROUND) {
                Some((cut, _)) => format!("...{}", plain(&before[cut..])),
                None => plain(before),
            };
            let (spot, after) = (head(&self.text[span.start..span.end]), head(&self.text[span.end..]));
            format!(
                "{before}{spot}{after}\n{}{}",
                " ".repeat(before.width()),
                "^".repeat(spot.width().max(1))
            )
        })
    }
}
