//! A graph put together from labelled vertices, in whatever order a file gives them.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::input::{at_line, cite};
use super::numbers;
use super::warnings::{Topic, Warnings};
use crate::error::{Error, Result};
use crate::graph::{Graph, GraphKind, check_limits};

/// A vertex, counted in the order of first mention.
pub(super) type Id = u32;

const UNSEEN: Id = Id::MAX;
const PAGE: usize = 1024;
/// Numbers below this are looked up in pages, which take a quarter of the memory of a hash map.
const PAGED: i64 = 1 << 26;

/// The vertex for each label.
#[derive(Default)]
struct Index {
    pages: Vec<Option<Box<[Id; PAGE]>>>,
    far: HashMap<i64, Id>,
    texts: HashMap<String, Id>,
    /// The label of each vertex, or 0 for those in `texts`.
    numbers: Vec<i64>,
}

impl Index {
    #[inline]
    fn number(&mut self, number: i64) -> Id {
        let slot = if (0..PAGED).contains(&number) {
            let (page, place) = (number as usize / PAGE, number as usize % PAGE);
            if page >= self.pages.len() {
                self.pages.resize(page + 1, None);
            }
            &mut self.pages[page].get_or_insert_with(|| Box::new([UNSEEN; PAGE]))[place]
        } else {
            self.far.entry(number).or_insert(UNSEEN)
        };
        if *slot == UNSEEN {
            *slot = self.numbers.len() as Id;
            self.numbers.push(number);
        }
        *slot
    }

    fn label(&mut self, label: &str) -> Id {
        if let Some(number) = numbers::plain(label) {
            return self.number(number);
        }
        let label = composed(label);
        if let Some(&id) = self.texts.get(&*label) {
            return id;
        }
        let id = self.numbers.len() as Id;
        self.texts.insert(label.into_owned(), id);
        self.numbers.push(0);
        id
    }

    /// The vertices in the order of their labels, which must all be numbers.
    fn ascending(&self) -> Vec<Id> {
        let mut far: Vec<_> = self.far.iter().map(|(&number, &id)| (number, id)).collect();
        far.sort_unstable();
        let (below, above) = far.split_at(far.partition_point(|&(number, _)| number < 0));
        let paged = self.pages.iter().flatten().flat_map(|page| **page).filter(|&id| id != UNSEEN);
        below.iter().map(|&(_, id)| id).chain(paged).chain(above.iter().map(|&(_, id)| id)).collect()
    }

    fn labels(&self) -> Vec<String> {
        let mut labels: Vec<_> = self.numbers.iter().map(i64::to_string).collect();
        for (text, &id) in &self.texts {
            labels[id as usize].clone_from(text);
        }
        labels
    }
}

/// An accent typed as a character of its own makes the same label as the accented letter.
fn composed(label: &str) -> Cow<'_, str> {
    if label.is_ascii() { label.into() } else { label.nfc().collect::<String>().into() }
}

/// The first two labels that a reader would take for one name: they differ only in case, in the width of a
/// letter, in the kind of a space or in a final full stop. Short ones such as `a` and `A` are left alone.
fn look_alikes(labels: &[String]) -> Option<(&str, &str)> {
    let mut seen = HashMap::new();
    labels.iter().filter(|label| label.chars().count() > 2).find_map(|label| {
        let plain: String = label.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
        Some((seen.insert(plain, label.as_str())?, label.as_str()))
    })
}

/// Vertices come in the order in which they were declared, if all were. Otherwise they come in increasing
/// order if every label is a number, and in the order of first mention if not.
pub(super) struct Builder<'a> {
    warnings: &'a Warnings,
    index: Index,
    declared: Vec<Id>,
    is_declared: Vec<bool>,
    /// The vertices that were used before they were declared, each with the line.
    promised: Vec<(Id, u64)>,
    edges: Vec<(Id, Id)>,
    arcs: Vec<(Id, Id)>,
    sets: Vec<Vec<Id>>,
    /// The edges, arcs and members of sets so far.
    size: usize,
    weights: Vec<(Id, i64)>,
    names: Vec<(Id, String)>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(warnings: &'a Warnings) -> Self {
        Self {
            warnings,
            index: Index::default(),
            declared: Vec::new(),
            is_declared: Vec::new(),
            promised: Vec::new(),
            edges: Vec::new(),
            arcs: Vec::new(),
            sets: Vec::new(),
            size: 0,
            weights: Vec::new(),
            names: Vec::new(),
        }
    }

    pub(super) fn order(&self) -> usize {
        self.index.numbers.len()
    }

    /// The labels that are not plain integers.
    pub(super) fn texts(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.index.texts.keys().map(String::as_str)
    }

    /// The vertex with this label, which is added if it is new.
    #[inline]
    pub(super) fn vertex(&mut self, label: &str) -> Result<Id> {
        let id = self.index.label(label);
        check_limits(self.order() as u128, 0)?;
        Ok(id)
    }

    /// As [`Builder::vertex`], for a vertex that must be declared before the graph ends.
    pub(super) fn reference(&mut self, label: &str, line: u64) -> Result<Id> {
        let known = self.order();
        let id = self.vertex(label)?;
        if id as usize == known {
            self.promised.push((id, line));
        }
        Ok(id)
    }

    /// Notes that the file lists this vertex on its own. Returns whether that is the first time.
    pub(super) fn list(&mut self, id: Id) -> bool {
        self.is_declared.resize(self.order(), false);
        let first = !std::mem::replace(&mut self.is_declared[id as usize], true);
        self.declared.extend(first.then_some(id));
        first
    }

    /// Whether every vertex has been listed on its own.
    pub(super) fn all_listed(&self) -> bool {
        self.declared.len() == self.order()
    }

    /// Lists a vertex, in a format where that may happen only once.
    pub(super) fn declare(&mut self, label: &str) -> Result<Id> {
        let id = self.vertex(label)?;
        if self.list(id) {
            return Ok(id);
        }
        Err(Error::malformed(format!("two nodes have the id {}", cite(label)))
            .with_hint("give each its own id"))
    }

    pub(super) fn weigh(&mut self, id: Id, weight: i64) {
        self.weights.push((id, weight));
    }

    /// Gives the vertex a label other than the id by which the file refers to it.
    pub(super) fn name(&mut self, id: Id, name: &str) {
        self.names.push((id, composed(name).into_owned()));
    }

    /// Refuses `count` further edges if they would pass the limit.
    pub(super) fn check_room(&self, count: u128) -> Result<()> {
        check_limits(0, self.size as u128 + count)
    }

    /// Adds an edge or an arc. A loop is dropped, with a warning.
    #[inline]
    pub(super) fn join(&mut self, u: Id, v: Id, directed: bool, line: u64) -> Result<()> {
        if u == v {
            self.warnings.loops(line);
            return Ok(());
        }
        self.size += 1;
        if directed { &mut self.arcs } else { &mut self.edges }.push((u, v));
        self.check_room(0)
    }

    pub(super) fn add_set(&mut self, set: Vec<Id>) -> Result<()> {
        self.size += set.len().max(1);
        self.sets.push(set);
        self.check_room(0)
    }

    /// Reads labels such as `1.0` and `1.0e+00` as the integers that they stand for, if all labels do.
    pub(super) fn unify_numbers(&mut self) {
        // Beside plain integers, `1.000` is more likely a thousand.
        let mixed = self.texts().len() < self.order();
        let spelled = |text: &str| text.contains(['.', '+']) && !(mixed && text.ends_with(".000"));
        let Some(example) = self.texts().min() else { return };
        if !self.texts().all(|text| spelled(text) && numbers::whole(text).is_some()) {
            return;
        }
        self.warnings
            .once(Topic::Numbers, || format!("labels such as {} are read as integers", cite(example)));
        let labels = std::mem::take(&mut self.index).labels();
        let new: Vec<_> =
            labels.iter().filter_map(|label| numbers::whole(label)).map(|n| self.index.number(n)).collect();
        for pairs in [&mut self.edges, &mut self.arcs] {
            pairs.iter_mut().for_each(|(u, v)| (*u, *v) = (new[*u as usize], new[*v as usize]));
            if pairs.extract_if(.., |(u, v)| u == v).count() > 0 {
                self.warnings.once(Topic::Loops, || "loops are ignored".into());
            }
        }
    }

    /// The line of the first use of a vertex that was never declared is in the error.
    fn check_promises(&self) -> Result<()> {
        let broken = self.promised.iter().find(|&&(id, _)| self.is_declared.get(id as usize) != Some(&true));
        let Some(&(id, line)) = broken else { return Ok(()) };
        let message =
            format!("an edge ends at {}, which is not a node", cite(&self.index.labels()[id as usize]));
        Err(at_line(Error::malformed(message).with_hint("add the node, or correct the edge"), line))
    }

    /// The labels by id, unless they are just the numbers in the index.
    fn text_labels(&mut self) -> Option<Vec<String>> {
        if !self.names.is_empty() {
            let mut labels = self.index.labels();
            self.names.drain(..).for_each(|(id, name)| labels[id as usize] = name);
            let mut seen = HashSet::new();
            let Some(twice) = labels.iter().find(|&label| !seen.insert(label)) else { return Some(labels) };
            self.warnings.once(Topic::Labels, || {
                format!("two nodes have the label {}, so the ids are used", cite(twice))
            });
        }
        (!self.index.texts.is_empty()).then(|| self.index.labels())
    }

    /// The graph, of this kind unless arcs or sets call for another. An error has its line already.
    pub(super) fn finish(mut self, kind: GraphKind, line: u64) -> Result<Graph> {
        self.check_promises()?;
        let (order, listed) = (self.order(), self.all_listed());
        let old = if listed {
            std::mem::take(&mut self.declared)
        } else if self.index.texts.is_empty() {
            self.index.ascending()
        } else {
            (0..order as Id).collect()
        };
        let mut new = vec![0; order];
        old.iter().zip(0..).for_each(|(&id, v)| new[id as usize] = v);
        let texts = self.text_labels();
        // A file that lists both as vertices means them to differ.
        if let Some((first, second)) = texts.as_deref().filter(|_| !listed).and_then(look_alikes) {
            self.warnings.once(Topic::LookAlikes, || {
                format!("{} and {} look alike, and are read as two vertices", cite(first), cite(second))
            });
        }
        let numbers = std::mem::take(&mut self.index).numbers;
        let weights = std::mem::take(&mut self.weights);
        let graph = self.structure(kind, &new).and_then(|graph| match texts {
            Some(mut texts) => {
                graph.with_labels(old.iter().map(|&id| std::mem::take(&mut texts[id as usize])).collect())
            }
            None => graph.with_numeric_labels(old.iter().map(|&id| numbers[id as usize]).collect()),
        });
        let weighted = graph.and_then(|graph| {
            if weights.is_empty() {
                return Ok(graph);
            }
            let mut all = vec![1; order];
            weights.into_iter().for_each(|(id, weight)| all[new[id as usize] as usize] = weight);
            graph.with_weights(all)
        });
        weighted.map_err(|error| at_line(error, line))
    }

    fn structure(mut self, kind: GraphKind, new: &[u32]) -> Result<Graph> {
        let vertex = |id: Id| new[id as usize] as usize;
        let pair = |(u, v)| (vertex(u), vertex(v));
        if kind == GraphKind::Hypergraph || !self.sets.is_empty() {
            if !self.arcs.is_empty() {
                self.warnings
                    .once(Topic::Direction, || "in a hypergraph, an arc counts as a set of two".into());
            }
            self.sets.extend(self.edges.iter().chain(&self.arcs).map(|&(u, v)| vec![u, v]));
            return Graph::from_sets(new.len(), self.sets.into_iter().map(|set| set.into_iter().map(vertex)));
        }
        if self.arcs.is_empty() && (kind == GraphKind::Undirected || !self.edges.is_empty()) {
            return Graph::from_edges(new.len(), self.edges.into_iter().map(pair));
        }
        if !self.edges.is_empty() {
            self.warnings.once(Topic::Direction, || {
                "there are both arcs and edges, so each edge is read as two arcs".into()
            });
        }
        let both_ways = self.edges.into_iter().flat_map(|(u, v)| [(u, v), (v, u)]);
        Graph::from_arcs(new.len(), self.arcs.into_iter().chain(both_ways).map(pair))
    }
}

pub(super) fn kind(directed: bool) -> GraphKind {
    if directed { GraphKind::Directed } else { GraphKind::Undirected }
}
