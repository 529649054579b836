//! The solver for any [`Game`]: null-window alpha-beta over a table of whole positions.

use rustc_hash::FxHashMap;

use super::{Bounds, Certify, Context, Game, Halt, Instance, Lease, Meter, Move, Player, Rules, Solver};
use crate::error::{Error, Result};
use crate::scene::Depict;

/// The most moves in one game. A game that goes on longer is taken not to end.
pub(crate) const MAX_DEPTH: usize = 1000;

/// A caller's own game on one graph.
pub(crate) struct GenericInstance<G> {
    pub(crate) game: G,
    /// The order of the graph, from which the size of a position is estimated.
    pub(crate) order: usize,
}

impl<G> Depict for GenericInstance<G> {}
impl<G> Certify for GenericInstance<G> {}

impl<G: Game> Instance for GenericInstance<G> {
    fn rules(&self) -> Option<&dyn Rules> {
        Some(&self.game)
    }

    fn solver<'a>(&'a self, context: &'a Context<'a>) -> Result<Box<dyn Solver + 'a>> {
        Ok(Box::new(GenericSolver {
            game: &self.game,
            meter: Meter::new(context),
            table: FxHashMap::default(),
            lease: context.lease(),
            entry_bytes: 4 * size_of::<(G::Position, Bounds)>() + 256 + 16 * self.order,
        }))
    }
}

struct GenericSolver<'a, G: Game> {
    game: &'a G,
    meter: Meter<'a>,
    table: FxHashMap<G::Position, Bounds>,
    lease: Lease<'a>,
    /// A generous guess, since what a position keeps on the heap cannot be seen from here.
    entry_bytes: usize,
}

impl<G: Game> GenericSolver<'_, G> {
    fn position(&self, moves: &[Move]) -> Result<G::Position> {
        let mut position = self.game.start()?;
        for &pick in moves {
            self.game.play(&mut position, pick)?;
        }
        Ok(position)
    }

    fn known(&self, position: &G::Position) -> Bounds {
        self.table.get(position).copied().unwrap_or(Bounds::UNKNOWN)
    }

    fn search(&mut self, position: G::Position, target: i64, depth: usize) -> Result<Bounds, Halt> {
        let known = self.known(&position);
        if known.decides(target).is_some() {
            return Ok(known);
        }
        self.meter.tick()?;
        let legal = self.game.moves(&position)?;
        if legal.is_empty() {
            return Ok(Bounds::exact(self.game.score(&position)?));
        }
        if depth >= MAX_DEPTH {
            return Err(too_deep().into());
        }
        let maximising = self.game.turn(&position)? == Player::Max;
        // What the mover can get at best, if no move meets their aim.
        let mut best = if maximising { i64::MIN } else { i64::MAX };
        let mut proved = None;
        for pick in legal {
            let mut next = position.clone();
            self.game.play(&mut next, pick)?;
            let child = self.search(next, target, depth + 1)?;
            if child.decides(target) == Some(maximising) {
                proved = Some(if maximising {
                    Bounds::new(child.lower, i64::MAX)
                } else {
                    Bounds::new(i64::MIN, child.upper)
                });
                break;
            }
            best = if maximising { best.max(child.upper) } else { best.min(child.lower) };
        }
        let failed = if maximising { Bounds::new(i64::MIN, best) } else { Bounds::new(best, i64::MAX) };
        let bounds = known.meet(proved.unwrap_or(failed));
        self.store(position, bounds);
        Ok(bounds)
    }

    fn store(&mut self, position: G::Position, bounds: Bounds) {
        const BATCH: usize = 1024;
        let stored = self.table.len();
        if stored % BATCH == BATCH - 1 && !self.lease.grow_to((stored + BATCH) * self.entry_bytes) {
            self.table.clear();
        }
        self.table.insert(position, bounds);
    }
}

pub(super) fn too_deep() -> Error {
    Error::too_large(format!("the game went past the limit of {MAX_DEPTH} moves"))
        .with_hint("a game has to end: see that every move brings it nearer to a position without moves")
}

impl<G: Game> Solver for GenericSolver<'_, G> {
    fn bounds(&mut self, moves: &[Move]) -> Result<Bounds> {
        Ok(self.known(&self.position(moves)?))
    }

    fn probe(&mut self, moves: &[Move], target: i64, budget: u64) -> Result<Bounds, Halt> {
        self.meter.allow(budget);
        self.search(self.position(moves)?, target, moves.len())
    }

    /// Steps out from zero until both sides are bounded. Each answer is a score that really occurs.
    fn next_target(&mut self, _moves: &[Move], bounds: Bounds) -> i64 {
        match (bounds.lower, bounds.upper) {
            (i64::MIN, i64::MAX) => 0,
            (i64::MIN, upper) => upper,
            (lower, i64::MAX) => lower + 1,
            _ => bounds.middle(),
        }
    }
}
