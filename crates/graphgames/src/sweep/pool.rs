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
use crate::engine::{Context, Options};
use crate::error::Result;

const SLICE_TIME: Duration = Duration::from_millis(2);

/// One worker's slice: what is done, and how far it is to go. The case in hand is `part.end`.
#[repr(align(128))]
pub(super) struct Desk(Mutex<Option<Papers>>);

struct Papers {
    chunk: Arc<Chunk>,
    part: Part,
    end: u64,
    /// Whether the caller's thread has seen this slice before.
    seen: bool,
}

impl Desk {
    pub(super) fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// If the slice was here at the last look too, passes on its results and its cases not yet begun.
    pub(super) fn relieve(&self, queue: &Queue) {
        let mut desk = lock(&self.0);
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
        let mut most = 1;
        loop {
            let (slice, lone) = self.queue.claim(most)?;
            let began = Instant::now();
            let done = self.work_through(&slice, if lone { self.options.threads } else { 1 }, desk)?;
            let paced = SLICE_TIME.as_nanos() * u128::from(done) / began.elapsed().as_nanos().max(1);
            most = paced.clamp(1, u128::from(most.saturating_mul(4))) as u64;
        }
    }

    /// Returns how many cases it did.
    fn work_through(&self, slice: &Slice, threads: usize, desk: &Desk) -> Result<u64, Cancelled> {
        let papers =
            Papers { chunk: slice.chunk.clone(), part: Part::at(slice.start), end: slice.end, seen: false };
        *lock(&desk.0) = Some(papers);
        for index in slice.start.. {
            let slot = slice.chunk.slot(index);
            let due = index >= self.resume_at && self.share.owns(index);
            let verdict = due.then(|| self.question.judge(&slot, &Context::new(self.options, threads)));
            let fingerprint = if self.fingerprinted { slot.fingerprint() } else { 0 };
            let cut = self.options.interrupt.is_triggered();

            let mut desk = lock(&desk.0);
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
