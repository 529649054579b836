//! Filling a table's cells, in whatever order the workers come to them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use super::{Cell, TableReport};
use crate::engine::{Options, Outcome, Wanted};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::language::Env;
use crate::sweep::feed::{Slot, fingerprint};
use crate::sweep::journal::{CellJournal, CellKey, Claim};
use crate::sweep::ledger::Tally;
use crate::sweep::question::Subject;
use crate::sweep::queue::lock;

/// A table is held in memory to be laid out.
const MOST_CELLS: usize = 1 << 18;

#[derive(Default)]
pub(in crate::sweep) struct Cells {
    /// What earlier runs found.
    known: HashMap<CellKey, Cell>,
    journal: Option<Mutex<CellJournal>>,
    filled: Mutex<Vec<Cell>>,
}

impl Cells {
    pub(in crate::sweep) fn open(journal: Option<&Path>, claim: &Claim, options: &Options) -> Result<Self> {
        let Some(path) = journal else { return Ok(Self::default()) };
        let (journal, known) = CellJournal::open(path, claim, options)?;
        Ok(Self { known, journal: Some(Mutex::new(journal)), filled: Mutex::default() })
    }

    /// Works out one cell, unless an earlier run decided it.
    pub(in crate::sweep) fn fill(
        &self,
        subject: &Subject,
        slot: &Slot<'_>,
        graph: &Graph,
        env: &Env<'_>,
    ) -> Result<Outcome> {
        let game = subject.spelled(env.bindings);
        let key = self
            .journal
            .as_ref()
            .map(|_| (game.clone(), slot.name(), format!("{:016x}", fingerprint(graph))));
        let earlier = key.as_ref().and_then(|key| self.known.get(key));
        let decided = earlier.filter(|earlier| earlier.outcome.value.is_some());
        let (outcome, columns, nodes, elapsed) = if let Some(cell) = decided {
            (cell.outcome.clone(), cell.columns.clone(), cell.nodes, cell.elapsed)
        } else {
            let began = Instant::now();
            let (mut outcome, columns) = subject.solve(env, Wanted::default())?;
            if let Some(earlier) = earlier.filter(|_| outcome.value.is_none()) {
                outcome = narrowed(outcome, &earlier.outcome);
            }
            (outcome, columns, env.context.nodes(), began.elapsed())
        };
        let cell = Cell {
            index: slot.index,
            family: slot.family(),
            graph: slot.name(),
            order: graph.order(),
            size: graph.size(),
            bindings: slot.named_bindings(),
            game,
            outcome: outcome.clone(),
            columns,
            nodes,
            elapsed,
        };
        if let (Some(journal), Some((.., fingerprint)), None) = (&self.journal, key, decided) {
            lock(journal).add(fingerprint, &cell)?;
        }
        let mut filled = lock(&self.filled);
        if filled.len() == MOST_CELLS {
            return Err(Error::usage(format!("a table has at most {MOST_CELLS} cells"))
                .with_hint("use `solve --json` or `count`, which stream"));
        }
        filled.push(cell);
        Ok(outcome)
    }

    pub(in crate::sweep) fn close(self, claim: &Claim, tally: &Tally) -> Result<TableReport> {
        let table = TableReport::new(claim, tally, std::mem::take(&mut lock(&self.filled)));
        if let Some(Ok(journal)) = self.journal.map(Mutex::into_inner) {
            journal.close(tally, &table.cells)?;
        }
        Ok(table)
    }
}

/// What two undecided searches of one position have proved between them.
fn narrowed(outcome: Outcome, earlier: &Outcome) -> Outcome {
    let lower = outcome.lower.into_iter().chain(earlier.lower.clone()).max();
    let upper = outcome.upper.into_iter().chain(earlier.upper.clone()).min();
    let value = lower.clone().filter(|_| lower == upper);
    Outcome { value, lower, upper, ..outcome }
}
