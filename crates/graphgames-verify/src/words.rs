//! The file as a stream of words, which white space separates.

use std::io::{BufRead, BufReader, Read};

use crate::rejection::{Result, quote, too_large, unproved, unreadable};

/// The longest word, which is long enough for a hypergraph with many sets.
const MAX_WORD: u64 = 4 << 20;
/// A word of this length is always allowed. It holds any graph in graph6 or digraph6.
const SHORT_WORD: u64 = 1 << 16;

pub(crate) struct Words<'a> {
    input: BufReader<&'a mut dyn Read>,
    word: Vec<u8>,
    longest: usize,
    /// The line of the latest word.
    pub(crate) line: u64,
}

impl<'a> Words<'a> {
    pub(crate) fn new(input: &'a mut dyn Read, longest: u64) -> Self {
        let longest = longest.clamp(SHORT_WORD, MAX_WORD) as usize;
        Self { input: BufReader::with_capacity(1 << 16, input), word: Vec::new(), longest, line: 1 }
    }

    /// The next word, which is empty at the end of the file.
    pub(crate) fn next_or_end(&mut self) -> Result<&str> {
        self.word.clear();
        loop {
            let bytes = self
                .input
                .fill_buf()
                .map_err(|error| unreadable(format!("cannot read the file: {error}")))?;
            match bytes.first() {
                Some(byte) if !byte.is_ascii_whitespace() => self.word.push(*byte),
                Some(byte) if self.word.is_empty() => self.line += u64::from(*byte == b'\n'),
                _ => break,
            }
            self.input.consume(1);
            if self.word.len() > self.longest {
                return Err(too_large(format!(
                    "a word is past the limit of {} bytes, at this --memory",
                    self.longest
                )));
            }
        }
        std::str::from_utf8(&self.word).map_err(|_| unreadable("this is not text"))
    }

    pub(crate) fn next(&mut self) -> Result<&str> {
        match self.next_or_end()? {
            "" => Err(unproved("the file stops before its `end`, so it has been cut short")),
            word => Ok(word),
        }
    }

    /// The word after `keyword`, which must come next.
    pub(crate) fn after(&mut self, keyword: &str) -> Result<String> {
        match self.next()? {
            word if word == keyword => Ok(self.next()?.to_owned()),
            word => Err(unreadable(format!("{} stands where `{keyword}` should", quote(word)))),
        }
    }
}
