//! The distance game and its relatives.

use super::Entry;

pub(super) fn entries() -> Vec<Entry> {
    Vec::new()
}
