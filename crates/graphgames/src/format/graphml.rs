//! GraphML. Entities that a document defines are never expanded, and nothing that it names is fetched.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};

use super::builder::{self, Builder, Id};
use super::input::{Input, MAX_DEPTH, MAX_LINE, at_line, cite, too_deep, too_long};
use super::reader::{Found, Parser};
use super::warnings::{Topic, Warnings};
use super::{decode, numbers};
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind};
use crate::text::xml;

/// The description that marks a hypergraph, even one without sets.
const HYPERGRAPH: &str = "hypergraph";

/// What the data under a key means to us.
#[derive(Clone, Copy, Default)]
struct Key {
    weight: bool,
    name: bool,
    length: bool,
}

/// An open element.
enum Element {
    Root,
    Key(Key),
    Graph {
        directed: bool,
    },
    Node(Id),
    Edge,
    Hyperedge(Vec<Id>),
    /// Elements whose text is wanted.
    Weight(Id),
    Name(Id),
    DefaultWeight,
    Description,
    /// Data of a node that is not read, though yEd's label may lie inside it.
    NodeData(Id),
    Other,
}

/// The state of a document, which outlasts each graph in it.
#[derive(Default)]
pub(super) struct GraphMl {
    open: Vec<(Vec<u8>, Element)>,
    keys: HashMap<String, Key>,
    default_weight: Option<i64>,
}

/// One graph while it is being read.
struct Draft<'a> {
    builder: Builder<'a>,
    line: u64,
    kind: GraphKind,
    text: String,
    names: Vec<(Id, String)>,
    /// Whether the ids are `n0`, `n1`, ... or the like, which a program made up to stand beside the real names.
    made_up_ids: bool,
}

fn not_xml(error: impl Into<quick_xml::Error>) -> Error {
    match error.into() {
        quick_xml::Error::Io(error) => {
            decode::from_io(Arc::try_unwrap(error).unwrap_or_else(io::Error::other))
        }
        error => ill_formed(cite(&error.to_string())),
    }
}

fn ill_formed(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the XML is not well formed: {cause}")).with_hint(
        "the file may have been cut short or edited; in a label, write `&amp;` for `&` and `&lt;` for `<`",
    )
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(found) = tag.try_get_attribute(name).map_err(not_xml)? else { return Ok(None) };
    let raw = String::from_utf8_lossy(&found.value);
    Ok(Some(quick_xml::escape::unescape(&raw).map_err(not_xml)?.into_owned()))
}

fn required(tag: &BytesStart, name: &str) -> Result<String> {
    attribute(tag, name)?.ok_or_else(|| {
        let tag = String::from_utf8_lossy(tag.local_name().into_inner());
        Error::malformed(format!("a `<{tag}>` has no `{name}`"))
            .with_hint(format!("add {name}=\"...\" to it"))
    })
}

/// Whether an attribute that is either `yes` or `no` is the former.
fn choice(tag: &BytesStart, name: &str, yes: [&str; 2], no: [&str; 2]) -> Result<Option<bool>> {
    match attribute(tag, name)?.map(|value| value.trim().to_ascii_lowercase()) {
        None => Ok(None),
        Some(value) if yes.contains(&&*value) || no.contains(&&*value) => Ok(Some(yes.contains(&&*value))),
        Some(value) => Err(Error::malformed(format!("`{name}` is {}", cite(&value)))
            .with_hint(format!("it is `{}` or `{}`", yes[0], no[0]))),
    }
}

impl GraphMl {
    fn key(&mut self, tag: &BytesStart) -> Result<Key> {
        let id = required(tag, "id")?;
        let name = attribute(tag, "attr.name")?.unwrap_or_else(|| id.clone()).to_ascii_lowercase();
        let domain = attribute(tag, "for")?;
        let is_for = |what: &str| domain.as_deref().is_none_or(|domain| domain == what || domain == "all");
        let key = Key {
            weight: is_for("node") && name == "weight",
            name: is_for("node") && (name == "name" || name == "label"),
            length: is_for("edge") && numbers::is_length(&name),
        };
        self.keys.insert(id, key);
        Ok(key)
    }

    /// The meaning of a `<data>` element. An undeclared key is taken to be the name of the attribute.
    fn data(&self, tag: &BytesStart) -> Result<Key> {
        let id = attribute(tag, "key")?.unwrap_or_default();
        Ok(self.keys.get(&id).copied().unwrap_or(Key {
            weight: id == "weight",
            name: false,
            length: numbers::is_length(&id),
        }))
    }

    fn start(
        &mut self,
        tag: &BytesStart,
        draft: &mut Draft,
        line: u64,
        warnings: &Warnings,
    ) -> Result<Element> {
        let builder = &mut draft.builder;
        let name = tag.local_name().into_inner();
        Ok(match (self.open.last().map(|(_, parent)| parent), name) {
            (None, b"graphml") => {
                self.keys.clear();
                self.default_weight = None;
                Element::Root
            }
            (None | Some(Element::Root), b"graph") => {
                let directed =
                    choice(tag, "edgedefault", ["directed"; 2], ["undirected"; 2])?.unwrap_or(false);
                (draft.line, draft.kind) = (line, builder::kind(directed));
                Element::Graph { directed }
            }
            (None, _) => {
                let message =
                    format!("this XML document is {}, and not GraphML", cite(&String::from_utf8_lossy(name)));
                return Err(Error::malformed(message).with_hint("export the graph as GraphML"));
            }
            (Some(Element::Node(_) | Element::Edge | Element::Hyperedge(_)), b"graph") => {
                warnings.once(Topic::Nesting, || {
                    format!("the graph inside another on line {line} is read as part of it")
                });
                let directed = choice(tag, "edgedefault", ["directed"; 2], ["undirected"; 2])?;
                Element::Graph { directed: directed.unwrap_or(draft.kind == GraphKind::Directed) }
            }
            (Some(Element::Root | Element::Graph { .. }), b"key") => Element::Key(self.key(tag)?),
            (Some(Element::Key(key)), b"default") if key.weight => Element::DefaultWeight,
            (Some(Element::Key(key)), b"default") if key.length => {
                warnings.lengths(line);
                Element::Other
            }
            (Some(Element::Graph { .. }), b"desc") => Element::Description,
            (Some(Element::Graph { .. }), b"node") => {
                let label = required(tag, "id")?;
                let id = builder.declare(&label)?;
                draft.made_up_ids &=
                    label.split("::").all(|part| part.strip_prefix('n').and_then(numbers::plain).is_some());
                self.default_weight.inspect(|&weight| builder.weigh(id, weight));
                Element::Node(id)
            }
            (Some(&Element::Graph { directed }), b"edge") => {
                let u = builder.reference(&required(tag, "source")?, line)?;
                let v = builder.reference(&required(tag, "target")?, line)?;
                builder.join(
                    u,
                    v,
                    choice(tag, "directed", ["true", "1"], ["false", "0"])?.unwrap_or(directed),
                    line,
                )?;
                Element::Edge
            }
            (Some(Element::Graph { .. }), b"hyperedge") => Element::Hyperedge(Vec::new()),
            (Some(Element::Hyperedge(_)), b"endpoint") => {
                let id = builder.reference(&required(tag, "node")?, line)?;
                if let Some((_, Element::Hyperedge(set))) = self.open.last_mut() {
                    set.push(id);
                    builder.check_room(set.len() as u128)?;
                }
                Element::Other
            }
            (Some(Element::Root | Element::Node(_) | Element::Edge), b"node" | b"edge") => {
                return Err(Error::malformed("a node or an edge is not directly inside a `<graph>`")
                    .with_hint("close the element before it"));
            }
            (Some(&Element::Node(id)), b"data") => match self.data(tag)? {
                Key { weight: true, .. } => Element::Weight(id),
                Key { name: true, .. } => Element::Name(id),
                _ => Element::NodeData(id),
            },
            (Some(&Element::NodeData(id)), b"NodeLabel") => Element::Name(id),
            (Some(&Element::NodeData(id)), _) => Element::NodeData(id),
            (Some(Element::Edge | Element::Hyperedge(_)), b"data") if self.data(tag)?.length => {
                warnings.lengths(line);
                Element::Other
            }
            _ => Element::Other,
        })
    }

    /// Closes an element, and returns whether that ends a graph.
    fn end(&mut self, element: Element, draft: &mut Draft) -> Result<bool> {
        let text = if element.wants_text() { std::mem::take(&mut draft.text) } else { String::new() };
        let text = text.trim();
        match element {
            Element::Graph { .. } => return Ok(matches!(self.open.last(), None | Some((_, Element::Root)))),
            Element::Hyperedge(set) => draft.builder.add_set(set)?,
            _ if text.is_empty() => {}
            Element::Weight(id) => draft.builder.weigh(id, numbers::weight(text)?),
            Element::DefaultWeight => self.default_weight = Some(numbers::weight(text)?),
            Element::Name(id) if draft.names.last().is_none_or(|(last, _)| *last != id) => {
                draft.names.push((id, text.to_owned()))
            }
            Element::Description if text == HYPERGRAPH => draft.kind = GraphKind::Hypergraph,
            _ => {}
        }
        Ok(false)
    }

    /// Reads to the end of the next graph, if there is one.
    fn read(&mut self, input: &mut Input, draft: &mut Draft, warnings: &Warnings) -> Result<bool> {
        let mut reader = quick_xml::Reader::from_reader(input);
        // Each graph has a reader of its own, so end tags are matched here.
        let config = reader.config_mut();
        (config.expand_empty_elements, config.check_end_names, config.allow_unmatched_ends) =
            (true, false, true);
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            reader.get_mut().start_token();
            let line = reader.get_ref().line_number();
            let wants_text = self.open.last().is_some_and(|(_, element)| element.wants_text());
            match reader.read_event_into(&mut buffer).map_err(not_xml)? {
                Event::Start(_) if self.open.len() == MAX_DEPTH => return Err(too_deep()),
                Event::Start(tag) => {
                    let element = self.start(&tag, draft, line, warnings)?;
                    self.open.push((tag.name().into_inner().to_vec(), element));
                }
                Event::End(tag) => {
                    let Some((_, element)) = self.open.pop_if(|(name, _)| name == tag.name().into_inner())
                    else {
                        let name = cite(&String::from_utf8_lossy(tag.name().into_inner()));
                        return Err(ill_formed(format!(
                            "{name} is closed, and is not the last element opened"
                        )));
                    };
                    if self.end(element, draft)? {
                        return Ok(true);
                    }
                }
                Event::Text(text) if wants_text => draft.text.push_str(&String::from_utf8_lossy(&text)),
                Event::CData(text) if wants_text => draft.text.push_str(&String::from_utf8_lossy(&text)),
                Event::GeneralRef(name) if wants_text => {
                    let reference = format!("&{};", String::from_utf8_lossy(&name));
                    draft.text.push_str(&quick_xml::escape::unescape(&reference).map_err(not_xml)?);
                }
                Event::Text(text)
                    if self.open.is_empty()
                        && !String::from_utf8_lossy(&text)
                            .lines()
                            .all(|line| super::fields::is_remark(line.trim_matches('\u{feff}'))) =>
                {
                    return Err(Error::malformed("there is text outside the XML document")
                        .with_hint("remove it; if this is another format, name it with --input-format"));
                }
                Event::Eof if self.open.is_empty() => return Ok(false),
                Event::Eof => return Err(ill_formed("the file ends before its elements are closed")),
                _ => {}
            }
            if draft.text.len() > MAX_LINE {
                return Err(too_long("a text"));
            }
        }
    }
}

impl Element {
    fn wants_text(&self) -> bool {
        matches!(self, Self::Weight(_) | Self::Name(_) | Self::DefaultWeight | Self::Description)
    }
}

impl Parser for GraphMl {
    fn next(&mut self, input: &mut Input, warnings: &Warnings) -> Result<Option<Found>> {
        let builder = Builder::new(warnings);
        let mut draft = Draft {
            builder,
            line: 1,
            kind: GraphKind::Undirected,
            text: String::new(),
            names: Vec::new(),
            made_up_ids: true,
        };
        if !self.read(input, &mut draft, warnings).map_err(|error| at_line(error, input.line_number()))? {
            return Ok(None);
        }
        if draft.made_up_ids && draft.names.len() == draft.builder.order() {
            draft.names.iter().for_each(|(id, name)| draft.builder.name(*id, name));
        }
        Ok(Some((draft.line, draft.builder.finish(draft.kind, draft.line)?)))
    }
}

pub(super) const OPENING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="weight" for="node" attr.name="weight" attr.type="long"/>
"#;
pub(super) const CLOSING: &str = "</graphml>\n";

pub(super) fn write(graph: &Graph, out: &mut impl Write) -> io::Result<()> {
    let id = |v: usize| xml(&graph.label(v)).into_owned();
    let direction = if graph.kind() == GraphKind::Directed { "directed" } else { "undirected" };
    writeln!(out, "  <graph edgedefault=\"{direction}\">")?;
    if graph.kind() == GraphKind::Hypergraph {
        writeln!(out, "    <desc>{HYPERGRAPH}</desc>")?;
    }
    for v in 0..graph.order() {
        match graph.weights() {
            Some(weights) => {
                writeln!(out, "    <node id=\"{}\"><data key=\"weight\">{}</data></node>", id(v), weights[v])?
            }
            None => writeln!(out, "    <node id=\"{}\"/>", id(v))?,
        }
    }
    for (u, v) in graph.edges() {
        writeln!(out, "    <edge source=\"{}\" target=\"{}\"/>", id(u), id(v))?;
    }
    for set in graph.sets() {
        let ends: String = set.map(|v| format!("<endpoint node=\"{}\"/>", id(v))).collect();
        writeln!(out, "    <hyperedge>{ends}</hyperedge>")?;
    }
    writeln!(out, "  </graph>")
}
