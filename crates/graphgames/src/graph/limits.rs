//! How large a graph may be. Everything that builds one asks here before it allocates.

use std::cell::Cell;

use crate::error::{Error, Result};

/// The largest graphs that may be built.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) order: usize,
    /// Edges, repeats included, or the members of all the sets of a hypergraph.
    pub(crate) size: usize,
    /// What a message calls them.
    pub(crate) name: &'static str,
}

thread_local! {
    static IN_FORCE: Cell<Limits> = const { Cell::new(Limits::WIDEST) };
}

impl Limits {
    pub(crate) const WIDEST: Self = Self { order: 50_000_000, size: 100_000_000, name: "the limit" };

    pub(crate) fn in_force() -> Self {
        IN_FORCE.get()
    }

    /// Runs `build` with these limits on every graph that this thread builds meanwhile.
    pub(crate) fn apply_to<T>(self, build: impl FnOnce() -> T) -> T {
        struct Restore(Limits);
        impl Drop for Restore {
            fn drop(&mut self) {
                IN_FORCE.set(self.0);
            }
        }
        let _restore = Restore(IN_FORCE.replace(self));
        build()
    }

    #[inline]
    pub(crate) fn check(self, order: u128, size: u128) -> Result<()> {
        for (count, limit, what) in [(order, self.order, "vertices"), (size, self.size, "edges")] {
            if count > limit as u128 {
                return Err(self.refusal(count, limit, what));
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal(self, count: u128, limit: usize, what: &str) -> Error {
        Error::too_large(format!("a graph with {count} {what} is past {} of {limit}", self.name))
            .with_hint("use a smaller graph")
    }
}

/// Refuses a graph past the limits in force. Call it before anything of that size is allocated.
#[inline]
pub(crate) fn check_limits(order: u128, size: u128) -> Result<()> {
    Limits::in_force().check(order, size)
}
