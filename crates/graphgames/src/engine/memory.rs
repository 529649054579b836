//! One memory budget for all the tables of a run.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

/// The bytes that tables may still take.
#[derive(Debug)]
pub(crate) struct Budget {
    total: usize,
    free: AtomicUsize,
}

impl Budget {
    pub(crate) fn for_tables(bytes: usize) -> Arc<Self> {
        Arc::new(Self { total: bytes, free: AtomicUsize::new(bytes) })
    }

    /// What is left of a cap on the process after a reserve for code, stacks and buffers.
    pub(crate) fn for_process(cap: u64) -> Arc<Self> {
        let tables = cap.saturating_sub((16 << 20) + cap / 16);
        Self::for_tables(usize::try_from(tables).unwrap_or(usize::MAX / 2))
    }

    pub(crate) fn total(&self) -> usize {
        self.total
    }
}

/// A share of the budget, which goes back when it is dropped.
#[derive(Debug)]
pub(crate) struct Lease<'a> {
    budget: &'a Budget,
    held: usize,
}

impl<'a> Lease<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, held: 0 }
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Raises the share to `bytes` in all, if the budget allows.
    pub(crate) fn grow_to(&mut self, bytes: usize) -> bool {
        let more = bytes.saturating_sub(self.held);
        let take = |free: usize| free.checked_sub(more);
        let granted = self.budget.free.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok();
        self.held += if granted { more } else { 0 };
        granted
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        if self.held > 0 {
            self.budget.free.fetch_add(self.held, Ordering::Relaxed);
        }
    }
}

/// The smaller of 4 GiB and half of what the machine and this process's control groups allow.
pub(super) fn default_cap() -> u64 {
    static CAP: OnceLock<u64> = OnceLock::new();
    *CAP.get_or_init(|| machine().into_iter().chain(control_groups()).fold(8 << 30, u64::min) / 2)
}

/// The machine's memory, where the system reports it as Linux does.
fn machine() -> Option<u64> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kilobytes = report.strip_prefix("MemTotal:")?.split_whitespace().next()?;
    kilobytes.parse::<u64>().ok()?.checked_mul(1024)
}

/// The limits of this process's control group and of those above it, in either version's layout.
fn control_groups() -> Vec<u64> {
    let membership = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut limits = Vec::new();
    for line in membership.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for folder in std::path::Path::new(group).ancestors() {
            let limit = std::fs::read_to_string(format!("{root}{}/{file}", folder.display()));
            limits.extend(limit.ok().and_then(|limit| limit.trim().parse::<u64>().ok()));
        }
    }
    limits
}
