//! Theorem 2.1 and Remark 2.2 of Bujtás, Dokyeesun and Klavžar: the threshold against a bias of 1, when the
//! winning sets are the edges of a graph and perhaps its isolated vertices.
//!
//! Maker wins from any free vertex with more free neighbours than Breaker's bias a, and otherwise she
//! answers each pick with all its neighbours. So if he starts, the threshold is the greatest degree. If
//! she starts, it is the least a such that deleting a vertices, among them every one that is a winning
//! set by itself, leaves no degree above a. That is NP-hard to decide, so it takes a branching search.

use crate::engine::{Bounds, Context, Stopped};
use crate::graph::Graph;

/// Bounds on the threshold with Breaker first, when `singletons` isolated vertices are winning sets. They
/// are exact unless the search was stopped, or until they tell whether `bias` is enough, if one is given.
pub(super) fn breaker_first(
    graph: &Graph,
    singletons: usize,
    bias: Option<usize>,
    context: &Context<'_>,
) -> Bounds {
    // A bias is enough if it can delete every vertex of greater degree.
    let mut degrees = vec![0; (0..graph.order()).map(|v| graph.degree(v)).max().unwrap_or(0) + 1];
    (0..graph.order()).for_each(|v| degrees[graph.degree(v)] += 1);
    let (mut lower, mut upper, mut above) = (singletons.max(1), 0, graph.order() - degrees[0]);
    while upper < lower || singletons + above > upper {
        upper += 1;
        above -= degrees.get(upper).unwrap_or(&0);
    }
    let mut narrow = || -> Result<(), Stopped> {
        // Short searches at both ends come first, so that a run that is stopped has a narrow interval.
        let mut budget = 4 * upper as u64 + 64;
        while lower < upper && bias.is_none_or(|bias| (lower..upper).contains(&bias)) {
            for from_above in [true, false] {
                let mut span = bias.map_or(lower..upper, |bias| bias.max(lower)..upper.min(bias + 1));
                while !span.is_empty() {
                    let a = span.start.midpoint(span.end - 1);
                    let enough = Deletions::new(graph, a, a - singletons).suffice(budget, context)?;
                    match enough {
                        Some(true) => upper = a,
                        Some(false) => lower = a + 1,
                        None => {}
                    }
                    span = if enough.unwrap_or(!from_above) { span.start..a } else { a + 1..span.end };
                    context.note_bounds(|| (Some((lower as i64).into()), Some((upper as i64).into())));
                }
            }
            budget = budget.saturating_mul(8);
        }
        Ok(())
    };
    _ = narrow();
    Bounds::new(lower as i64, upper as i64)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    Kept,
    Deleted,
}

/// What a partial choice comes to.
enum Outlook {
    Solved,
    Impossible,
    /// Either this vertex is deleted or it is kept.
    Branch(usize),
}

/// The search for at most `spare` more deletions that leave no degree above `limit`.
struct Deletions<'a> {
    graph: &'a Graph,
    limit: usize,
    spare: usize,
    /// The vertices that begin with a degree above the limit.
    heavy: Vec<u32>,
    degree: Vec<u32>,
    fate: Vec<Fate>,
    /// The vertices whose fate is decided, in order.
    trail: Vec<u32>,
    /// How much of the total excess over the limit each deletion would remove. Zero between two looks.
    relief: Vec<u32>,
}

impl<'a> Deletions<'a> {
    fn new(graph: &'a Graph, limit: usize, spare: usize) -> Self {
        let degree: Vec<_> = (0..graph.order()).map(|v| graph.degree(v) as u32).collect();
        let heavy = (0..graph.order() as u32).filter(|&v| degree[v as usize] as usize > limit).collect();
        let (fate, relief) = (vec![Fate::Open; graph.order()], vec![0; graph.order()]);
        Self { graph, limit, spare, heavy, degree, fate, trail: Vec::new(), relief }
    }

    /// `None` if `budget` nodes are too few to tell.
    fn suffice(mut self, budget: u64, context: &Context<'_>) -> Result<Option<bool>, Stopped> {
        for _ in 0..budget {
            context.poll()?;
            context.add_nodes(1);
            match self.outlook() {
                Outlook::Solved => return Ok(Some(true)),
                Outlook::Branch(v) => self.delete(v),
                Outlook::Impossible if self.keep_last_deleted() => {}
                Outlook::Impossible => return Ok(Some(false)),
            }
        }
        Ok(None)
    }

    fn delete(&mut self, v: usize) {
        (self.fate[v], self.spare) = (Fate::Deleted, self.spare - 1);
        self.trail.push(v as u32);
        self.graph.neighbors(v).for_each(|u| self.degree[u] -= 1);
    }

    /// Goes back to the last deletion, if there is one, and keeps that vertex instead. Open vertices with
    /// the same neighbours are kept too: a choice that deleted one of them could have deleted this one.
    fn keep_last_deleted(&mut self) -> bool {
        while let Some(v) = self.trail.pop().map(|v| v as usize) {
            if std::mem::replace(&mut self.fate[v], Fate::Open) == Fate::Deleted {
                let graph = self.graph;
                self.spare += 1;
                graph.neighbors(v).for_each(|u| self.degree[u] += 1);
                for twin in graph.neighbors(v).take(1).flat_map(|u| graph.neighbors(u)) {
                    if self.fate[twin] == Fate::Open && graph.neighbors(twin).eq(graph.neighbors(v)) {
                        self.fate[twin] = Fate::Kept;
                        self.trail.push(twin as u32);
                    }
                }
                return true;
            }
        }
        false
    }

    fn excess(&self, v: usize) -> usize {
        if self.fate[v] == Fate::Deleted { 0 } else { (self.degree[v] as usize).saturating_sub(self.limit) }
    }

    /// The deletions that would lower the excess of `v`.
    fn remedies(&self, v: usize) -> impl Iterator<Item = usize> {
        self.graph.neighbors(v).chain([v]).filter(|&u| self.fate[u] == Fate::Open)
    }

    fn outlook(&mut self) -> Outlook {
        let over: Vec<_> = self.heavy.iter().map(|&v| v as usize).filter(|&v| self.excess(v) > 0).collect();
        if over.len() <= self.spare {
            return Outlook::Solved;
        }
        let (mut relief, mut useful) = (std::mem::take(&mut self.relief), Vec::new());
        let (mut total, mut tightest) = (0, (i64::MAX, 0));
        for &v in &over {
            let (excess, mut ways) = (self.excess(v), 0);
            for u in self.remedies(v) {
                if relief[u] == 0 {
                    useful.push(u);
                }
                relief[u] += if u == v { excess as u32 } else { 1 };
                ways += 1;
            }
            total += excess;
            // Negative for a vertex that cannot be saved, and zero for one that must be deleted itself.
            let slack = match (self.fate[v] == Fate::Open, excess > self.spare) {
                (false, true) => -1,
                (true, true) => 0,
                _ => ways - excess as i64,
            };
            let slack = if self.fate[v] == Fate::Open { slack.max(0) } else { slack };
            tightest = tightest.min((slack, v));
        }
        let choice =
            self.remedies(tightest.1).max_by_key(|&u| (tightest.0 == 0 && u == tightest.1, relief[u]));
        let mut reliefs: Vec<_> = useful.iter().map(|&u| relief[u] as usize).collect();
        if self.spare < reliefs.len() {
            reliefs.select_nth_unstable_by(self.spare, |a, b| b.cmp(a));
        }
        let possible = tightest.0 >= 0
            && reliefs.iter().take(self.spare).sum::<usize>() >= total
            && self.packing(&over, &mut relief) <= self.spare;
        useful.iter().for_each(|&u| relief[u] = 0);
        self.relief = relief;
        choice.filter(|_| possible).map_or(Outlook::Impossible, Outlook::Branch)
    }

    /// The deletions that some of the vertices `over` the limit need, whose remedies are disjoint. A remedy
    /// is marked as taken by clearing its `relief`.
    fn packing(&self, over: &[usize], relief: &mut [u32]) -> usize {
        let mut needed = 0;
        for &v in over {
            if self.remedies(v).all(|u| relief[u] > 0) {
                self.remedies(v).for_each(|u| relief[u] = 0);
                needed += if self.fate[v] == Fate::Open { 1 } else { self.excess(v) };
            }
        }
        needed
    }
}
