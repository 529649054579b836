//! The strategies of "The graph distance game".

use super::{Plan, Setup, Turn};
use crate::engine::{Halt, Move};
use crate::graph::{Graph, UNMATCHED};
use crate::value::Value;

/// The rows and columns of a grid, whatever its numbering.
struct Grid {
    rows: usize,
    columns: usize,
    /// The column and the row of each vertex.
    place: Vec<(usize, usize)>,
    /// The vertices, column by column.
    vertex: Vec<Move>,
}

impl Grid {
    /// The distances from the two corners of the first column fix the place of every vertex.
    fn recognise(graph: &Graph, rows: usize) -> Option<Self> {
        let (order, columns) = (graph.order(), graph.order() / rows);
        if order % rows != 0 || graph.size() + rows + columns != 2 * order || !graph.is_connected() {
            return None;
        }
        let corner = (0..order).min_by_key(|&v| graph.degree(v))?;
        let from_top = graph.distances_from(corner);
        let below = |&v: &usize| graph.degree(v) == graph.degree(corner) && from_top[v] as usize == rows - 1;
        (0..order).filter(below).take(2).find_map(|bottom| {
            let (mut place, mut vertex) = (Vec::with_capacity(order), vec![usize::MAX; order]);
            for (v, (&top, bottom)) in from_top.iter().zip(graph.distances_from(bottom)).enumerate() {
                let row = (top as usize + rows - 1 - bottom as usize) / 2;
                let column = (top as usize).checked_sub(row)?;
                *vertex.get_mut(column * rows + row)? = v;
                place.push((column, row));
            }
            let step =
                |(u, v): (usize, usize)| place[u].0.abs_diff(place[v].0) + place[u].1.abs_diff(place[v].1);
            let fits = !vertex.contains(&usize::MAX) && graph.edges().all(|edge| step(edge) == 1);
            fits.then_some(Self { rows, columns, place, vertex })
        })
    }

    fn ladder(setup: &Setup<'_>, first: &'static str) -> Result<Self, Halt> {
        setup.require("first", Value::word(first))?;
        Ok(Self::recognise(setup.graph, 2).ok_or_else(|| setup.refuse("grids with two rows"))?)
    }

    /// The vertex `right` columns to the right of `v` and `down` rows below it.
    fn step(&self, v: Move, right: isize, down: isize) -> Option<Move> {
        let column = self.place[v].0.checked_add_signed(right).filter(|&column| column < self.columns)?;
        let row = self.place[v].1.checked_add_signed(down).filter(|&row| row < self.rows)?;
        Some(self.vertex[column * self.rows + row])
    }

    /// The other vertex in the same column of a ladder.
    fn across(&self, v: Move) -> Move {
        self.vertex[2 * self.place[v].0 + 1 - self.place[v].1]
    }

    /// The next vertex on the rim of a ladder, going `right` (1 or -1) along the top row.
    fn around(&self, v: Move, right: isize) -> Move {
        self.step(v, if self.place[v].1 == 0 { right } else { -right }, 0).unwrap_or(self.across(v))
    }
}

/// For a strategy that looks at nothing but the source, the end and the vertices used.
fn ends(turn: &Turn<'_>) -> Vec<usize> {
    turn.moves.first().into_iter().chain(turn.moves.last()).copied().collect()
}

/// Theorem 6.
pub(super) fn ladder_clockwise(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let grid = Grid::ladder(&setup, "max")?;
    Ok(Plan::preferring(move |turn| turn.moves.last().map(|&end| grid.around(end, 1)).into_iter().collect()))
}

/// The upper bound of Theorem 7.
pub(super) fn ladder_centre(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let grid = Grid::ladder(&setup, "min")?;
    let reach = move |column: usize| column.max(grid.columns - 1 - column);
    Ok(Plan::preferring(move |turn| match turn.moves.first() {
        None => turn.legal_where(|v| reach(grid.place[v].0) == grid.columns / 2),
        Some(&source) => {
            let (column, row) = grid.place[source];
            turn.legal_where(|v| grid.place[v].0.abs_diff(column) == reach(column) && grid.place[v].1 != row)
        }
    })
    .remembering(ends))
}

/// The lower bound of Theorem 7.
pub(super) fn ladder_snake(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let grid = Grid::ladder(&setup, "min")?;
    Ok(Plan::preferring(move |turn| {
        let (Some(&source), Some(&end)) = (turn.moves.first(), turn.moves.last()) else { return Vec::new() };
        if turn.owner[grid.across(source)].is_some() {
            return vec![grid.across(end)];
        }
        let (column, row) = grid.place[source];
        let room = |right: isize| if right > 0 { grid.columns - 1 - column } else { column };
        let ways = [1, -1].into_iter().filter(|&right| room(right) <= room(-right));
        let ways = ways.map(|right| if row == 0 { right } else { -right });
        let begun = |&way: &isize| turn.moves.get(1).is_none_or(|&step| step == grid.around(source, way));
        ways.filter(begun).map(|way| grid.around(end, way)).collect()
    }))
}

/// Theorem 8, with its induction unrolled. From a corner, the maximizer only ever moves from the top or
/// bottom of an odd column, counting from 0, or from the middle of an even one.
pub(super) fn three_rows(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    setup.require("first", Value::word("max"))?;
    let grid = Grid::recognise(setup.graph, 3).filter(|grid| grid.columns % 2 == 1);
    let grid = grid.ok_or_else(|| setup.refuse("grids with three rows and an odd number of columns"))?;
    Ok(Plan::preferring(move |turn| {
        let (Some(&source), Some(&end)) = (turn.moves.first(), turn.moves.last()) else {
            return vec![grid.vertex[0]];
        };
        // An opening that was given may start in any corner.
        let (column, row) = grid.place[source];
        let (right, down) = (if column == 0 { 1 } else { -1 }, if row == 0 { 1 } else { -1 });
        let steps = match grid.place[end].1.abs_diff(row) {
            0 => [(right, 0), (0, down)],
            1 => [(-right, 0), (0, down)],
            _ => [(0, -down), (right, 0)],
        };
        let mut steps = steps.into_iter().filter_map(|(right, down)| grid.step(end, right, down));
        steps.find(|&v| turn.is_legal(v)).into_iter().collect()
    }))
}

/// The size of each vertex's part, in a complete multipartite graph with three parts or more.
fn part_sizes(setup: &Setup<'_>) -> Result<Vec<usize>, Halt> {
    let graph = setup.graph;
    // A part is named by its least vertex, which is the least non-neighbour of each of its members.
    let least_stranger = |v| graph.neighbors(v).enumerate().take_while(|&(i, u)| i == u).count();
    let part: Vec<usize> = (0..graph.order()).map(least_stranger).collect();
    let mut size = vec![0; graph.order()];
    for &name in &part {
        size[name] += 1;
    }
    let complete = graph.edges().all(|(u, v)| part[u] != part[v])
        && (0..graph.order()).all(|v| graph.degree(v) + size[part[v]] == graph.order());
    if !complete || size.iter().filter(|&&size| size > 0).count() < 3 {
        return Err(setup.refuse("complete multipartite graphs with three parts or more").into());
    }
    Ok(part.into_iter().map(|name| size[name]).collect())
}

fn strangers_to_source(turn: &Turn<'_>) -> Vec<Move> {
    turn.legal_where(|v| turn.moves.first().is_none_or(|&source| !turn.graph.has_edge(source, v)))
}

/// The minimizer's in Observation 4.
pub(super) fn use_up_part(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let size = part_sizes(&setup)?;
    let largest = size.iter().copied().max().unwrap_or(0);
    let tied = size.iter().filter(|&&size| size == largest).count() > largest;
    let wanted = move |turn: &Turn<'_>| match turn.moves {
        [] => turn.legal_where(|v| tied || size[v] < largest),
        _ => strangers_to_source(turn),
    };
    Ok(Plan::preferring(wanted).remembering(ends))
}

/// The maximizer's in Observation 4(b).
pub(super) fn largest_part(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    setup.require("first", Value::word("max"))?;
    let size = part_sizes(&setup)?;
    let largest = size.iter().copied().max().unwrap_or(0);
    let wanted = move |turn: &Turn<'_>| match turn.moves {
        [] => turn.legal_where(|v| size[v] == largest),
        &[source, _] => turn.legal_where(|v| turn.graph.has_edge(source, v)),
        _ => Vec::new(),
    };
    Ok(Plan::preferring(wanted).remembering(ends))
}

/// Theorem 5.
pub(super) fn dense(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let graph = setup.graph;
    if (0..graph.order()).any(|v| 5 * graph.degree(v) + 4 < 4 * graph.order()) {
        return Err(setup.refuse("graphs with min_degree >= (4*order - 4)/5").into());
    }
    Ok(Plan::preferring(strangers_to_source).remembering(ends))
}

/// The winner of `last_move` always answers along a maximum matching.
pub(super) fn matching(setup: Setup<'_>) -> Result<Plan<'_>, Halt> {
    let mate = setup.graph.maximum_matching();
    match (setup.side, mate.contains(&UNMATCHED)) {
        ("first", false) => return Err(setup.refuse("graphs with no perfect matching, as first").into()),
        ("second", true) => return Err(setup.refuse("graphs with a perfect matching, as second").into()),
        _ => {}
    }
    let wanted = move |turn: &Turn<'_>| match turn.moves.last() {
        None => turn.legal_where(|v| mate[v] == UNMATCHED),
        Some(&end) => vec![mate[end] as usize],
    };
    Ok(Plan::preferring(wanted).remembering(|turn| turn.moves.last().copied().into_iter().collect()))
}
