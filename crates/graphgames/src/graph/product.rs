//! The prime factors of a connected graph under the Cartesian product.
//!
//! Fix a root. By Sabidussi and Vizing's theorem each of its edges belongs to one prime factor. Given a set
//! of those edges, call a vertex *inner* if all its shortest paths to the root end in the set, and *outer*
//! if none does. If the set is that of a factor, the graph is the product of the inner and the outer
//! vertices, and the coordinates of a vertex are the deepest of each sort on its shortest paths.
//!
//! The set starts as one edge, and grows until this is so. Suppose that it lies within the prime factor P
//! of P × Q. A vertex (p, q) shows a flaw only if (p, root) or a shallower vertex does, so the flaws
//! nearest the root lie in P, and the edges that lead to them may join the set. As in the algorithm of
//! Imrich and Peterin, each round is about linear, and there are at most as many as the least degree.

use super::{Graph, GraphKind, UNREACHABLE};

/// A connected graph as a Cartesian product of graphs that are not products themselves.
pub(crate) struct Factorization {
    /// The largest comes first. A path or a cycle is numbered along itself.
    pub(crate) factors: Vec<Graph>,
    /// For each factor, the coordinate of each vertex of the graph.
    pub(crate) coordinates: Vec<Vec<u32>>,
}

/// The vertices of a product of two paths or cycles, laid out in rows.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The vertex in row `r` and column `c` is `vertices[r * cols + c]`.
    pub(crate) vertices: Vec<usize>,
}

impl Lattice {
    /// The row and the column of each vertex.
    pub(crate) fn places(&self) -> Vec<(usize, usize)> {
        let mut places = vec![(0, 0); self.vertices.len()];
        self.vertices.iter().enumerate().for_each(|(i, &v)| places[v] = (i / self.cols, i % self.cols));
        places
    }
}

/// A graph seen from its root, which is `by_depth[0]`.
struct Rooted<'a> {
    graph: &'a Graph,
    depth: Vec<u32>,
    by_depth: Vec<u32>,
}

/// The inner and the outer vertices by depth, and the index in each list of each vertex's coordinates.
struct Split {
    layers: [Vec<usize>; 2],
    places: Vec<[u32; 2]>,
}

impl Rooted<'_> {
    /// Splits off the prime factor of the root's first edge, unless that is the whole graph.
    fn split_off_a_factor(&self) -> Option<Split> {
        let root = self.by_depth[0] as usize;
        let mut chosen = vec![false; self.graph.order()];
        let mut flawed: Vec<usize> = self.graph.neighbors(root).take(1).collect();
        loop {
            while let Some(v) = flawed.pop() {
                if !std::mem::replace(&mut chosen[v], true) {
                    flawed.extend(self.parents(v));
                }
            }
            if self.graph.neighbors(root).all(|v| chosen[v]) {
                return None;
            }
            match self.coordinates(&chosen).and_then(|split| self.check_one_to_one(split)) {
                Ok(split) => return Some(split),
                Err(flaws) => flawed = flaws,
            }
        }
    }

    fn parents(&self, v: usize) -> impl Iterator<Item = usize> {
        self.graph.neighbors(v).filter(move |&u| self.depth[u] < self.depth[v])
    }

    /// Coordinates under which the edges at each vertex are those of the product, or the shallowest flaws.
    fn coordinates(&self, chosen: &[bool]) -> Result<Split, Vec<usize>> {
        let (graph, depth, root) = (self.graph, &self.depth, self.by_depth[0] as usize);
        let mut layers = [vec![root], vec![root]];
        let mut places = vec![[0u32; 2]; graph.order()];
        let no_deeper = |v: usize| graph.neighbors(v).filter(move |&u| depth[u] <= depth[v]);
        for level in self.by_depth[1..].chunk_by(|&u, &v| depth[u as usize] == depth[v as usize]) {
            let level = level.iter().map(|&v| v as usize);
            for v in level.clone() {
                let deepest = |a: [u32; 2], u: usize| [a[0].max(places[u][0]), a[1].max(places[u][1])];
                let mut place = self.parents(v).fold([0, 0], deepest);
                if place.contains(&0) {
                    let side = usize::from(if depth[v] == 1 { !chosen[v] } else { place[0] == 0 });
                    place[side] = layers[side].len() as u32;
                    layers[side].push(v);
                }
                places[v] = place;
            }
            let project = |v: usize| [0, 1].map(|side| layers[side][places[v][side] as usize]);
            let mut flaws = Vec::new();
            for v in level {
                let [a, b] = project(v);
                for u in no_deeper(v) {
                    let [c, d] = project(u);
                    if !((a == c && graph.has_edge(b, d)) || (b == d && graph.has_edge(a, c))) {
                        flaws.push(v);
                        break;
                    }
                }
                if depth[v] != depth[a] + depth[b]
                    || no_deeper(v).count() != no_deeper(a).count() + no_deeper(b).count()
                {
                    flaws.push(v);
                }
            }
            if !flaws.is_empty() {
                return Err(flaws);
            }
        }
        Ok(Split { layers, places })
    }

    /// Fails with the shallowest pair of coordinates that belongs to no vertex or to two.
    fn check_one_to_one(&self, split: Split) -> Result<Split, Vec<usize>> {
        let [inner, outer] = &split.layers;
        let mut pairs: Vec<u64> =
            split.places.iter().map(|&[a, b]| (u64::from(a) << 32) | u64::from(b)).collect();
        pairs.sort_unstable();
        let flaws = pairs.chunk_by(|x, y| x >> 32 == y >> 32).zip(inner).filter_map(|(row, &a)| {
            let wrong = (0..row.len()).find(|&i| row[i] as u32 as usize != i);
            let b = wrong.map_or(row.len(), |i| i.min(row[i] as u32 as usize));
            outer.get(b).map(|&b| vec![a, b])
        });
        flaws.min_by_key(|pair| self.depth[pair[0]] + self.depth[pair[1]]).map_or(Ok(split), Err)
    }
}

impl Factorization {
    /// The vertices in the lexicographic order of their coordinates.
    pub(super) fn row_by_row(&self, order: usize) -> Vec<usize> {
        let mut vertices = vec![0; order];
        for v in 0..order {
            let digits = self.factors.iter().zip(&self.coordinates);
            vertices[digits.fold(0, |at, (factor, digit)| at * factor.order() + digit[v] as usize)] = v;
        }
        vertices
    }

    /// Checks the result against the definition of the product, whatever found it.
    fn describes(&self, graph: &Graph) -> bool {
        let order = graph.order();
        let is_product_edge = |(u, v): (usize, usize)| {
            let mut changes = self.factors.iter().zip(&self.coordinates).filter(|(_, at)| at[u] != at[v]);
            changes.next().is_some_and(|(factor, at)| factor.has_edge(at[u] as usize, at[v] as usize))
                && changes.next().is_none()
        };
        self.factors.iter().map(Graph::order).product::<usize>() == order
            && self.factors.iter().map(|f| f.size() * (order / f.order())).sum::<usize>() == graph.size()
            && self.row_by_row(order).iter().filter(|&&v| v == 0).count() == 1
            && graph.edges().all(is_product_edge)
    }

    /// Lays the graph out along `cycles` cycles and then `2 - cycles` paths, if it is such a product.
    /// Of two alike, the shorter gives the rows.
    fn lattice(self, order: usize, cycles: usize) -> Option<Lattice> {
        let (mut rings, mut lines) = (Vec::new(), Vec::new());
        for (factor, at) in self.factors.iter().zip(self.coordinates) {
            if (0..factor.order()).any(|v| factor.degree(v) > 2) {
                return None;
            }
            if factor.size() == factor.order() { &mut rings } else { &mut lines }.push((factor.order(), at));
        }
        while rings.len() < cycles {
            // The cycle on four vertices is not prime: it is the product of two edges.
            let (Some((2, high)), Some((2, low))) = (lines.pop(), lines.pop()) else { return None };
            rings.push((4, high.iter().zip(low).map(|(high, low)| 2 * high + (high ^ low)).collect()));
        }
        if rings.len() > cycles || lines.len() > 2 - cycles {
            return None;
        }
        lines.resize_with(2 - cycles, || (1, vec![0; order]));
        rings.sort_by_key(|axis| axis.0);
        lines.sort_by_key(|axis| axis.0);
        rings.append(&mut lines);
        let [(rows, row), (cols, col)] = &rings[..] else { return None };
        let mut vertices = vec![0; order];
        (0..order).for_each(|v| vertices[row[v] as usize * cols + col[v] as usize] = v);
        Some(Lattice { rows: *rows, cols: *cols, vertices })
    }
}

impl Graph {
    /// The prime factors of a connected undirected graph, whose weights are ignored. A prime graph is its
    /// own only factor, and one vertex has none.
    pub(crate) fn prime_factors(&self) -> Option<Factorization> {
        if self.kind() != GraphKind::Undirected || !self.is_connected() {
            return None;
        }
        let mut found = Vec::new();
        let mut keep = |factor: &Self, mut at: Vec<u32>| {
            let old = factor.strip_order();
            let mut new = vec![0; old.len()];
            old.iter().zip(0..).for_each(|(&v, i)| new[v] = i);
            at.iter_mut().for_each(|v| *v = new[*v as usize]);
            found.push((factor.induced(&old), at));
        };
        let mut rest = std::borrow::Cow::Borrowed(self);
        let mut at: Vec<u32> = (0..self.order() as u32).collect();
        while let Some(Split { layers: [inner, outer], places }) = rest.split() {
            keep(&rest.induced(&inner), at.iter().map(|&v| places[v as usize][0]).collect());
            at.iter_mut().for_each(|v| *v = places[*v as usize][1]);
            rest = std::borrow::Cow::Owned(rest.induced(&outer));
        }
        if rest.order() > 1 {
            keep(&rest, at);
        }
        found.sort_by_key(|(factor, _)| std::cmp::Reverse(factor.order()));
        let (factors, coordinates) = found.into_iter().unzip();
        Some(Factorization { factors, coordinates }).filter(|result| result.describes(self))
    }

    fn split(&self) -> Option<Split> {
        let root = (0..self.order()).min_by_key(|&v| self.degree(v)).filter(|&v| self.degree(v) > 1)?;
        let (depth, by_depth) = self.breadth_first([root]);
        debug_assert!(!depth.contains(&UNREACHABLE));
        Rooted { graph: self, depth, by_depth }.split_off_a_factor()
    }

    /// The graph as `grid(rows, cols)` with `rows <= cols`. A path is a grid with one row.
    pub(crate) fn as_grid(&self) -> Option<Lattice> {
        // A grid has 2 * order - rows - cols edges.
        let sides = (2 * self.order()).checked_sub(self.size())?;
        let fits = |rows: usize| rows * sides.saturating_sub(rows) == self.order();
        (1..=self.order().isqrt()).any(fits).then(|| self.as_lattice(0))?
    }

    /// The graph as `cylinder(rows, cols)`: a cycle of `rows` vertices times a path, perhaps of one.
    pub(crate) fn as_cylinder(&self) -> Option<Lattice> {
        let rows = (2 * self.order()).checked_sub(self.size())?;
        (rows >= 3 && self.order().is_multiple_of(rows)).then(|| self.as_lattice(1))?
    }

    /// The graph as `torus(rows, cols)` with `3 <= rows <= cols`.
    pub(crate) fn as_torus(&self) -> Option<Lattice> {
        (self.size() == 2 * self.order()).then(|| self.as_lattice(2))?
    }

    fn as_lattice(&self, cycles: usize) -> Option<Lattice> {
        if (0..self.order()).any(|v| self.degree(v) > 4) {
            return None;
        }
        self.prime_factors()?.lattice(self.order(), cycles)
    }
}
