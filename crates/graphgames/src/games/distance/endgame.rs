//! Every position on up to nine free vertices at once, with one bit for each set of them.
//!
//! The sets that are free when a given player moves all have sizes of one parity. So eight vertices
//! name a set, the ninth follows, and 256 bits hold an answer for each. One round works out from the
//! opponent's answers, at every end, the mover's. After `k` rounds they are right for the sets of up
//! to `k` vertices. This is plain backward induction: it prunes nothing and assumes nothing.

use crate::engine::accelerated;
use crate::graph::{Adjacency, VertexSet};

pub(super) const MOST_FREE: usize = 9;

/// One bit for each set. Bit `i` of a set's number says whether it has vertex `i`.
type Family = [u64; 4];

const HAVING_IN_WORD: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];
/// The numbers below 64 with an odd count of ones.
const ODD_IN_WORD: u64 = 0x6996_9669_9669_6996;

/// The sets that have `v`, among those of odd size if `odd` and of even size if not.
#[inline(always)]
fn having(v: usize, odd: bool) -> Family {
    let odd_word = if odd { !ODD_IN_WORD } else { ODD_IN_WORD };
    match v {
        0..6 => [HAVING_IN_WORD[v]; 4],
        6 => [0, !0, 0, !0],
        7 => [0, 0, !0, !0],
        _ => [odd_word, !odd_word, !odd_word, odd_word],
    }
}

/// The sets that have `v` and without it are not in `family`.
#[inline(always)]
fn escaping(v: usize, family: Family, odd: bool) -> Family {
    let with_v = match v {
        0..6 => family.map(
            #[inline(always)]
            |word| word << (1 << v),
        ),
        6 => [family[0], family[0], family[2], family[2]],
        7 => [family[0], family[1], family[0], family[1]],
        _ => family,
    };
    zip(having(v, odd), with_v, |has, reply| has & !reply)
}

#[inline(always)]
fn zip(a: Family, b: Family, operation: impl Fn(u64, u64) -> u64) -> Family {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

/// The unions of some of nine families, looked up three at a time.
struct Unions([[Family; 8]; 3]);

impl Unions {
    #[inline(always)]
    fn of(family: impl Fn(usize) -> Family) -> Self {
        let or = |a, b| zip(a, b, |a, b| a | b);
        let third = |a, b, c| [[0; 4], a, b, or(a, b), c, or(a, c), or(b, c), or(or(a, b), c)];
        Self([
            third(family(0), family(1), family(2)),
            third(family(3), family(4), family(5)),
            third(family(6), family(7), family(8)),
        ])
    }

    #[inline(always)]
    fn over(&self, set: u16) -> Family {
        let third = |i: usize| self.0[i][usize::from(set) >> (3 * i) & 7];
        zip(zip(third(0), third(1), |a, b| a | b), third(2), |a, b| a | b)
    }
}

/// The steps that win for the mover, when the free vertices are `0..count` with these neighbours,
/// and the mover wins at the ends `good`.
pub(super) fn winning_steps(rows: &[u16; MOST_FREE], count: usize, good: u16) -> u16 {
    accelerated(
        #[inline(always)]
        || {
            // By the parity of the free set: where the player to move is stuck at `v`, and wins by it.
            let mut stuck = [[[0; 4]; MOST_FREE]; 2];
            for (odd, stuck) in [false, true].into_iter().zip(&mut stuck) {
                let has_step = Unions::of(
                    #[inline(always)]
                    |v| having(v, odd),
                );
                let good = if odd == (count % 2 == 1) { good } else { !good };
                for v in 0..MOST_FREE {
                    let wins = u64::from(good >> v & 1).wrapping_neg();
                    stuck[v] = zip([wins; 4], has_step.over(rows[v]), |wins, has_step| wins & !has_step);
                }
            }
            let mut wins = stuck[0];
            for size in 1..count {
                let odd = size % 2 == 1;
                let steps = Unions::of(
                    #[inline(always)]
                    |v| escaping(v, wins[v], odd),
                );
                for v in 0..MOST_FREE {
                    wins[v] = zip(stuck[size % 2][v], steps.over(rows[v]), |stuck, steps| stuck | steps);
                }
            }
            let mut steps = 0;
            for (v, wins) in wins.iter().enumerate().take(count) {
                let rest = (((1 << count) - 1) ^ (1 << v)) & 255;
                steps |= u16::from(wins[rest / 64] >> (rest % 64) & 1 == 0) << v;
            }
            steps
        },
    )
}

/// Whether the player to move from `end` has a winning step, if they win at the ends `good`.
pub(super) fn mover_wins<const W: usize>(
    adjacency: &Adjacency<W>,
    end: usize,
    free: VertexSet<W>,
    good: VertexSet<W>,
) -> bool {
    let (mut vertices, mut rows, mut count) = ([0; MOST_FREE], [0; MOST_FREE], 0);
    for v in free {
        vertices[count] = v;
        count += 1;
    }
    let renumbered = |set: VertexSet<W>| {
        vertices.iter().rev().fold(0, |bits, &v| bits << 1 | u16::from(set.contains(v))) & ((1 << count) - 1)
    };
    for (row, &v) in rows.iter_mut().zip(&vertices[..count]) {
        *row = renumbered(adjacency.neighbors(v));
    }
    winning_steps(&rows, count, renumbered(good)) & renumbered(adjacency.neighbors(end)) != 0
}
