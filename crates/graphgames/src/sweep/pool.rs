//! The workers.
//!
//! Each claims a slice of cases that should take about [`SLICE_TIME`], so that quick graphs cost no
//! traffic between threads and slow ones are claimed singly. A slow graph can still turn up in a long
//! slice, so a worker keeps its slice on a desk, which the caller's thread clears when it sees no change.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Shard;
use super::feed::{Chunk, Slot};
use super::part::{Part, Stop};
use super::question::{Answer, Question, Verdict};
use super::queue::{Cancelled, Queue, Slice, lock};
use crate::engine::{Context, Interrupt, Options};
use crate::error::{Error, Result};

const SLICE_TIME: Duration = Duration::from_millis(2);
/// The most work that is thrown away to begin the last graph again on all the threads.
const RESTART_WITHIN: Duration = Duration::from_secs(2);

/// One worker's slice: what is done, and how far it is to go. The case in hand is `part.end`.
#[repr(align(128))]
#[derive(Default)]
pub(super) struct Desk {
    papers: Mutex<Option<Papers>>,
    /// Stops the search that this worker is doing on one thread.
    pub(super) interrupt: Interrupt,
}

struct Papers {
    chunk: Arc<Chunk>,
    part: Part,
    end: u64,
    began: Instant,
    /// Whether the caller's thread has seen this slice before.
    seen: bool,
}

impl Desk {
    /// If the slice was here at the last look too, passes on its results and its cases not yet begun.
    fn relieve(&self, queue: &Queue) {
        let mut desk = lock(&self.papers);
        let Some(papers) = &mut *desk else { return };
        if !std::mem::replace(&mut papers.seen, true) {
            return;
        }
        let in_hand = papers.part.end;
        if !papers.part.is_empty() {
            queue.submit(std::mem::replace(&mut papers.part, Part::at(in_hand)));
        }
        if in_hand + 1 < papers.end {
            queue.give_back(Slice { chunk: papers.chunk.clone(), start: in_hand + 1, end: papers.end });
            papers.end = in_hand + 1;
        }
    }
}

/// What every worker is told.
pub(super) struct Job<'a> {
    pub(super) question: &'a Question<'a>,
    pub(super) queue: &'a Queue,
    pub(super) options: &'a Options,
    pub(super) share: Shard,
    pub(super) skip_invalid: bool,
    pub(super) fingerprinted: bool,
    /// The cases before this one are in the journal, so they are only fingerprinted.
    pub(super) resume_at: u64,
}

impl Job<'_> {
    pub(super) fn work(&self, desk: &Desk) -> Result<(), Cancelled> {
        let options = self.options.clone().interrupt(desk.interrupt.clone());
        let mut most = 1;
        loop {
            let (slice, lone) = self.queue.claim(most)?;
            let began = Instant::now();
            let part = Part::at(slice.start);
            *lock(&desk.papers) =
                Some(Papers { chunk: slice.chunk.clone(), part, end: slice.end, began, seen: false });
            let done = self.work_through(&slice, lone, desk, &options)?;
            let paced = SLICE_TIME.as_nanos() * u128::from(done) / began.elapsed().as_nanos().max(1);
            most = paced.clamp(1, u128::from(most.saturating_mul(4))) as u64;
        }
    }

    /// For the caller's thread, at each tick: shares out what waits behind a slow graph, and gives all
    /// the threads to a graph that is the only one left, if little is lost by beginning it again.
    pub(super) fn supervise(&self, desks: &[Desk]) {
        desks.iter().for_each(|desk| desk.relieve(self.queue));
        // Which line of best play is printed must not depend on how long the other graphs took.
        if desks.len() == 1 || matches!(self.question, Question::Solve { .. }) || !self.queue.is_drained() {
            return;
        }
        let limit = self.options.time_limit.map_or(RESTART_WITHIN, |limit| RESTART_WITHIN.min(limit / 20));
        let restartable = |it: &Papers| it.seen && it.part.end + 1 == it.end && it.began.elapsed() < limit;
        let mut busy =
            desks.iter().filter_map(|desk| lock(&desk.papers).as_ref().map(|it| (desk, restartable(it))));
        if let (Some((desk, true)), None) = (busy.next(), busy.next()) {
            desk.interrupt.trigger();
        }
    }

    /// Does a case on this thread, or on all if it is `lone` or is found to be the last.
    #[inline]
    fn judge(&self, slot: &Slot<'_>, lone: bool, own: &Options) -> Result<Verdict> {
        let mut context = if lone { self.whole_context() } else { Context::new(own, 1) };
        loop {
            let verdict = self.question.judge(slot, &context);
            let recalled = context.options.interrupt.is_triggered() && !self.options.interrupt.is_triggered();
            if !recalled || verdict.as_ref().is_ok_and(Verdict::is_whole) {
                return verdict;
            }
            context = self.whole_context();
        }
    }

    fn whole_context(&self) -> Context<'_> {
        Context::new(self.options, self.options.threads)
    }

    /// Returns how many cases it did.
    fn work_through(&self, slice: &Slice, lone: bool, desk: &Desk, own: &Options) -> Result<u64, Cancelled> {
        for index in slice.start.. {
            let slot = slice.chunk.slot(index);
            let due = index >= self.resume_at && self.share.owns(index);
            let verdict = due.then(|| {
                self.judge(&slot, lone, own).map_err(|error| if lone { error } else { skippable(error) })
            });
            let fingerprint = if self.fingerprinted { slot.fingerprint() } else { 0 };
            let cut = self.options.interrupt.is_triggered();

            let mut desk = lock(&desk.papers);
            let Some(Papers { part, end, .. }) = &mut *desk else { break };
            if cut && !part.is_empty() {
                self.queue.submit(std::mem::replace(part, Part::at(index)));
            }
            self.file(part, &slot, verdict, fingerprint);
            if cut {
                part.stop = Some(Stop::Cut);
            }
            if (part.stop.is_some() || part.end == *end)
                && let Some(papers) = desk.take()
            {
                self.queue.submit(papers.part);
                return if cut { Err(Cancelled) } else { Ok(index + 1 - slice.start) };
            }
        }
        Err(Cancelled)
    }

    #[inline]
    fn file(&self, part: &mut Part, slot: &Slot<'_>, verdict: Option<Result<Verdict>>, fingerprint: u64) {
        match verdict {
            None => {}
            Some(Ok(verdict)) => {
                if matches!(verdict.answer, Answer::Truth(false)) && self.question.stops_early() {
                    part.stop = Some(Stop::Found);
                }
                part.record(slot, verdict);
            }
            Some(Err(error)) if self.skip_invalid && error.concerns_one_graph() => {
                part.record(slot, Answer::Invalid.into());
            }
            Some(Err(error)) => return part.stop = Some(Stop::Failed(error)),
        }
        let sum = if slot.index < self.resume_at { &mut part.recalled } else { &mut part.fingerprint };
        *sum = sum.wrapping_add(fingerprint);
        part.end += 1;
    }
}

/// Adds the way past one bad graph among many.
fn skippable(error: Error) -> Error {
    const WAY_PAST: &str = "--skip-invalid counts such input and goes on";
    match error.hint() {
        _ if !error.concerns_one_graph() => error,
        Some(hint) if hint.contains("--skip-invalid") => error,
        Some(hint) => {
            let hint = format!("{hint}; {WAY_PAST}");
            error.with_hint(hint)
        }
        None => error.with_hint(WAY_PAST),
    }
}
