//! Hypergraphs with one set of labels a line.

use std::io::{self, Write};

use super::builder::Builder;
use super::edges::{ISOLATED, write_isolated};
use super::fields::{self, Separator, fields, is_remark, quote};
use super::input::{Input, at_line, cite};
use super::numbers;
use super::reader::{Found, Parser};
use super::sample::{MARKER, Row, Sample};
use super::warnings::{Topic, Warnings};
use crate::error::Result;
use crate::graph::{Graph, GraphKind};

#[derive(Default)]
pub(super) struct Sets {
    done: bool,
}

/// A first row of words above rows of numbers alone.
fn title(sample: &Sample) -> Option<&Row> {
    let (first, rest) = sample.rows.split_first()?;
    let is_word = |c: char| c.is_alphabetic();
    let words = first.cells(Separator::Loose).iter().all(|cell| numbers::plain(cell).is_none());
    let numbered = !rest.is_empty() && !rest.iter().any(|row| row.text.contains(is_word));
    let set_apart = rest.first().is_some_and(|row| row.after_blank);
    (sample.marked.is_none() && first.text.contains(is_word) && numbered && (words || set_apart))
        .then_some(first)
}

impl Parser for Sets {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        if std::mem::replace(&mut self.done, true) {
            return Ok(None);
        }
        let sample = Sample::take(input)?;
        let (marked, title) = (sample.separator(), title(&sample));
        let (mut builder, mut first_line) = (Builder::new(warnings), None);
        while let Some((line, text)) = input.text_line()? {
            let isolated = text.strip_prefix(ISOLATED);
            if title.is_some_and(|title| title.line == line) {
                warnings.once(Topic::Heading, || {
                    format!("line {line} is taken for a heading, not for a set: {}", cite(text))
                });
                continue;
            }
            if isolated.is_none() && is_remark(text) {
                continue;
            }
            first_line.get_or_insert(line);
            let row = isolated.or(fields::unwrap(text)).unwrap_or(text);
            // Labels may hold spaces only where commas or the like separate them, and numbers never do.
            let spaced = marked.is_mark() && isolated.is_none() && row.contains(char::is_alphabetic);
            let labels = fields(row, if spaced { marked } else { Separator::Loose });
            let filled = labels.filter(|label| !label.as_ref().is_ok_and(|label| label.is_empty()));
            let set = filled.map(|label| builder.vertex(&label?)).collect::<Result<Vec<_>>>();
            set.and_then(|set| if isolated.is_some() { Ok(()) } else { builder.add_set(set) })
                .map_err(|error| at_line(error, line))?;
        }
        let Some(line) = first_line.or(sample.marked.map(|_| 1)) else { return Ok(None) };
        Ok(Some((line, builder.finish(GraphKind::Hypergraph, line)?)))
    }

    fn recover(&mut self, _: &mut Input) -> Result<bool> {
        Ok(true)
    }
}

pub(super) fn write(graph: &Graph, out: &mut impl Write, warnings: &Warnings) -> io::Result<()> {
    writeln!(out, "{MARKER}sets")?;
    for set in graph.sets() {
        let labels: Vec<_> = set.map(|v| quote(&graph.label(v)).into_owned()).collect();
        writeln!(out, "{}", if labels.is_empty() { "{}".into() } else { labels.join(" ") })?;
    }
    write_isolated(graph, out, warnings)
}
