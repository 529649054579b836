//! The last stones, where each refutation that is found is tried on all the remaining moves at once.
//!
//! **Black's last stone.** Fix White's last turn. Every stone of Black's that falls short against it, and
//! does not block it, is refuted, and one pass over the board finds them all.
//!
//! **White's last but one**, with one stone a turn. Fix Black's last stone. A vertex is worth as much as
//! White's best stone for it, so two stones together gain no more than each would alone. A stone that
//! falls short even with the best gain of a second is refuted, unless it blocks Black's.

use super::field::Field;
use super::lanes::{Lane, Row};
use crate::engine::{Meter, Stopped};
use crate::graph::VertexSet;

const KILLER_BONUS: i64 = 2;

/// Moves that won lately, and are likely to win again.
#[derive(Clone, Copy, Default)]
pub(super) struct Killers {
    white_last: [usize; 2],
    black_last: usize,
    white_last_but_one: usize,
}

/// The two reaches, the free vertices, and the margin that Black needs.
pub(super) struct Ending<'e, L, const W: usize> {
    pub(super) field: &'e Field<L, W>,
    pub(super) black: &'e Row<L, W>,
    pub(super) white: &'e Row<L, W>,
    pub(super) free: VertexSet<W>,
    pub(super) target: i64,
}

impl<L: Lane, const W: usize> Ending<'_, L, W> {
    /// White's best last stone after Black's at `v`, if it keeps Black short.
    #[inline(always)]
    fn refutation(&self, v: usize) -> Option<usize> {
        let margins = self.field.margins(self.white, &self.field.extend(self.black, v));
        let enough = margins.at_least(L::narrow(1 - self.target)) & self.free.without(v);
        if enough.is_empty() { None } else { margins.best(enough) }
    }

    /// Black's last stones that White's last turn `answer` does not refute.
    #[inline(never)]
    pub(super) fn survivors(&self, answer: VertexSet<W>) -> VertexSet<W> {
        let mut white = *self.white;
        for w in answer {
            white = self.field.extend(&white, w);
        }
        self.field.margins(self.black, &white).at_least(L::narrow(self.target)) | answer
    }

    /// A winning last stone for Black, when White has one more to come.
    #[inline(always)]
    pub(super) fn black_last(
        &self,
        killers: &mut Killers,
        mut open: VertexSet<W>,
        expect_a_win: bool,
    ) -> Option<usize> {
        let mut answer = killers.white_last[0];
        if expect_a_win && open.contains(killers.black_last) {
            open = open.without(killers.black_last);
            let Some(refutation) = self.refutation(killers.black_last) else {
                return Some(killers.black_last);
            };
            answer = refutation;
        } else if !self.free.contains(answer) {
            answer = if self.free.contains(killers.white_last[1]) {
                killers.white_last[1]
            } else {
                self.free.first()?
            };
        }
        let mut worst = Row::filled(L::MAX);
        loop {
            let margins = self.field.margins(self.black, &self.field.extend(self.white, answer));
            open &= margins.at_least(L::narrow(self.target)).with(answer);
            if open.is_empty() {
                break;
            }
            worst = worst.zip(&margins, L::min);
            let v = worst.best(open)?;
            open = open.without(v);
            let Some(refutation) = self.refutation(v) else {
                killers.black_last = v;
                return Some(v);
            };
            if open.is_empty() {
                break;
            }
            answer = refutation;
        }
        if answer != killers.white_last[0] {
            killers.white_last = [answer, killers.white_last[0]];
        }
        None
    }

    /// Whether White wins with a stone in `open`, when each player has one more to come after it.
    #[inline(always)]
    pub(super) fn white_last_but_one(
        &self,
        killers: &mut Killers,
        mut open: VertexSet<W>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stopped> {
        let mut promise = self.field.margins(self.white, self.black);
        let killer = killers.white_last_but_one;
        promise.set(
            killer,
            L::narrow((promise.at(killer).into().saturating_add(KILLER_BONUS)).min(L::MAX.into())),
        );
        let mut tried = VertexSet::<W>::EMPTY;
        while let Some(u) = promise.best(open) {
            meter.tick()?;
            open = open.without(u);
            let (white, free) = (self.field.extend(self.white, u), self.free.without(u));
            let Some(v) =
                (Ending { white: &white, free, ..*self }).black_last(killers, free, !tried.is_empty())
            else {
                killers.white_last_but_one = u;
                return Ok(true);
            };
            if !tried.contains(v) {
                tried = tried.with(v);
                let black = self.field.extend(self.black, v);
                let margins = self.field.margins(self.white, &black);
                let best = margins.best(self.free.without(v)).map_or(L::MAX, |w| margins.at(w));
                let second_gain =
                    i128::from(best.into()) - i128::from(self.field.margin(self.white, &black).into());
                let least = (i128::from(1 - self.target) - second_gain).max(L::MIN.into().into());
                open &= margins.at_least(L::narrow(least as i64)).with(v);
            }
        }
        Ok(false)
    }
}
