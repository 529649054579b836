//! The picks of one turn as a set.
//!
//! The position after a turn does not depend on the order of its picks. So a pick that loses as the
//! first of a turn, whatever follows, also loses as a later one, and each set of picks is tried in one
//! order only. What is skipped is known to lose, so the verdict is that of the position itself and may
//! be stored. This holds for every bias and objective.

use super::{Clock, MustPlay, Search, Technique};

/// What the next pick may take as known, if it belongs to the same turn.
#[inline(always)]
pub(super) fn ruled_out<const W: usize>(
    must: &MustPlay<W>,
    earlier: Option<&MustPlay<W>>,
    clock: Clock,
) -> Option<MustPlay<W>> {
    if clock.left == 1 {
        return None;
    }
    Some(earlier.map_or(*must, |earlier| MustPlay {
        open: must.open & earlier.open,
        zone: must.zone | earlier.zone,
        ..*must
    }))
}

impl<const W: usize> Search<'_, W> {
    /// `earlier`, if it rules anything out.
    #[inline(always)]
    pub(super) fn same_turn<'m>(&self, earlier: Option<&'m MustPlay<W>>) -> Option<&'m MustPlay<W>> {
        let known =
            earlier.filter(|earlier| !earlier.zone.is_empty() && self.switches.allow(Technique::Turns));
        known.inspect(|_| self.switches.note(Technique::Turns))
    }
}

#[cfg(test)]
#[test]
fn unordered_picks_agree_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Turns]);
    super::tests::hold_against_minimax(&[
        Technique::Zones,
        Technique::Dominance,
        Technique::Threats,
        Technique::Turns,
    ]);
}
