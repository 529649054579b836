//! Threats and forced replies.
//!
//! A threat is a set that Maker can fill in his next turn, and Breaker must meet every one in this
//! turn of hers. With one pick left it must be in all of them. With more, she loses to more disjoint
//! threats than she has picks, and otherwise may as well begin in the smallest.
//!
//! A Maker of bias 1 wins by an element that makes more threats than Breaker's bias, which it does if it
//! lies in that many sets of two. All this holds for every objective: Breaker's deadline only helps
//! Maker, and under his own no set is kept that he lacks the time to fill.

use super::{Clock, Family, MustPlay, Search, Side, Technique, Verdict};
use crate::graph::VertexSet;

impl<const W: usize> Search<'_, W> {
    /// Narrows Breaker's picks to those that meet the threats, or finds that Maker wins by threats.
    #[inline(always)]
    pub(super) fn meet_threats(
        &self,
        family: &Family<W>,
        clock: Clock,
        smallest: VertexSet<W>,
        must: &mut MustPlay<W>,
    ) -> Option<Verdict<W>> {
        if !self.switches.allow(Technique::Threats) {
            return None;
        }
        let reach = self.terms.maker_bias;
        if clock.side == Side::Maker {
            return if reach == 1 && smallest.len() == 2 { self.fork_of_pairs(family) } else { None };
        }
        if smallest.len() > reach {
            return None;
        }
        self.switches.note(Technique::Threats);
        (must.urgent, must.zone) = (smallest, smallest);
        let (mut disjoint, mut covered) = (1, smallest);
        if clock.left == 1 {
            must.open = smallest;
        }
        for threat in self.families.lacking(family) {
            if threat.len() > reach {
                continue;
            }
            if !threat.meets(covered) {
                (disjoint, covered) = (disjoint + 1, covered | threat);
                if disjoint > clock.left {
                    return Some(Verdict::maker(covered));
                }
            } else if clock.left == 1 && !must.open.is_subset(threat) {
                (must.open, must.zone) = (must.open & threat, must.zone | threat);
            }
        }
        must.open.is_empty().then_some(Verdict::maker(must.zone))
    }

    #[inline(always)]
    fn fork_of_pairs(&self, family: &Family<W>) -> Option<Verdict<W>> {
        let (mut once, mut twice) = (VertexSet::EMPTY, VertexSet::EMPTY);
        for set in self.families.lacking(family) {
            let pair = if set.len() == 2 { set } else { VertexSet::EMPTY };
            twice |= once & pair;
            once |= pair;
        }
        for centre in twice {
            let mut star = VertexSet::EMPTY;
            for set in self.families.lacking(family) {
                if set.contains(centre) && set.len() == 2 {
                    star |= set;
                    if star.len() > self.terms.breaker_bias + 1 {
                        return Some(Verdict::maker(star));
                    }
                }
            }
        }
        None
    }
}

#[cfg(test)]
#[test]
fn threats_agree_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Threats]);
    super::tests::hold_against_minimax(&[Technique::Zones, Technique::Threats]);
}
