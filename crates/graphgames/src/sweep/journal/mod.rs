//! Journals, from which a run carries on. `docs/sweeps.md` describes the format.
//!
//! A sweep's journal covers a prefix of its cases. A table's holds single cells, in any order.

mod cells;
mod claim;
mod log;
mod reading;
mod record;
mod stored;

use std::path::Path;
use std::time::Duration;

pub(super) use cells::{CellJournal, CellKey};
pub(super) use claim::Claim;
pub(super) use reading::{Contents, Findings};

use self::log::Log;
use self::record::{FOUND, Progress, Record};
use super::Finding;
use super::ledger::Tally;
use super::part::{Part, Totals};
use crate::engine::Options;
use crate::error::{Error, Result};

/// Checkpoints come after a twentieth of the time so far, within these limits.
const CHECKPOINT_INTERVAL: (Duration, Duration) = (Duration::from_millis(50), Duration::from_secs(2));
/// Checkpoints are folded into one when they take this many bytes, and half of the file.
const SLACK_BYTES: u64 = 4 << 10;

/// The journal of a sweep, open for writing.
pub(super) struct Journal {
    log: Log,
    /// What the file holds, with `unsaved` not yet among its totals.
    tally: Tally,
    /// The totals since the last checkpoint, if any case has been added since.
    unsaved: Option<Totals>,
    next_checkpoint: Duration,
    slack: u64,
}

impl Journal {
    pub(super) fn open(path: &Path, claim: &Claim, options: &Options) -> Result<Self> {
        let (mut contents, mut slack) = (Contents::default(), 0);
        let log = Log::open(path, claim, options, |line| {
            let complete = contents.read(line)?;
            slack += if complete { line.len() as u64 } else { 0 };
            Ok(complete)
        })?;
        Ok(Self { log, tally: contents.tally, unsaved: None, next_checkpoint: CHECKPOINT_INTERVAL.0, slack })
    }

    /// What earlier runs did. It is theirs alone only until something is added.
    pub(super) fn recorded(&self) -> &Tally {
        &self.tally
    }

    /// Gives `each` what earlier runs found.
    pub(super) fn replay(&self, mut each: impl FnMut(Finding) -> Result<()>) -> Result<()> {
        let mut findings = Findings::new(self.log.length);
        while let Some(finding) = findings.next(|| self.log.file.try_clone())? {
            each(finding)?;
        }
        Ok(())
    }

    /// Refuses an input that has another number of `cases` than the journal's, or else other graphs.
    pub(super) fn other_input(&self, cases: Option<u64>) -> Error {
        let recorded = self.tally.cases;
        let way_out = "give the same graphs in the same order, or give --journal a new file";
        let (difference, hint) = match cases {
            None => (format!("the first {recorded} graphs are not those that it records"), way_out),
            Some(cases) if cases < recorded => {
                (format!("it covers {recorded} graphs, and only {cases} were given"), way_out)
            }
            Some(_) => (
                format!("its input ended after {recorded} graphs, and this one goes on"),
                "give --journal a new file; or, if that input was cut short, delete the journal's last line to carry on",
            ),
        };
        Error::usage(format!("this is the journal of another input: {difference}"))
            .with_hint(hint)
            .at(self.log.path.display())
    }

    /// Adds the next cases. They are safe after the next checkpoint.
    pub(super) fn add(&mut self, part: &Part) -> Result<()> {
        for finding in &part.findings {
            self.log.append(&Record::Found(Box::new(finding.into())))?;
        }
        if part.end > self.tally.cases {
            self.tally.advance(part.end, part.fingerprint, Totals::default());
            self.unsaved.get_or_insert_default().absorb(part.totals.clone());
        }
        Ok(())
    }

    pub(super) fn checkpoint_if_due(&mut self, elapsed: Duration) -> Result<()> {
        if elapsed < self.next_checkpoint || self.unsaved.is_none() {
            return Ok(());
        }
        self.next_checkpoint = elapsed + (elapsed / 20).clamp(CHECKPOINT_INTERVAL.0, CHECKPOINT_INTERVAL.1);
        self.checkpoint()?;
        if self.slack > SLACK_BYTES.max(self.log.length / 2) {
            let all = Record::Progress(Progress::new(&self.tally, &self.tally.totals));
            self.log.compact(|line| line.starts_with(FOUND), &all);
            self.slack = 0;
        }
        Ok(())
    }

    fn checkpoint(&mut self) -> Result<()> {
        let Some(unsaved) = self.unsaved.take() else { return Ok(()) };
        self.slack += self.log.append(&Record::Progress(Progress::new(&self.tally, &unsaved)))?;
        self.tally.totals.absorb(unsaved);
        self.log.sync()
    }

    pub(super) fn close(mut self, finished: bool) -> Result<()> {
        self.checkpoint()?;
        if finished && !self.tally.finished {
            self.log.append(&Record::End { cases: self.tally.cases })?;
            self.log.sync()?;
        }
        Ok(())
    }
}
