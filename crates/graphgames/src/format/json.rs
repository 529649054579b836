//! The node-link JSON of networkx and d3: one object for each graph.

use std::io::{self, BufRead, Write};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::builder::{self, Builder};
use super::input::{Input, MAX_DEPTH, at_line, cite, too_deep};
use super::numbers;
use super::reader::{Found, Parser};
use super::warnings::Warnings;
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind};
use crate::text::printable;

/// The most bytes in the object of one graph, which is held in memory whole.
const MAX_OBJECT: usize = 1 << 30;
const SHAPE: &str =
    r#"a graph reads {"nodes": [{"id": 0}, {"id": 1}], "edges": [{"source": 0, "target": 1}]}"#;

/// Any value as a label. A list is spelled as the Python tuple that networkx saved it from.
#[derive(Deserialize)]
#[serde(from = "Value")]
struct Label(String);

impl From<Value> for Label {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::String(text) => text,
            // Past 2^53 a number with a fraction or an exponent has been rounded, and must not pass for an integer.
            Value::Number(number) => {
                let exact = number.as_f64().is_some_and(|number| number.abs() < (1u64 << 53) as f64);
                let text = number.to_string();
                match numbers::whole(&text) {
                    Some(whole) if exact => whole.to_string(),
                    _ if number.is_f64() && !exact => format!("about {text}"),
                    _ => text,
                }
            }
            Value::Array(items) => {
                let spell = |item: Value| {
                    if let Value::String(text) = item { format!("'{text}'") } else { Self::from(item).0 }
                };
                format!("({})", items.into_iter().map(spell).collect::<Vec<_>>().join(", "))
            }
            other => other.to_string(),
        })
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with an `id`")]
struct Node {
    id: Option<Label>,
    name: Option<Label>,
    #[serde(alias = "Weight")]
    weight: Option<Label>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `source` and a `target`")]
struct Link {
    #[serde(alias = "from")]
    source: Label,
    #[serde(alias = "to")]
    target: Label,
    #[serde(default, alias = "Weight")]
    weight: Option<IgnoredAny>,
    #[serde(default)]
    length: Option<IgnoredAny>,
    #[serde(default)]
    distance: Option<IgnoredAny>,
    #[serde(default)]
    cost: Option<IgnoredAny>,
    #[serde(default)]
    value: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    directed: bool,
    nodes: Option<Vec<Node>>,
    #[serde(alias = "links")]
    edges: Vec<Link>,
}

/// Takes the text of one object, and checks its depth and length on the way.
fn take_object(input: &mut Input) -> Result<Vec<u8>> {
    let (mut text, mut depth, mut in_string, mut escaped) = (Vec::new(), 0, false, false);
    loop {
        let chunk = input.ahead(1)?;
        let stop = chunk.iter().position(|&byte| {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' | b'[' if !in_string => depth += 1,
                b'}' | b']' if !in_string => depth -= 1,
                _ => {}
            }
            depth == 0 || depth > MAX_DEPTH
        });
        let length = stop.map_or(chunk.len(), |stop| stop + 1);
        text.extend_from_slice(&chunk[..length]);
        input.consume(length);
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if text.len() > MAX_OBJECT {
            return Err(Error::too_large("the JSON of one graph is longer than the limit of 1 GiB")
                .with_hint("use an edge list"));
        }
        if stop.is_some() || length == 0 {
            return Ok(text);
        }
    }
}

fn parse(text: &[u8], line: u64, warnings: &Warnings) -> Result<Graph> {
    let document: Document = serde_json::from_slice(text).map_err(|error| {
        let shown = error.to_string();
        let cause: String =
            shown.rsplit_once(" at line ").map_or(&*shown, |(cause, _)| cause).chars().take(200).collect();
        let error_line = line + (error.line() as u64).saturating_sub(1);
        at_line(
            Error::malformed(format!("this is not node-link JSON: {cause}"))
                .with_hint(SHAPE)
                .at(format_args!("column {}", error.column())),
            error_line,
        )
    })?;
    let mut builder = Builder::new(warnings);
    let listed = document.nodes.is_some();
    let nodes = document.nodes.unwrap_or_default();
    // d3 leaves the ids out, and links nodes by their place in the list or by their names.
    let no_ids = nodes.iter().all(|node| node.id.is_none());
    let by_name = no_ids && document.edges.iter().any(|link| numbers::plain(&link.source.0).is_none());
    for (i, node) in nodes.into_iter().enumerate() {
        let add = |builder: &mut Builder| {
            let (id, name) = if by_name {
                (node.name, None)
            } else if no_ids {
                (Some(Label(i.to_string())), node.name)
            } else {
                (node.id, None)
            };
            let id = builder
                .declare(&id.ok_or_else(|| Error::malformed("the node has no `id`").with_hint(SHAPE))?.0)?;
            name.inspect(|name| builder.name(id, &name.0));
            node.weight
                .map(|weight| numbers::weight(&weight.0))
                .transpose()
                .map(|weight| weight.inspect(|&weight| builder.weigh(id, weight)))
        };
        add(&mut builder).map_err(|error| at_line(error.at(format_args!("nodes[{i}]")), line))?;
    }
    for (i, link) in document.edges.into_iter().enumerate() {
        if [link.weight, link.length, link.distance, link.cost, link.value].iter().any(Option::is_some) {
            warnings.lengths(line);
        }
        let mut add = || {
            let known = builder.order();
            let (u, v) = (builder.vertex(&link.source.0)?, builder.vertex(&link.target.0)?);
            if listed && builder.order() > known {
                let end = if u as usize >= known { &link.source } else { &link.target };
                return Err(Error::malformed(format!(
                    "an edge ends at {}, which is not a node",
                    cite(&end.0)
                ))
                .with_hint("add the node, or correct the edge"));
            }
            builder.join(u, v, document.directed, line)
        };
        add().map_err(|error| at_line(error.at(format_args!("edges[{i}]")), line))?;
    }
    builder.finish(builder::kind(document.directed), line)
}

#[derive(Default)]
pub(super) struct Json {
    /// Whether the objects stand in a list, whose `]` is still to come.
    in_list: bool,
    /// Whether the input stands at the end of an object, from where the next can be found.
    between_objects: bool,
}

impl Json {
    fn find_object(&mut self, input: &mut Input) -> Result<Option<(u64, Vec<u8>)>> {
        loop {
            input.skip_comments(&["//", "#", "```"])?;
            match (input.peek()?, self.in_list) {
                (None, false) => return Ok(None),
                (Some(b'{'), _) => return Ok(Some((input.line_number(), take_object(input)?))),
                (Some(b'['), false) | (Some(b']'), true) => self.in_list = !self.in_list,
                (Some(b','), true) => {}
                (None, true) => {
                    return Err(Error::malformed("the file ends before a `[` is closed")
                        .with_hint("it may have been cut short"));
                }
                (Some(first), _) => {
                    if first == b'[' {
                        take_object(input)?;
                    }
                    return Err(Error::malformed("this is not node-link JSON: a graph starts with `{`")
                        .with_hint(SHAPE));
                }
            }
            input.consume(1);
        }
    }
}

impl Parser for Json {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        self.between_objects = false;
        let Some((line, text)) =
            self.find_object(input).map_err(|error| at_line(error, input.line_number()))?
        else {
            return Ok(None);
        };
        // If the text is not even JSON, its brackets may have swallowed the graphs after it.
        parse(&text, line, warnings).map(|graph| Some((line, graph))).inspect_err(|_| {
            self.between_objects = serde_json::from_slice::<IgnoredAny>(&text).is_ok();
        })
    }

    fn recover(&mut self, _: &mut Input) -> Result<bool> {
        Ok(self.between_objects)
    }
}

/// A JSON string in which nothing that a terminal acts on is left raw.
fn string(label: &str) -> String {
    let spell = |c: char| {
        let raw = c.to_string();
        if printable(&raw) == raw { raw } else { format!("\\u{:04x}", c as u32) }
    };
    Value::from(label).to_string().chars().map(spell).collect()
}

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let id = |v: usize| {
        graph.numeric_label(v).map_or_else(|| string(&graph.label(v)), |number| number.to_string())
    };
    let comma = |i: usize| if i == 0 { "" } else { "," };
    write!(
        out,
        r#"{{"directed":{},"multigraph":false,"graph":{{}},"nodes":["#,
        graph.kind() == GraphKind::Directed
    )?;
    for v in 0..graph.order() {
        let weight = graph.weights().map_or(String::new(), |weights| format!(r#","weight":{}"#, weights[v]));
        write!(out, r#"{}{{"id":{}{weight}}}"#, comma(v), id(v))?;
    }
    write!(out, r#"],"edges":["#)?;
    for (i, (u, v)) in graph.edges().enumerate() {
        write!(out, r#"{}{{"source":{},"target":{}}}"#, comma(i), id(u), id(v))?;
    }
    writeln!(out, "]}}")
}
