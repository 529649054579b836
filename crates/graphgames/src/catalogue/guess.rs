//! The guessing game.

use super::Entry;

pub(super) fn entries() -> Vec<Entry> {
    Vec::new()
}
