//! Which target to try next. It bears on speed, and on the bounds that a stopped search can report.
//!
//! Most of the effort goes to one end of the interval, where an answer is likely to settle the value.
//! A small share goes to the middle and to the other end, where cheap bounds are to be had.

use crate::engine::Bounds;

const FIRST_BUDGET: u64 = 48;
/// The main target's budget, in multiples of another's.
const MAIN_SHARE: u64 = 64;

/// Targets in turn, with budgets that grow from round to round.
#[derive(Default)]
pub(super) struct Schedule {
    failures: u32,
}

impl Schedule {
    /// A target within `bounds`, and the nodes to spend on it. The main target is the highest if `aim_high`.
    pub(super) fn next(&self, bounds: Bounds, aim_high: bool) -> (i64, u64) {
        let (main, other) =
            if aim_high { (bounds.upper, bounds.lower + 1) } else { (bounds.lower + 1, bounds.upper) };
        let budget = FIRST_BUDGET.saturating_mul(4u64.saturating_pow(self.failures / 3));
        match self.failures % 3 {
            0 => (bounds.middle(), budget),
            1 => (other, budget),
            _ => (main, budget.saturating_mul(MAIN_SHARE)),
        }
    }

    /// Notes that the budget did not suffice.
    pub(super) fn advance(&mut self) {
        self.failures += 1;
    }
}
