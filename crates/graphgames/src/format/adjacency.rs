//! Adjacency lists: `1: 2 3` as House of Graphs and nauty's `showg` write them, or `1 2 3` as networkx does.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{self, Write};

use super::builder::Builder;
use super::fields::{self, Separator, fields, is_remark, quote};
use super::input::{Input, at_line, cite};
use super::numbers;
use super::reader::{Found, Parser};
use super::sample::{MARKER, Sample};
use super::warnings::{Topic, Warnings};
use super::writer::counts_from_one;
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind};

/// The vertex before the colon of a row, and the text after the colon.
pub(super) fn split(row: &str) -> Option<(Cow<'_, str>, &str)> {
    let row = row.trim();
    if row.starts_with('"') {
        let mut parts = fields(row, Separator::Mark(':'));
        return Some((parts.next()?.ok()?, parts.remainder()?));
    }
    let (key, rest) = row.split_once(':')?;
    // `12:30 14:00` and `http://a http://b` are edges, and so is `a,b,12: late`.
    let is_list = rest.is_empty()
        || rest.starts_with([' ', '\t'])
        || numbers::plain(key).is_some() && !rest.contains(':');
    (is_list && !key.is_empty() && !key.contains([',', ';', '\t', '{', '(', '#']))
        .then(|| (key.trim().into(), rest))
}

#[derive(Default)]
pub(super) struct Lists {
    /// Whether the rows have colons. Without them the file is one graph.
    colons: Option<bool>,
    /// The first row of the next graph, which showed that the graph before it had ended.
    held: Option<(u64, String)>,
    /// A marker has said that the rows up to the next one are all one graph.
    marked: bool,
}

/// One graph while it is being read.
struct Rows<'a> {
    builder: Builder<'a>,
    keys: HashSet<String>,
    first_key: String,
    last_number: Option<i64>,
    /// How many neighbours have been listed in all.
    mentions: usize,
}

impl Rows<'_> {
    /// Whether the row of `key` belongs to another graph. A blank line alone does not show that.
    fn ends_before(&self, key: &str, after_gap: bool) -> bool {
        let follows = self.last_number.is_some_and(|last| numbers::plain(key) == last.checked_add(1));
        let apart = after_gap && (self.keys.contains(key) || self.builder.all_listed() && !follows);
        !self.keys.is_empty() && (apart || key == self.first_key && self.builder.all_listed())
    }

    fn add(&mut self, key: &str, neighbors: fields::Fields, line: u64) -> Result<()> {
        if self.keys.is_empty() {
            key.clone_into(&mut self.first_key);
        }
        if !self.keys.insert(key.to_owned()) {
            return Err(Error::malformed(format!("vertex {} has a second row", cite(key))).with_hint(
                "put a blank line between two graphs; for one edge a row use --input-format edges",
            ));
        }
        self.last_number = numbers::plain(key);
        let u = self.builder.vertex(key)?;
        self.builder.list(u);
        for label in neighbors {
            let v = self.builder.vertex(&label?)?;
            self.builder.join(u, v, false, line)?;
            self.mentions += usize::from(u != v);
        }
        Ok(())
    }
}

impl Parser for Lists {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        let colons = match self.colons {
            Some(colons) => colons,
            None => {
                *self.colons.insert(Sample::take(input)?.rows.iter().any(|row| split(&row.text).is_some()))
            }
        };
        let builder = Builder::new(warnings);
        let mut rows =
            Rows { builder, keys: HashSet::new(), first_key: String::new(), last_number: None, mentions: 0 };
        let (mut first_line, mut after_gap) = (None, false);
        loop {
            let held = self.held.take();
            let next = match &held {
                Some((line, text)) => Some((*line, text.as_str())),
                None => input.text_line()?,
            };
            let Some((line, text)) = next else { break };
            if text.starts_with(MARKER) {
                self.marked = true;
                if first_line.is_some() {
                    break;
                }
            }
            if is_remark(text) {
                after_gap |= text.trim().is_empty();
                continue;
            }
            let added = if !colons {
                let mut labels = fields(text, Separator::Loose);
                labels.next().map_or(Ok(()), |key| rows.add(&key?, labels, line))
            } else if let Some((key, rest)) = split(text) {
                // House of Graphs can list invariants, as `Girth: 5`, under a graph with numbered vertices.
                if !self.marked
                    && rows.last_number.is_some()
                    && rows.builder.all_listed()
                    && numbers::plain(&key).is_none()
                {
                    warnings.once(Topic::Comment, || {
                        format!("line {line} and others like it are not taken for vertices: {}", cite(text))
                    });
                    after_gap = true;
                    continue;
                }
                if !self.marked && rows.ends_before(&key, after_gap) {
                    self.held = Some((line, text.to_owned()));
                    break;
                }
                rows.add(
                    &key,
                    fields(
                        fields::unwrap(rest).filter(|_| !rest.contains('(')).unwrap_or(rest),
                        Separator::Loose,
                    ),
                    line,
                )
            } else if rows.builder.all_listed() && text.trim_start().starts_with(char::is_alphabetic) {
                if !text.starts_with("Graph ") {
                    warnings.once(Topic::Heading, || {
                        format!("line {line} is taken for a heading: {}", cite(text))
                    });
                }
                after_gap = true;
                continue;
            } else {
                Err(Error::malformed(format!("{} has no colon", cite(text)))
                    .with_hint("a row is a vertex, a colon and its neighbours, as in `1: 2 3`"))
            };
            added.map_err(|error| at_line(error, line))?;
            first_line.get_or_insert(line);
            after_gap = false;
        }
        let Some(line) = first_line else { return Ok(None) };
        let graph = rows.builder.finish(GraphKind::Undirected, line)?;
        if colons && rows.mentions < 2 * graph.size() {
            warnings.once(Topic::Direction, || {
                format!("the graph on line {line} lists some edges at one end only; they are read as edges, not as arcs")
            });
        }
        Ok(Some((line, graph)))
    }

    fn recover(&mut self, input: &mut Input) -> Result<bool> {
        while input
            .line()?
            .is_some_and(|(_, line)| self.colons != Some(true) || !line.trim_ascii().is_empty())
        {}
        Ok(true)
    }
}

/// A graph without labels is numbered from 1, as in House of Graphs.
pub(super) fn write(graph: &Graph, out: &mut impl Write, marked: &mut bool) -> io::Result<()> {
    *marked |= !counts_from_one(graph);
    if *marked {
        writeln!(out, "{MARKER}adjacency")?;
    }
    let label =
        |v: usize| if graph.has_labels() { quote(&graph.label(v)).into_owned() } else { (v + 1).to_string() };
    for u in 0..graph.order() {
        write!(out, "{}:", label(u))?;
        graph.neighbors(u).try_for_each(|v| write!(out, " {}", label(v)))?;
        writeln!(out)?;
    }
    Ok(())
}
