//! Null-window search over the rules.

use rustc_hash::FxHashMap;

use super::rules::{BLACK, Position, Voronoi};
use crate::engine::{Bounds, Game, Halt, Meter, Move, Solver};
use crate::error::Result;

pub(super) struct Search<'a> {
    pub(super) game: &'a Voronoi,
    pub(super) meter: Meter<'a>,
    pub(super) known: FxHashMap<(Position, i64), bool>,
}

impl Search<'_> {
    fn reaches(&mut self, position: Position, target: i64) -> Result<bool, Halt> {
        let question = (position, target);
        if let Some(&answer) = self.known.get(&question) {
            return Ok(answer);
        }
        self.meter.tick()?;
        let legal = self.game.moves(&question.0)?;
        if legal.is_empty() {
            return Ok(self.game.score(&question.0)? >= target);
        }
        let wanted = self.game.turn(&question.0)? == BLACK;
        let mut answer = !wanted;
        for pick in legal {
            let mut next = question.0.clone();
            self.game.play(&mut next, pick)?;
            if self.reaches(next, target)? == wanted {
                answer = wanted;
                break;
            }
        }
        self.known.insert(question, answer);
        Ok(answer)
    }
}

impl Solver for Search<'_> {
    fn bounds(&mut self, _moves: &[Move]) -> Result<Bounds> {
        Ok(Bounds::new(-self.game.graph.total_weight(), self.game.graph.total_weight()))
    }

    fn probe(&mut self, moves: &[Move], target: i64, budget: u64) -> Result<Bounds, Halt> {
        let mut position = self.game.start()?;
        for &pick in moves {
            self.game.play(&mut position, pick)?;
        }
        self.meter.allow(budget);
        Ok(Bounds::from_answer(target, self.reaches(position, target)?))
    }
}
