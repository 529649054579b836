//! Graph families, operations and enumerations.

use super::Entry;

pub(super) fn entries() -> Vec<Entry> {
    Vec::new()
}
