//! The distance game on a graph so small that a table would cost more than it saves.
//!
//! Sweeps ask about millions of these. The search is plain until nine vertices are free, and the
//! [`endgame`](super::endgame) does the rest.

use super::PathGame;
use super::endgame::{MOST_FREE, winning_steps};
use crate::engine::{Bounds, Context, Halt, Meter, Move, Player, Solver, Stopped};
use crate::error::Result;

pub(super) const MOST_VERTICES: usize = 16;

/// The neighbours of each vertex, as bits.
type Rows = [u16; 16];

fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let v = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        v
    })
}

/// The free vertices, renumbered from 0 without gaps.
#[derive(Clone, Copy)]
struct Position {
    rows: Rows,
    count: usize,
    steps: u16,
    /// The ends at which the player to move wins.
    good: u16,
}

impl Position {
    #[inline(always)]
    fn after(&self, step: usize) -> Self {
        let below = (1u16 << step) - 1;
        let close_gap = |set: u16| set & below | set >> 1 & !below;
        let mut rows = [0; 16];
        for (v, row) in rows.iter_mut().enumerate().take(15) {
            *row = close_gap(if v < step { self.rows[v] } else { self.rows[v + 1] });
        }
        let count = self.count - 1;
        Self {
            rows,
            count,
            steps: close_gap(self.rows[step]),
            good: close_gap(!self.good) & ((1 << count) - 1),
        }
    }

    /// Whether the player to move wins by `step`.
    fn wins_by(&self, step: usize, meter: &mut Meter<'_>) -> Result<bool, Stopped> {
        let next = self.after(step);
        if next.steps == 0 {
            return Ok(self.good >> step & 1 == 1);
        }
        if next.good == 0 {
            return Ok(true);
        }
        meter.tick()?;
        if next.count <= MOST_FREE {
            let rows = next.rows.first_chunk().expect("the endgame has fewer vertices");
            return Ok(winning_steps(rows, next.count, next.good) & next.steps == 0);
        }
        // Using up one of the opponent's ends is the likeliest way to win.
        for reply in members(next.steps & !next.good).chain(members(next.steps & next.good)) {
            if next.wins_by(reply, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub(super) struct SmallSolver<'a> {
    game: &'a PathGame,
    meter: Meter<'a>,
    rows: Rows,
    /// For each distance, and each vertex, those that are no farther from it.
    balls: [Rows; MOST_VERTICES],
    /// What is proved of the score from each source.
    lower: [u8; 16],
    upper: [u8; 16],
}

impl<'a> SmallSolver<'a> {
    pub(super) fn new(game: &'a PathGame, context: &'a Context<'a>) -> Self {
        let (graph, mut rows) = (&*game.graph, [0; 16]);
        for (v, row) in rows.iter_mut().enumerate().take(graph.order()) {
            *row = graph.neighbors(v).fold(0, |row, u| row | 1 << (u % 16));
        }
        let mut balls = [std::array::from_fn(|v| 1 << v); MOST_VERTICES];
        let mut upper = [0; 16];
        for radius in 1..graph.order() {
            let mut wider = balls[radius - 1];
            for (u, &row) in rows.iter().enumerate().take(graph.order()) {
                for (wider, ball) in wider.iter_mut().zip(balls[radius - 1]) {
                    *wider |= if ball & 1 << u != 0 { row } else { 0 };
                }
            }
            if wider == balls[radius - 1] {
                break;
            }
            (0..16).for_each(|v| upper[v] += u8::from(wider[v] != balls[radius - 1][v]));
            balls[radius] = wider;
        }
        Self {
            game,
            meter: Meter::new(context),
            rows,
            balls,
            lower: upper.map(|farthest| farthest.min(1)),
            upper,
        }
    }

    /// Whether the score after `moves` is at least `target`, which the source's eccentricity must reach.
    fn reaches(&mut self, moves: &[Move], target: i64) -> Result<bool, Stopped> {
        let near = self.balls[target as usize - 1][moves[0]];
        let good = if self.game.first == Player::Max { !near } else { near };
        let mut position = Position { rows: self.rows, count: self.game.graph.order(), steps: 0, good };
        let renumbered =
            |i: usize| moves[i] - moves[..i].iter().filter(|&&earlier| earlier < moves[i]).count();
        let last = moves.len() - 1;
        for i in 0..last {
            position = position.after(renumbered(i));
        }
        Ok(position.wins_by(renumbered(last), &mut self.meter)? == (self.game.mover(last) == Player::Max))
    }

    /// The sources, with the likeliest to be best first: Max wants few vertices near it, and Min many.
    fn by_promise(&self) -> impl Iterator<Item = usize> + use<> {
        let flip = if self.game.first == Player::Max { 0 } else { 15 };
        let order = self.game.graph.order();
        let mut ranks: Rows = std::array::from_fn(|v| {
            if v < order { ((self.rows[v].count_ones() as u16) ^ flip) << 4 | v as u16 } else { u16::MAX }
        });
        (0..order).map(move |_| {
            let source = usize::from(ranks.into_iter().fold(u16::MAX, u16::min) % 16);
            ranks[source] = u16::MAX;
            source
        })
    }

    fn source_bounds(&self, source: usize) -> Bounds {
        Bounds::new(self.lower[source].into(), self.upper[source].into())
    }

    fn search_source(&mut self, source: usize, target: i64) -> Result<bool, Stopped> {
        if let Some(reached) = self.source_bounds(source).decides(target) {
            return Ok(reached);
        }
        let reached = self.reaches(&[source], target)?;
        if reached {
            self.lower[source] = target as u8
        } else {
            self.upper[source] = target as u8 - 1
        }
        Ok(reached)
    }

    fn known(&self, moves: &[Move]) -> Bounds {
        let best = |each: &[u8; 16]| {
            let each = each[..self.game.graph.order()].iter().copied();
            i64::from(if self.game.first == Player::Max { each.max() } else { each.min() }.unwrap_or(0))
        };
        match *moves {
            [] => Bounds::new(best(&self.lower), best(&self.upper)),
            [source] => self.source_bounds(source),
            [source, ..] => {
                let farthest =
                    self.balls.windows(2).take_while(|pair| pair[1][source] > pair[0][source]).count();
                Bounds::new(1, farthest as i64)
            }
        }
    }
}

impl Solver for SmallSolver<'_> {
    fn bounds(&mut self, moves: &[Move]) -> Result<Bounds> {
        Ok(self.known(moves))
    }

    fn probe(&mut self, moves: &[Move], target: i64, budget: u64) -> Result<Bounds, Halt> {
        self.meter.allow(budget);
        match *moves {
            [] => {
                let maximising = self.game.first == Player::Max;
                for source in self.by_promise() {
                    if self.search_source(source, target)? == maximising {
                        break;
                    }
                }
            }
            [source] => _ = self.search_source(source, target)?,
            _ => return Ok(Bounds::from_answer(target, self.reaches(moves, target)?)),
        }
        Ok(self.known(moves))
    }

    /// The first player's most hopeful target, since only the few best sources can reach it.
    fn next_target(&mut self, _moves: &[Move], bounds: Bounds) -> i64 {
        if self.game.first == Player::Max { bounds.upper } else { bounds.lower + 1 }
    }
}
