//! Whose pick it is, and how long the player in a hurry has left.

use super::super::{MakerBreaker, Objective, Side};
use crate::engine::MAX_BOARD;

/// What stays the same throughout a search. A bias is cut to the size of the board, which it fills anyway.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub(super) maker_bias: usize,
    pub(super) breaker_bias: usize,
    /// Who loses when a deadline passes.
    hurried: Option<Side>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) side: Side,
    /// The picks left in this turn, at least 1.
    pub(super) left: usize,
    /// The deadline: how many turns the hurried player may yet finish, one in progress included.
    pub(super) turns: Option<u16>,
}

impl Terms {
    pub(super) fn new(game: &MakerBreaker) -> Self {
        let most = game.board.size().max(1);
        let hurried = match game.objective {
            Objective::Winner => None,
            Objective::Turns(side) => Some(side),
        };
        Self { maker_bias: game.maker_bias.min(most), breaker_bias: game.breaker_bias.min(most), hurried }
    }

    #[inline(always)]
    pub(super) fn bias(self, side: Side) -> usize {
        if side == Side::Maker { self.maker_bias } else { self.breaker_bias }
    }

    /// The clock after `picks` picks of `game`, if the hurried player must win in `turns` turns in all.
    pub(super) fn clock(self, game: &MakerBreaker, picks: usize, turns: Option<usize>) -> Clock {
        let (side, left) = game.mover(picks);
        let turns = self.hurried.zip(turns).and_then(|(hurried, turns)| {
            let in_progress = side == hurried && left < game.bias(side);
            let remaining =
                (turns + usize::from(in_progress)).saturating_sub(game.turns_begun(hurried, picks));
            // A deadline that falls after the board is full is none.
            let binds =
                remaining.saturating_sub(1) * (self.maker_bias + self.breaker_bias) < game.board.size();
            binds.then_some(remaining as u16)
        });
        Clock { side, left: left.min(self.bias(side)), turns }
    }

    #[inline(always)]
    pub(super) fn after_pick(self, clock: Clock) -> Clock {
        if clock.left > 1 {
            return Clock { left: clock.left - 1, ..clock };
        }
        let spent = u16::from(self.hurried == Some(clock.side));
        let side = clock.side.other();
        Clock { side, left: self.bias(side), turns: clock.turns.map(|turns| turns.saturating_sub(spent)) }
    }

    #[inline(always)]
    pub(super) fn hurries(self, side: Side, clock: Clock) -> bool {
        clock.turns.is_some() && self.hurried == Some(side)
    }

    /// How many more picks `side` may make, if it has a deadline.
    #[inline(always)]
    pub(super) fn allowance(self, side: Side, clock: Clock) -> Option<usize> {
        let turns = clock.turns.filter(|_| self.hurried == Some(side))?;
        let made = if clock.side == side { self.bias(side) - clock.left } else { 0 };
        Some((usize::from(turns) * self.bias(side)).saturating_sub(made))
    }

    /// A different number for each clock. Deadlines that bind keep it below `8 * MAX_BOARD`.
    #[inline(always)]
    pub(super) fn tag(self, clock: Clock) -> u16 {
        let phase = clock.left - 1 + if clock.side == Side::Maker { 0 } else { self.maker_bias };
        let rounds = clock.turns.map_or(0, |turns| usize::from(turns) + 1);
        let tag = rounds * (self.maker_bias + self.breaker_bias) + phase;
        debug_assert!(tag < 8 * MAX_BOARD);
        tag as u16
    }
}
