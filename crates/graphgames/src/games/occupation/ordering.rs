//! Which move to try first. Nothing here bears on a value.

use super::banking::Contest;
use super::board::Board;
use crate::graph::VertexSet;

/// The waiter's lead if both players spread in all directions at once.
#[inline(always)]
pub(super) fn race<const W: usize>(board: &Board<'_, W>, contest: &Contest<W>) -> i64 {
    let (mut movers, mut waiters, mut free) = (contest.mover.frontier, contest.waiter.frontier, contest.free);
    let (mut won, mut lost) = (VertexSet::EMPTY, VertexSet::EMPTY);
    while !(movers | waiters).is_empty() {
        won |= waiters - movers;
        lost |= movers - waiters;
        free -= movers | waiters;
        (movers, waiters) = (board.spread(movers) & free, board.spread(waiters) & free);
    }
    board.weigh(won) - board.weigh(lost)
}

/// What a move is credited for. No one style suits all boards, and the wrong one can cost a thousandfold,
/// so a hard question tries them in turn.
pub(super) struct Style {
    /// For each vertex of lead in the [`race`].
    race: i64,
    /// If the opponent could take the vertex too.
    shared: i64,
    /// In that case, for each neighbour that taking it keeps off the opponent's frontier.
    blocked: i64,
    /// For each vertex that it adds to the mover's frontier.
    opened: i64,
    /// For each neighbour on the opponent's frontier.
    contested: i64,
    /// If it is next to the last move.
    answers: i64,
    /// For its own weight.
    weight: i64,
}

pub(super) const STYLES: [Style; 2] = [
    // Answer where the opponent has just moved. That builds a solid wall, which gives small zones on lattices.
    Style { race: 1, shared: 12, blocked: -2, opened: -3, contested: 4, answers: 64, weight: 2 },
    // Spread out, which keeps a supply of moves where no wall can be built.
    Style { race: 2, shared: 12, blocked: -2, opened: 1, contested: 0, answers: 6, weight: 4 },
];

impl Style {
    /// How promising it is to take `v`. `near` holds the neighbours of the last move.
    #[inline(always)]
    pub(super) fn promise<const W: usize>(
        &self,
        board: &Board<'_, W>,
        contest: &Contest<W>,
        v: usize,
        near: VertexSet<W>,
    ) -> i64 {
        let Contest { mover, waiter, free } = *contest;
        let around = board.neighbors(v) & free;
        let count = |set: VertexSet<W>| set.len() as i64;
        let opened = count(around - mover.frontier);
        let shared = i64::from(waiter.frontier.contains(v));
        if board.is_small && !board.is_weighted() {
            return 2 * opened + 3 * shared;
        }
        let (mut lead, mut weight) = (race(board, &contest.after(board, v)), 0);
        if board.is_weighted() {
            let mean_weight = board.total / board.adjacency.order() as i64;
            (lead, weight) = (lead / mean_weight, board.weight(v) / mean_weight);
        }
        self.race * lead
            + shared * (self.shared + self.blocked * count(around - waiter.frontier))
            + self.opened * opened
            + self.contested * count(around & waiter.frontier)
            + self.answers * i64::from(near.contains(v))
            + self.weight * weight
    }
}

/// How good a first move `v` looks: the nearer to all the weight, the better.
#[inline(always)]
pub(super) fn centrality<const W: usize>(board: &Board<'_, W>, v: usize) -> i64 {
    let (mut layer, mut rest) = (VertexSet::single(v), board.adjacency.vertices().without(v));
    let mut distances = 0i128;
    while !rest.is_empty() {
        distances += i128::from(board.weigh(rest));
        layer = board.spread(layer) & rest;
        rest -= layer;
    }
    -((distances >> if board.total >> 52 == 0 { 0 } else { 10 }) as i64)
}

/// How good White's first move looks against Black's.
#[inline(always)]
pub(super) fn answer_promise<const W: usize>(board: &Board<'_, W>, black: usize, white: usize) -> i64 {
    if board.is_small {
        let around = board.neighbors(white).without(black);
        return board.weigh(around.with(white)).saturating_add(board.weigh(around - board.neighbors(black)));
    }
    race(board, &Contest::new(board, VertexSet::single(black), VertexSet::single(white)))
        + board.weight(white)
}
