//! The occupation game and the Voronoi game.

use super::Entry;

pub(super) fn entries() -> Vec<Entry> {
    Vec::new()
}
