//! Dominated elements.
//!
//! If every live set that holds u also holds v, then v is as good a pick as u for either player, with
//! any bias and objective. Breaker's v leaves a subfamily of what her u leaves. After Maker's v, rename
//! u as v: he then lacks of each set no more than he would after u.
//!
//! The same renaming turns Breaker's zone against v into one against u, so a zone that stands for a
//! dominated pick of Maker's must include the dominator.

use super::{Family, Search, Technique};
use crate::graph::VertexSet;

/// What the sets say of each live element. It lasts until the next position is surveyed.
pub(super) struct Survey<const W: usize> {
    elements: [[Element<W>; 64]; W],
    /// The sum of the gains of all the sets.
    pub(super) total_gain: u64,
    /// Of elements that dominate each other, the least does not count as dominated.
    pub(super) dominated: VertexSet<W>,
    pub(super) dominators: VertexSet<W>,
}

#[derive(Clone, Copy)]
struct Element<const W: usize> {
    weight: u64,
    companions: VertexSet<W>,
}

impl<const W: usize> Survey<W> {
    pub(super) fn new() -> Self {
        let (none, element) = (VertexSet::EMPTY, Element { weight: 0, companions: VertexSet::EMPTY });
        Self { elements: [[element; 64]; W], total_gain: 0, dominated: none, dominators: none }
    }

    /// How much the potential grows if Maker takes `element`, which is in proportion to how much it falls
    /// if Breaker does.
    #[inline(always)]
    pub(super) fn weight(&self, element: usize) -> u64 {
        self.elements[element / 64 % W][element % 64].weight
    }

    /// The other elements that are in every set that holds `element`.
    #[inline(always)]
    pub(super) fn companions(&self, element: usize) -> VertexSet<W> {
        self.elements[element / 64 % W][element % 64].companions
    }
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    pub(super) fn take_survey(&mut self, family: &Family<W>) {
        let survey = &mut self.survey;
        for v in family.live {
            survey.elements[v / 64 % W][v % 64] = Element { weight: 0, companions: family.live.without(v) };
        }
        survey.total_gain = 0;
        for set in self.families.lacking(family) {
            let gain = self.potential.gain(set.len());
            survey.total_gain += gain;
            for v in set {
                let element = &mut survey.elements[v / 64 % W][v % 64];
                element.weight += gain;
                element.companions &= set;
            }
        }
        let (mut dominated, mut dominators) = (VertexSet::EMPTY, VertexSet::EMPTY);
        if self.switches.allow(Technique::Dominance) {
            for u in family.live {
                let companions = survey.companions(u);
                if companions.into_iter().any(|v| v < u || !survey.companions(v).contains(u)) {
                    self.switches.note(Technique::Dominance);
                    (dominated, dominators) = (dominated.with(u), dominators | companions);
                }
            }
        }
        (survey.dominated, survey.dominators) = (dominated, dominators - dominated);
    }
}

#[cfg(test)]
#[test]
fn skipping_dominated_elements_agrees_with_minimax() {
    super::tests::hold_against_minimax(&[Technique::Dominance]);
    super::tests::hold_against_minimax(&[Technique::Dominance, Technique::Zones]);
}
