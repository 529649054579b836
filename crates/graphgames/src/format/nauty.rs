//! What graph6, sparse6 and digraph6 share: six bits to a character, and the order at the front.
//!
//! The formats are defined in Brendan McKay's `formats.txt`, which comes with nauty.

use super::{graph6, sparse6};
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind, check_limits};

/// The character that stands for six zero bits.
pub(super) const ZERO: u8 = b'?';
const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// Where the graph stands in a line, past any header and white space. It is empty for a comment.
#[inline]
pub(super) fn body(line: &[u8]) -> std::ops::Range<usize> {
    let line = line.trim_ascii_end();
    let mut rest = line;
    while rest.first().is_some_and(|&first| first < ZERO) {
        rest = rest.trim_ascii_start();
        if let Some(after) = HEADERS.iter().find_map(|header| rest.strip_prefix(*header)) {
            rest = after;
            continue;
        }
        // nauty's programs begin their own remarks with `>A` and `>Z`.
        if matches!(rest, [b'#' | b'%', ..] | [b'>', b'A' | b'Z', b' ', ..]) {
            rest = &[];
        }
        break;
    }
    line.len() - rest.len()..line.len()
}

/// A graph from one line of graph6, sparse6 or digraph6. A loop is an error, as there is nobody to warn.
pub(crate) fn parse_line(line: &[u8]) -> Result<Graph> {
    let (body, mut loops) = (body(line), false);
    let graph = parse(&line[body.clone()], body.start, &mut loops)?;
    if loops {
        return Err(Error::malformed("the graph has a loop, and graphs here are simple")
            .with_hint("give it in a file or a pipe, where loops are ignored with a warning"));
    }
    Ok(graph)
}

/// Parses the body of a line, which has `indent` characters before it. Sets `loops` if it drops any.
#[inline]
pub(super) fn parse(body: &[u8], indent: usize, loops: &mut bool) -> Result<Graph> {
    let (format, marks) = match body.first() {
        Some(b':' | b';') => ("sparse6", 1),
        Some(b'&') => ("digraph6", 1),
        _ => ("graph6", 0),
    };
    let text = &body[marks..];
    if !is_six_bit(text) {
        return Err(foreign_character(text, indent + marks, format));
    }
    if body.first() == Some(&b';') {
        return Err(Error::malformed("an incremental sparse6 line has no undirected graph before it")
            .with_hint("a line that starts with `;` only says what changes, so keep the lines before it"));
    }
    let (order, data) = split_order(text)?;
    match body[0] {
        b':' => sparse6::parse(order, data, loops),
        b'&' => graph6::parse_directed(order, data, loops),
        _ => graph6::parse(order, data),
    }
}

#[inline]
pub(super) fn is_six_bit(text: &[u8]) -> bool {
    text.iter().fold(0, |all, byte| all | byte.wrapping_sub(ZERO)) < 64
}

#[cold]
fn foreign_character(text: &[u8], indent: usize, format: &str) -> Error {
    let at = text.iter().position(|byte| !is_six_bit(&[*byte])).unwrap_or(0);
    let found = String::from_utf8_lossy(&text[at..text.len().min(at + 4)]).chars().next().unwrap_or(' ');
    Error::malformed(format!("`{found}` is a character outside {format}"))
        .at(format!("column {}", indent + at + 1))
        .with_hint(format!(
            "{format} uses `?` to `~`; if this is another format, name it with --input-format"
        ))
}

/// The order at the front of six-bit text, and the rest.
#[inline]
pub(super) fn split_order(text: &[u8]) -> Result<(usize, &[u8])> {
    let parts = match text {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        [first, rest @ ..] => return Ok((usize::from(first - ZERO), rest)),
        [] => None,
    };
    let (digits, rest) = parts.ok_or_else(|| {
        Error::malformed("the line is too short: it ends before its order does").with_hint(CUT_SHORT)
    })?;
    let order = digits.iter().fold(0, |order, digit| order << 6 | u128::from(digit - ZERO));
    check_limits(order, 0)?;
    Ok((order as usize, rest))
}

pub(super) const CUT_SHORT: &str = "the line may have been cut short; in a shell, put it in single quotes";

pub(super) fn write_order(order: usize, out: &mut Vec<u8>) {
    let (marks, digits) = match order {
        0..=62 => ("", 1),
        63..=258_047 => ("~", 3),
        _ => ("~~", 6),
    };
    out.extend_from_slice(marks.as_bytes());
    out.extend((0..digits).rev().map(|place| ZERO + (order as u64 >> (6 * place) & 63) as u8));
}

/// Past this order, a sparse graph is named in sparse6.
const SHORT_ORDER: usize = 512;

/// A graph on one line: graph6, or sparse6 where that would be very long, or digraph6. A hypergraph, or a
/// digraph too large for digraph6, comes as an expression. Labels and weights are left out.
pub(crate) fn one_line(graph: &Graph) -> String {
    let mut out = Vec::new();
    let (order, size) = (graph.order(), graph.size());
    match graph.kind() {
        GraphKind::Undirected if order > SHORT_ORDER && size / order < order / 64 => {
            sparse6::write(graph, &mut out)
        }
        GraphKind::Undirected => graph6::write(graph, &mut out),
        GraphKind::Directed if graph6::fits(order, true) => graph6::write_directed(graph, &mut out),
        GraphKind::Directed => return expression("arcs", graph.edges().map(|(u, v)| [u, v].into_iter())),
        GraphKind::Hypergraph => return expression("hypergraph", graph.sets()),
    }
    out.into_iter().map(char::from).collect()
}

fn expression(name: &str, sets: impl Iterator<Item = impl Iterator<Item = usize>>) -> String {
    let sets: Vec<Vec<usize>> = sets.map(Iterator::collect).collect();
    format!("{name}({sets:?})").replace(' ', "")
}

impl Graph {
    /// A graph from one line of graph6 or sparse6, or a digraph from digraph6.
    ///
    /// ```
    /// let path = graphgames::Graph::from_graph6("Ch")?;
    /// assert_eq!(path.edges().collect::<Vec<_>>(), [(0, 1), (1, 2), (2, 3)]);
    /// assert_eq!(path.to_graph6()?, "Ch");
    /// # Ok::<(), graphgames::Error>(())
    /// ```
    pub fn from_graph6(line: &str) -> Result<Self> {
        parse_line(line.as_bytes())
    }

    /// This graph in graph6, or this digraph in digraph6, without its labels and weights. A hypergraph
    /// is refused, and so is a graph whose line would be longer than 128 MiB.
    pub fn to_graph6(&self) -> Result<String> {
        let directed = self.kind() == GraphKind::Directed;
        super::writer::check_fit(
            if directed { super::Format::Digraph6 } else { super::Format::Graph6 },
            self,
        )?;
        let mut out = Vec::new();
        if directed {
            graph6::write_directed(self, &mut out)
        } else {
            graph6::write(self, &mut out)
        }
        Ok(out.into_iter().map(char::from).collect())
    }
}
