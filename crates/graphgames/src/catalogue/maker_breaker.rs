//! The Maker-Breaker games.

use super::Entry;

pub(super) fn entries() -> Vec<Entry> {
    Vec::new()
}
