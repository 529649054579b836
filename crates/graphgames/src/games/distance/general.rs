//! The search of any position, until what the path can still reach has no odd cycle.

use super::board::Board;
use super::endgame;
use super::region::Region;
use super::symmetry::Key;
use super::worker::{Searcher, tuned};
use crate::engine::{Siblings, Stopped, find_child, hash_key};
use crate::graph::{Adjacency, VertexSet};

/// What stays the same throughout one search.
pub(super) struct Question<'b, const W: usize> {
    pub(super) board: &'b Board<W>,
    pub(super) adjacency: &'b Adjacency<W>,
    /// The ends at which each player wins, or `None` if whoever moves last does.
    pub(super) wins_at: Option<[VertexSet<W>; 2]>,
    /// Whether the average degree is above four, and the graph is more than an endgame.
    pub(super) dense: bool,
}

/// The position after a step.
#[derive(Clone, Copy)]
pub(super) struct Step<const W: usize> {
    end: usize,
    /// The free vertices that the path can still reach. No others can bear on the result.
    free: VertexSet<W>,
    /// If those and the end are bipartite, the ones that fall to the player who moves next.
    movers: Option<VertexSet<W>>,
    key: [VertexSet<W>; 2],
    tag: u16,
}

impl<const W: usize> Question<'_, W> {
    /// Whether it is quicker to solve every position on `free` than to search one.
    #[inline(always)]
    fn is_endgame(&self, free: VertexSet<W>) -> bool {
        self.dense && free.len() <= endgame::MOST_FREE && self.wins_at.is_some()
    }

    /// The position at `end` with `mover` to move, or else whether they win it, if that is plain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn look(&self, mover: usize, end: usize, free: VertexSet<W>) -> Result<Step<W>, bool> {
        let mut frontier = self.adjacency.neighbors(end) & free;
        if frontier.is_empty() {
            return Err(self.wins_at.is_some_and(|wins_at| wins_at[mover].contains(end)));
        }
        // The vertices at an even number of steps from the frontier, and the rest.
        let (mut same, mut other) = (VertexSet::EMPTY, VertexSet::EMPTY);
        let (mut unseen, mut odd_cycle) = (free - frontier, false);
        while !frontier.is_empty() && !(odd_cycle && unseen.is_empty()) {
            let next = self.adjacency.spread(frontier);
            odd_cycle |= next.meets(frontier);
            (same, other) = (other | frontier, same);
            frontier = next & unseen;
            unseen -= frontier;
        }
        let free = free - unseen;
        let Some(wins_at) = self.wins_at else {
            return Ok(self.step(mover, end, free, None));
        };
        let good = wins_at[mover] & free;
        if good.is_empty() || good == free {
            return Err(good == free);
        }
        let movers =
            (!odd_cycle).then(|| if same.meets(self.adjacency.neighbors(end)) { same } else { other });
        Ok(self.step(mover, end, free, movers))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&self, mover: usize, end: usize, free: VertexSet<W>, movers: Option<VertexSet<W>>) -> Step<W> {
        let Key { sets: [image], tag } = if movers.is_none() && !self.is_endgame(free) {
            self.board.key(0, end, [free])
        } else {
            Key { sets: [free], tag: end as u16 }
        };
        // The automorphisms fix the source, and so keep the ends at which a player wins.
        let good = self.wins_at.map_or(VertexSet::EMPTY, |wins_at| wins_at[mover] & image);
        Step { end, free, movers, key: [image, good], tag }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn region(&self, mover: usize, step: &Step<W>) -> Option<Region<W>> {
        let (movers, good) = (step.movers?, self.wins_at?[mover]);
        let waiters = step.free - movers;
        Some(Region {
            side: mover,
            end: step.end,
            free: [waiters, movers],
            traps: [waiters & good, movers - good],
        })
    }
}

impl<const W: usize> Searcher<'_, W> {
    /// Whether `mover` wins from `end`.
    pub(super) fn wins_from(
        &mut self,
        question: &Question<'_, W>,
        mover: usize,
        end: usize,
        free: VertexSet<W>,
    ) -> Result<bool, Stopped> {
        match question.look(mover, end, free) {
            Ok(position) => self.wins_position(question, mover, &position),
            Err(wins) => Ok(wins),
        }
    }

    fn wins_position(
        &mut self,
        question: &Question<'_, W>,
        mover: usize,
        position: &Step<W>,
    ) -> Result<bool, Stopped> {
        if let Some(wins_at) = question.wins_at.filter(|_| question.is_endgame(position.free)) {
            self.meter.tick()?;
            return Ok(endgame::mover_wins(question.adjacency, position.end, position.free, wins_at[mover]));
        }
        if let Some(region) = question.region(mover, position) {
            return self.wins_region(question.board, region);
        }
        tuned::<W, _>(
            #[inline(always)]
            || {
                if let Some(known) = self.positions.get(&position.key, position.tag) {
                    return Ok(known == 1);
                }
                self.meter.tick()?;
                let (before, base) = (self.meter.nodes(), self.steps.len());
                let wins = self.try_positions(question, mover & 1, position);
                self.steps.truncate(base);
                self.positions.put(&position.key, position.tag, wins?.into(), self.meter.nodes() - before);
                wins
            },
        )
    }

    /// In a dense graph the game is a race to use up each other's ends, so steps to the mover's own
    /// are not even looked at until the others have failed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_positions(
        &mut self,
        question: &Question<'_, W>,
        mover: usize,
        position: &Step<W>,
    ) -> Result<bool, Stopped> {
        let steps = question.adjacency.neighbors(position.end) & position.free;
        let wasteful = question
            .wins_at
            .filter(|_| question.dense)
            .map_or(VertexSet::EMPTY, |wins_at| steps & wins_at[mover]);
        for steps in [steps - wasteful, wasteful] {
            if !steps.is_empty() && self.try_some(question, mover, position, steps)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_some(
        &mut self,
        question: &Question<'_, W>,
        mover: usize,
        position: &Step<W>,
        steps: VertexSet<W>,
    ) -> Result<bool, Stopped> {
        let (base, &Step { end, free, .. }) = (self.steps.len(), position);
        for step in steps {
            let next = match question.look(1 - mover, step, free.without(step)) {
                Err(false) => return Ok(true),
                Err(true) => continue,
                Ok(next) => next,
            };
            let reply = match question.region(1 - mover, &next) {
                _ if question.is_endgame(next.free) => None,
                Some(mut region) => self.reduce(question.board, &mut region, false)?,

                None => self.positions.get(&next.key, next.tag).map(|known| known == 1),
            };
            match reply {
                Some(false) => return Ok(true),
                Some(true) => continue,
                None => {}
            }
            let exits = (question.adjacency.neighbors(step) & next.free).len() as i64;
            self.steps.push(((exits << 33) - self.history.of(mover, end, step), next));
        }
        self.steps[base..].sort_unstable_by_key(|&(rank, next)| (rank, next.end));
        let count = self.steps.len() - base;
        let hash = |this: &Self, i: usize| hash_key(&this.steps[base + i].1.key, this.steps[base + i].1.tag);
        let siblings = self.sharing(free.len(), Siblings::EldestFirst);
        let found = find_child(
            self,
            count,
            siblings,
            hash,
            #[inline(always)]
            |this, i| {
                let next = this.steps[base + i].1;
                Ok(!this.wins_position(question, 1 - mover, &next)?)
            },
        )?;
        let Some(best) = found else { return Ok(false) };
        for i in (0..=best).filter(|_| count > 1) {
            self.history.add(mover, end, self.steps[base + i].1.end, if i == best { 1 } else { -1 });
        }
        Ok(true)
    }
}
