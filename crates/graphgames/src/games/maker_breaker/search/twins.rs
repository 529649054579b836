//! Pairs that Breaker can answer at no cost. Both rules are for a Maker of bias 1, and for a Breaker with
//! no deadline, since each leaves her a pick to make later.
//!
//! Twins are two elements that lie in exactly the same sets. Those sets can be dropped: whenever Maker
//! takes one twin Breaker takes the other, and no other set is touched.
//!
//! A pendant is an element u of a set {u, v} that v dominates. If both biases are 1, there is no deadline
//! and Maker is to move, he may as well take v, which forces u. If he wins after that, he wins. If he does
//! not, Breaker wins by playing as though he had v, and answering either of the two with the other.

use super::{Clock, Family, Search, Side, Technique, Verdict};
use crate::engine::Stopped;
use crate::graph::VertexSet;

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    pub(super) fn drop_twins(
        &mut self,
        family: &Family<W>,
        clock: Clock,
    ) -> Result<Option<Verdict<W>>, Stopped> {
        let mut pairs = VertexSet::EMPTY;
        for u in self.survey.dominated {
            let twin = self.survey.companions(u).into_iter().find(|&v| self.survey.companions(v).contains(u));
            if let Some(v) = twin.filter(|&v| !pairs.contains(v)) {
                pairs = pairs.with(u).with(v);
            }
        }
        if pairs.is_empty() || !self.switches.allow(Technique::Twins) {
            return Ok(None);
        }
        self.switches.note(Technique::Twins);
        let rest = self.families.avoiding(family, pairs);
        let verdict = self.solve(&rest, clock, None)?;
        Ok(Some(if verdict.winner == Side::Breaker { verdict.with(pairs) } else { verdict }))
    }

    #[inline(always)]
    pub(super) fn force_pendant(
        &mut self,
        family: &Family<W>,
        clock: Clock,
    ) -> Result<Option<Verdict<W>>, Stopped> {
        let dominated = self.survey.dominated;
        let applies =
            self.terms.breaker_bias == 1 && clock.turns.is_none() && self.switches.allow(Technique::Pendants);
        if dominated.is_empty() || !applies {
            return Ok(None);
        }
        let pair = self.families.lacking(family).find(|set| set.meets(dominated) && set.len() == 2);
        let Some((pair, pendant)) = pair.and_then(|pair| Some((pair, (pair & dominated).first()?))) else {
            return Ok(None);
        };
        self.switches.note(Technique::Pendants);
        let mut rest = self.families.avoiding(family, VertexSet::single(pendant));
        for partner in pair.without(pendant) {
            rest = self.families.after_maker(&rest, partner, &self.switches);
        }
        Ok(Some(self.solve(&rest, clock, None)?.with(pair)))
    }
}

#[cfg(test)]
#[test]
fn twins_and_pendants_agree_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Dominance, Technique::Zones, Technique::Twins]);
    super::tests::hold_against_minimax(&[Technique::Dominance, Technique::Zones, Technique::Pendants]);
}
