//! DIMACS, and the `.gr` and `.hgr` files of the PACE challenges: a `p` line, then vertices counted from 1.

use std::io::{self, Write};

use super::input::{Input, at_line, cite};
use super::names::Format;
use super::reader::{Found, Parser};
use super::warnings::{Topic, Warnings};
use super::{builder, fields, numbers};
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind, check_limits};

/// The problem, the order and the size in a `p` line.
fn problem_line(line: &str) -> Option<(&str, u128, u128)> {
    let mut words = line.split_whitespace();
    let problem = words.next().filter(|&first| first == "p").and(words.next())?;
    let mut count = || {
        words
            .next()
            .filter(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            .map(|word| word.parse().unwrap_or(u128::MAX))
    };
    let counts = (problem, count()?, count()?);
    (problem.starts_with(char::is_alphabetic) && words.next().is_none()).then_some(counts)
}

/// The format that a line announces, if it is a `p` line.
pub(super) fn announced(line: &str) -> Option<Format> {
    Some(match problem_line(line)?.0 {
        "hs" => Format::Hgr,
        "tw" | "td" | "tdp" | "ds" | "cep" | "tww" | "vc" => Format::Gr,
        _ => Format::Dimacs,
    })
}

/// One graph while it is being read.
struct Problem {
    line: u64,
    kind: GraphKind,
    order: usize,
    promised: usize,
    /// The lines with an edge, an arc or a set so far, loops and repeats included.
    found: usize,
    pairs: Vec<(u32, u32)>,
    sets: Vec<Vec<usize>>,
    members: usize,
    weights: Vec<(usize, i64)>,
}

impl Problem {
    fn new(text: &str, line: u64) -> Result<Self> {
        let Some((problem, order, size)) = problem_line(text) else {
            return Err(Error::malformed(format!("{} is not a `p` line", cite(text)))
                .with_hint("it gives a word and the numbers of vertices and edges, as in `p edge 10 15`"));
        };
        if problem.ends_with("cnf") {
            return Err(
                Error::malformed("this is a formula, not a graph").with_hint("a graph starts with `p edge`")
            );
        }
        check_limits(order, size)?;
        let kind = if problem == "hs" { GraphKind::Hypergraph } else { builder::kind(problem == "sp") };
        let (order, promised) = (order as usize, size as usize);
        Ok(Self {
            line,
            kind,
            order,
            promised,
            found: 0,
            pairs: Vec::new(),
            sets: Vec::new(),
            members: 0,
            weights: Vec::new(),
        })
    }

    fn vertex(&self, word: &str) -> Result<usize> {
        word.parse().ok().filter(|v| (1..=self.order).contains(v)).map(|v: usize| v - 1).ok_or_else(|| {
            Error::malformed(format!("{} is not a vertex from 1 to {}", cite(word), self.order))
                .with_hint("this format counts from 1, up to the order in the `p` line")
        })
    }

    fn add(&mut self, text: &str, line: u64, warnings: &Warnings) -> Result<()> {
        let mut words = text.split_whitespace().take_while(|word| !word.starts_with('#')).peekable();
        let letter = words.next_if(|word| matches!(*word, "e" | "a" | "n"));
        if self.kind == GraphKind::Hypergraph && letter.is_none() {
            let set = words.map(|word| self.vertex(word)).collect::<Result<Vec<_>>>()?;
            (self.found, self.members) = (self.found + 1, self.members + set.len());
            self.sets.push(set);
            return check_limits(0, self.members as u128);
        }
        let unknown = || {
            Error::malformed(format!("{} is not an edge, an arc or a weight", cite(text))).with_hint(
                "the lines are `e U V`, `a U V`, `n V WEIGHT` or `U V`, and a comment starts with `c`",
            )
        };
        let (Some(first), Some(second), length, None) =
            (words.next(), words.next(), words.next(), words.next())
        else {
            return Err(unknown());
        };
        if letter == Some("n") && length.is_none() {
            self.weights.push((self.vertex(first)?, numbers::weight(second)?));
            return check_limits(self.weights.len() as u128, 0);
        }
        if letter == Some("n")
            || self.kind == GraphKind::Hypergraph
            || letter.is_none() && first.starts_with(char::is_alphabetic)
            || length.is_some_and(|length| numbers::real(length).is_none())
        {
            return Err(unknown());
        }
        let kind = letter.map_or(self.kind, |letter| builder::kind(letter == "a"));
        if kind != self.kind && self.found > 0 {
            return Err(Error::malformed("there are both `e` lines and `a` lines")
                .with_hint("write each edge as two arcs"));
        }
        // Arcs must have a length in this format, so a length of 1 says nothing.
        if length.is_some_and(|length| length != "1" || letter != Some("a")) {
            warnings.lengths(line);
        }
        let (u, v) = (self.vertex(first)?, self.vertex(second)?);
        if u == v {
            warnings.loops(line)
        } else {
            self.pairs.push((u as u32, v as u32))
        }
        (self.kind, self.found) = (kind, self.found + 1);
        check_limits(0, self.pairs.len() as u128)
    }

    fn finish(self, warnings: &Warnings) -> Result<Graph> {
        let (promised, found) = (self.promised, self.found);
        let what = if self.kind == GraphKind::Hypergraph { "sets" } else { "edges" };
        let mismatch = || format!("the `p` line promises {promised} {what}, and the file has {found}");
        // Some files count each edge from both ends, and list it once.
        let halved = 2 * found == promised && self.kind == GraphKind::Undirected;
        if found < promised && !halved {
            return Err(Error::malformed(mismatch())
                .with_hint("the file may have been cut short; if it is whole, correct the `p` line"));
        }
        let mut graph = match self.kind {
            GraphKind::Hypergraph => Graph::from_sets(self.order, self.sets),
            kind => Graph::from_pairs(
                kind,
                self.order,
                self.pairs.into_iter().map(|(u, v)| (u as usize, v as usize)),
            ),
        }?;
        if found != promised && graph.size() != promised {
            warnings.once(Topic::Count, mismatch);
        }
        if !self.weights.is_empty() {
            let mut weights = vec![1; self.order];
            self.weights.into_iter().for_each(|(v, weight)| weights[v] = weight);
            graph = graph.with_weights(weights)?;
        }
        graph.with_numeric_labels((1..=self.order as i64).collect())
    }
}

#[derive(Default)]
pub(super) struct Problems {
    /// The `p` line of the next graph, which showed that the graph before it had ended.
    held: Option<(u64, String)>,
}

fn starts_with_word(line: &str, word: &str) -> bool {
    line.split_whitespace().next() == Some(word)
}

impl Parser for Problems {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        let mut stray = None;
        while self.held.is_none() {
            let Some((line, text)) = input.text_line()? else { break };
            if starts_with_word(text, "p") {
                self.held = Some((line, text.trim().to_owned()));
            } else if !fields::is_remark(text) && !starts_with_word(text, "c") {
                let is_data = ["e", "a", "n"].iter().any(|letter| starts_with_word(text, letter))
                    || !text.contains(char::is_alphabetic);
                stray = stray.or(Some((line, cite(text))));
                if is_data {
                    break;
                }
            }
        }
        let (line, text) = match (self.held.take(), stray) {
            (None, None) => return Ok(None),
            (None, Some((line, text))) => {
                let error = Error::malformed(format!("there is no `p` line before {text}"));
                return Err(at_line(
                    error.with_hint("add one, such as `p edge 10 15`, or use --input-format edges or sets"),
                    line,
                ));
            }
            (Some(held), stray) => {
                stray.inspect(|(line, text)| {
                    warnings.once(Topic::Heading, || format!("line {line} is taken for a heading: {text}"))
                });
                held
            }
        };
        let mut problem = Problem::new(&text, line).map_err(|error| at_line(error, line))?;
        while let Some((line, text)) = input.text_line()? {
            let text = text.trim();
            if text.starts_with('p') && starts_with_word(text, "p") {
                self.held = Some((line, text.to_owned()));
                break;
            }
            if !text.starts_with('c') && !fields::is_remark(text) {
                problem.add(text, line, warnings).map_err(|error| at_line(error, line))?;
            }
        }
        Ok(Some((problem.line, problem.finish(warnings).map_err(|error| at_line(error, line))?)))
    }

    fn recover(&mut self, input: &mut Input) -> Result<bool> {
        while self.held.is_none() {
            let Some((line, text)) = input.text_line()? else { break };
            self.held = starts_with_word(text, "p").then(|| (line, text.trim().to_owned()));
        }
        Ok(true)
    }
}

pub(super) fn write(graph: &Graph, format: Format, out: &mut impl Write) -> io::Result<()> {
    let (problem, letter, length) = match (format, graph.kind()) {
        (Format::Hgr, _) => ("hs", "", ""),
        (Format::Gr, _) => ("tw", "", ""),
        (_, GraphKind::Directed) => ("sp", "a ", " 1"),
        _ => ("edge", "e ", ""),
    };
    writeln!(out, "p {problem} {} {}", graph.order(), graph.size())?;
    for (v, weight) in graph.weights().filter(|_| format == Format::Dimacs).into_iter().flatten().enumerate()
    {
        writeln!(out, "n {} {weight}", v + 1)?;
    }
    for set in graph.sets() {
        writeln!(out, "{}", set.map(|v| (v + 1).to_string()).collect::<Vec<_>>().join(" "))?;
    }
    graph.edges().try_for_each(|(u, v)| writeln!(out, "{letter}{} {}{length}", u + 1, v + 1))
}
