//! The graph that a certificate is about.

use crate::rejection::{Result, quote, too_large, unreadable};
use crate::set::{CAPACITY, Set};
use crate::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Graph {
    /// The neighbours of each vertex, which are its out-neighbours in a digraph.
    pub(crate) neighbors: Vec<Set>,
    pub(crate) directed: bool,
    /// The sets of a hypergraph, which has no edges.
    pub(crate) sets: Option<Vec<Set>>,
    /// Positive, with a sum that fits.
    pub(crate) weights: Vec<i64>,
}

impl Graph {
    /// Reads graph6, digraph6 or a term.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.contains('(') { Self::from_term(&Term::parse(text)?) } else { Self::from_graph6(text) }
    }

    fn edgeless(order: usize) -> Result<Self> {
        if order > CAPACITY {
            return Err(too_large(format!("a graph on {order} vertices is past the limit of {CAPACITY}")));
        }
        Ok(Self { neighbors: vec![Set::EMPTY; order], directed: false, sets: None, weights: vec![1; order] })
    }

    pub(crate) fn from_term(term: &Term) -> Result<Self> {
        let Term::Call(name, arguments) = term else { return Err(term.expected("a graph")) };
        let arguments: Vec<(&str, &Term)> =
            arguments.iter().map(|(key, value)| (key.as_str(), value)).collect();
        match (name.as_str(), &arguments[..]) {
            ("graph6", [("", Term::Text(text))]) => Self::from_graph6(text),
            ("hypergraph", [("", sets), ("order", order)]) => {
                let graph = Self::edgeless(order.at_least(0)?)?;
                let members = |set: &Term| {
                    set.list()?.iter().try_fold(Set::EMPTY, |set, v| Ok(set.with(graph.vertex(v)?)))
                };
                let mut sets = sets.list()?.iter().map(members).collect::<Result<Vec<_>>>()?;
                sets.sort_unstable();
                sets.dedup();
                Ok(Self { sets: Some(sets), ..graph })
            }
            ("weighted", [("", graph), ("", list)]) => {
                let graph = Self::from_term(graph)?;
                let weights = list
                    .list()?
                    .iter()
                    .map(|weight| Ok(weight.at_least(1)? as i64))
                    .collect::<Result<Vec<_>>>()?;
                let sum = weights.iter().try_fold(0i64, |sum, &weight| sum.checked_add(weight));
                if weights.len() != graph.order() || sum.is_none() {
                    return Err(list.expected("a weight for each vertex, with a sum that fits in 63 bits"));
                }
                Ok(Self { weights, ..graph })
            }
            _ => Err(term.expected("a graph")),
        }
    }

    /// McKay's formats: the order, and then the adjacency matrix at six bits a character.
    fn from_graph6(text: &str) -> Result<Self> {
        let invalid = || unreadable(format!("{} is not graph6 or digraph6", quote(text)));
        let directed = text.starts_with('&');
        let digit = |byte: u8| (63..=126).contains(&byte).then(|| usize::from(byte - 63));
        let digits: Option<Vec<usize>> = text.bytes().skip(usize::from(directed)).map(digit).collect();
        let digits = digits.ok_or_else(invalid)?;
        let (order, matrix) = match &digits[..] {
            [63, high, middle, low, matrix @ ..] => (high << 12 | middle << 6 | low, matrix),
            [order @ ..63, matrix @ ..] => (*order, matrix),
            _ => return Err(invalid()),
        };
        let mut graph = Self { directed, ..Self::edgeless(order)? };
        let pairs: Vec<_> =
            (0..order).flat_map(|u| (0..if directed { order } else { u }).map(move |v| (u, v))).collect();
        if matrix.len() != pairs.len().div_ceil(6) {
            return Err(invalid());
        }
        for (i, (u, v)) in pairs.into_iter().enumerate() {
            if matrix[i / 6] >> (5 - i % 6) & 1 == 0 {
                continue;
            }
            if u == v {
                return Err(unreadable(format!("vertex {u} has a loop")));
            }
            graph.neighbors[u] = graph.neighbors[u].with(v);
            if !directed {
                graph.neighbors[v] = graph.neighbors[v].with(u);
            }
        }
        Ok(graph)
    }

    pub(crate) fn vertex(&self, term: &Term) -> Result<usize> {
        term.at_least(0).ok().filter(|&v| v < self.order()).ok_or_else(|| term.expected("a vertex"))
    }

    /// Refuses a digraph or a hypergraph.
    pub(crate) fn simple(&self) -> Result<&Self> {
        if self.directed || self.sets.is_some() {
            Err(unreadable("this game needs an undirected graph"))
        } else {
            Ok(self)
        }
    }

    pub(crate) fn order(&self) -> usize {
        self.neighbors.len()
    }

    pub(crate) fn vertices(&self) -> Set {
        Set::of(0..self.order())
    }

    /// Each arc, or each edge with its lesser end first, in lexicographic order.
    pub(crate) fn edges(&self) -> Vec<(usize, usize)> {
        let pairs = (0..self.order()).flat_map(|u| self.neighbors[u].iter().map(move |v| (u, v)));
        pairs.filter(|(u, v)| self.directed || u < v).collect()
    }

    pub(crate) fn weight(&self, set: Set) -> i64 {
        set.iter().map(|v| self.weights[v]).sum()
    }

    /// The vertices with a neighbour in `set`.
    pub(crate) fn around(&self, set: Set) -> Set {
        set.iter().fold(Set::EMPTY, |found, v| found | self.neighbors[v])
    }

    /// The vertices of `within` that a path inside `within` joins to one of `seeds`.
    pub(crate) fn reach(&self, seeds: Set, within: Set) -> Set {
        let (mut layer, mut rest) = (seeds & within, within);
        while !layer.is_empty() {
            rest = rest - layer;
            layer = self.around(layer) & rest;
        }
        within - rest
    }

    /// The distance between each two vertices, which is `i64::MAX` if no path joins them.
    pub(crate) fn distances(&self) -> Vec<Vec<i64>> {
        let from = |source| {
            let mut distances = vec![i64::MAX; self.order()];
            let (mut layer, mut rest, mut distance) = (Set::of([source]), self.vertices(), 0);
            while !layer.is_empty() {
                layer.iter().for_each(|v| distances[v] = distance);
                rest = rest - layer;
                (layer, distance) = (self.around(layer) & rest, distance + 1);
            }
            distances
        };
        (0..self.order()).map(from).collect()
    }

    pub(crate) fn keeps_edges(&self, permutation: &[usize]) -> bool {
        (0..self.order()).all(|v| self.neighbors[v].image(permutation) == self.neighbors[permutation[v]])
    }

    pub(crate) fn keeps_edges_and_weights(&self, permutation: &[usize]) -> bool {
        self.keeps_edges(permutation)
            && (0..self.order()).all(|v| self.weights[v] == self.weights[permutation[v]])
    }
}
