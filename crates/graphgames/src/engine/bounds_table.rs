//! A table of what is known of each position's score, for games with many possible scores.

use bytemuck::{Pod, Zeroable};

use super::table::DATA_BITS;
use super::{Bounds, Context, Table};

const FIELD_BITS: u32 = DATA_BITS / 2;
/// Scores of smaller magnitude than this fit two to an entry.
const NARROW: i64 = 1 << (FIELD_BITS - 1);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Question<K> {
    position: K,
    target: i64,
}

/// Aligns a [`Question`], which has to be packed to be plain data for every `K`.
#[repr(C, align(8))]
struct Aligned<T>(T);

/// Keeps both bounds of a position in one entry. With huge weights they do not fit, and it keeps the
/// answer to each question instead.
pub(crate) struct BoundsTable<'a, K>(Layout<'a, K>);

enum Layout<'a, K> {
    Narrow(Table<'a, K>),
    Wide(Table<'a, Question<K>>),
}

impl<'a, K: Pod> BoundsTable<'a, K> {
    /// For scores in `-largest..=largest`.
    pub(crate) fn new(context: &Context<'a>, largest: i64) -> Self {
        Self(if largest < NARROW - 1 {
            Layout::Narrow(Table::new(context))
        } else {
            Layout::Wide(Table::new(context))
        })
    }

    /// What is known of the position that may bear on `target`.
    #[inline(always)]
    pub(crate) fn get(&mut self, position: &K, target: i64) -> Bounds {
        let known = match &mut self.0 {
            Layout::Narrow(table) => table.get(position, 0).map(|data| {
                Bounds::new(
                    (data >> FIELD_BITS) as i64 - NARROW,
                    (data & ((1 << FIELD_BITS) - 1)) as i64 - NARROW,
                )
            }),
            Layout::Wide(table) => {
                let question = Aligned(Question { position: *position, target });
                table.get(&question.0, 0).map(|reached| Bounds::from_answer(target, reached == 1))
            }
        };
        known.unwrap_or(Bounds::UNKNOWN)
    }

    /// Stores `bounds`, which decide `target` and took `work` nodes to find.
    #[inline(always)]
    pub(crate) fn put(&mut self, position: &K, target: i64, bounds: Bounds, work: u64) {
        match &mut self.0 {
            Layout::Narrow(table) => {
                let field = |score: i64| (score.clamp(-NARROW, NARROW - 1) + NARROW) as u64;
                table.put(position, 0, field(bounds.lower) << FIELD_BITS | field(bounds.upper), work);
            }
            Layout::Wide(table) => {
                let question = Aligned(Question { position: *position, target });
                table.put(&question.0, 0, u64::from(bounds.lower >= target), work);
            }
        }
    }

    /// A second handle, for another thread.
    pub(crate) fn share(&mut self, threads: usize) -> Self {
        Self(match &mut self.0 {
            Layout::Narrow(table) => Layout::Narrow(table.share(threads)),
            Layout::Wide(table) => Layout::Wide(table.share(threads)),
        })
    }
}
