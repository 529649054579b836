//! The walk that writes one player's strategy, in the order in which the checker reads it.

use std::fmt::Write as _;
use std::io::Write;

use super::symmetries::Stated;
use super::{Goal, Pool, Task};
use crate::engine::{Bounds, BoundsTable, Halt, Meter, Move, Player, winning_move};
use crate::error::Error;
use crate::graph::VertexSet;

/// The nodes that the solver may spend on a move before the next is tried. A generous allowance keeps
/// to the tree's own order of moves, and the same choice in like positions makes them transpose.
const FIRST_BUDGET: u64 = 1 << 12;
const LINE_BYTES: usize = 100;
const NO_VERTEX: u64 = 0xffff;

/// What [`marks`] gives, and then the sets of the key that the checker works out for a position.
pub(crate) type Key<const W: usize, const S: usize> = [VertexSet<W>; S];

/// The part of a key that is not a set: the stage of the game, and up to two vertices.
pub(crate) fn marks<const W: usize>(stage: usize, vertices: [Option<usize>; 2]) -> VertexSet<W> {
    let [u, v] = vertices.map(|v| v.map_or(NO_VERTEX, |v| v as u64));
    let mut marks = VertexSet::EMPTY;
    marks.0[0] = (stage as u64) << 32 | u << 16 | v;
    marks
}

pub(super) fn image_of_marks<const W: usize>(of: VertexSet<W>, permutation: &[usize]) -> VertexSet<W> {
    let moved = |shift: u32| permutation.get((of.0[0] >> shift & NO_VERTEX) as usize).copied();
    marks((of.0[0] >> 32) as usize, [moved(16), moved(0)])
}

pub(super) fn image<const W: usize, const S: usize>(key: &Key<W, S>, permutation: &[usize]) -> Key<W, S> {
    std::array::from_fn(|i| match i {
        0 => image_of_marks(key[0], permutation),
        _ => key[i].into_iter().map(|v| permutation[v]).collect(),
    })
}

/// A lemma as it is written: `name:0,1/4,5`.
pub(crate) fn lemma_word(
    name: &str,
    groups: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
) -> String {
    let mut word = name.to_owned();
    for (i, group) in groups.into_iter().enumerate() {
        for (j, member) in group.into_iter().enumerate() {
            _ = write!(
                word,
                "{}{member}",
                if j > 0 {
                    ','
                } else if i > 0 {
                    '/'
                } else {
                    ':'
                }
            );
        }
    }
    word
}

/// A game as the checker sees it.
pub(crate) trait Tree<const W: usize, const S: usize> {
    type Position;
    /// Whether every key names the first move, so that only the symmetries that fix it are of use.
    const ANCHORED: bool = false;

    fn start(&self) -> Self::Position;
    fn play(&self, position: &Self::Position, pick: Move) -> Self::Position;
    fn mover(&self, position: &Self::Position) -> Player;
    /// The moves that the checker asks about, which include a best one. None once the game is over.
    fn replies(&self, position: &Self::Position) -> VertexSet<W>;
    fn score(&self, position: &Self::Position) -> i64;
    /// The checker's key and offset.
    fn key(&self, position: &Self::Position) -> (Key<W, S>, i64);
    /// No score is further from 0.
    fn largest_score(&self) -> i64;
    /// The symmetries of the board, or those that fix one vertex.
    fn symmetries(&self, fixed: Option<Move>) -> Pool;
    /// A lemma that meets `goal` here.
    fn lemma(&self, position: &Self::Position, goal: Goal) -> Option<String>;
    /// Puts first the moves that are likely to win with the smallest proof.
    fn order(&self, position: &Self::Position, goal: Goal, moves: &mut [Move]);
}

pub(crate) fn write_strategy<const W: usize, const S: usize, T: Tree<W, S>>(
    tree: &T,
    task: Task<'_, '_>,
) -> Result<(), Halt> {
    let position = task.moves.iter().fold(tree.start(), |position, &pick| tree.play(&position, pick));
    let mut walk = Walk {
        tree,
        moves: task.moves.to_vec(),
        meter: Meter::new(task.context),
        written: BoundsTable::new(task.context, tree.largest_score().saturating_mul(2)),
        whole: tree.symmetries(None),
        anchored: None,
        stated: Stated::default(),
        steps: Vec::new(),
        line: Vec::new(),
        task,
    };
    let opening = walk.look(&position);
    walk.position(&position, opening)?;
    Ok(walk.end_line()?)
}

/// How the proof of a position begins.
enum Opening<const W: usize, const S: usize> {
    Over,
    Lemma(String),
    /// It has been proved. [`Walk::steps`] leads to its key.
    Repeat,
    /// It is to be remembered under this key, as gaining this much beyond the offset.
    Remember(Key<W, S>, i64),
    Plain,
}

struct Walk<'w, 't, 'a, const W: usize, const S: usize, T> {
    tree: &'w T,
    task: Task<'t, 'a>,
    /// The moves that lead to the position in hand.
    moves: Vec<Move>,
    meter: Meter<'a>,
    /// What the checker will have remembered. If this forgets a position, its proof is written again.
    written: BoundsTable<'a, Key<W, S>>,
    whole: Pool,
    /// The symmetries that fix the first move.
    anchored: Option<(Move, Pool)>,
    stated: Stated,
    /// The symmetries that led to the key that was last looked up.
    steps: Vec<usize>,
    line: Vec<u8>,
}

impl<const W: usize, const S: usize, T: Tree<W, S>> Walk<'_, '_, '_, W, S, T> {
    fn anchor(&self) -> Option<Move> {
        (T::ANCHORED && self.moves.len() > 1).then(|| self.moves[0])
    }

    fn look(&mut self, position: &T::Position) -> Opening<W, S> {
        let (tree, goal) = (self.tree, self.task.goal);
        let replies = tree.replies(position);
        if replies.is_empty() {
            return Opening::Over;
        }
        if let Some(lemma) = tree.lemma(position, goal) {
            return Opening::Lemma(lemma);
        }
        // Where the proof does not branch it costs a word to get to the next position that does.
        if (tree.mover(position) == goal.prover || replies.len() == 1) && self.moves.len() != 1 {
            return Opening::Plain;
        }
        let pool = match self.anchor() {
            Some(first) => {
                self.anchored.take_if(|anchored| anchored.0 != first);
                &self.anchored.get_or_insert_with(|| (first, tree.symmetries(Some(first)))).1
            }
            None => &self.whole,
        };
        let (key, offset) = tree.key(position);
        let key = pool.reduce(key, &mut self.steps);
        let need = if goal.prover == Player::Max { goal.target - offset } else { offset - goal.target };
        if self.written.get(&key, need).lower >= need {
            Opening::Repeat
        } else {
            Opening::Remember(key, need)
        }
    }

    /// Writes the proof of `position`, which is the one that [`Walk::look`] was last called on.
    fn position(&mut self, position: &T::Position, opening: Opening<W, S>) -> Result<(), Halt> {
        self.meter.tick()?;
        let before = self.meter.nodes();
        match &opening {
            Opening::Over => return Ok(()),
            Opening::Lemma(lemma) => return Ok(self.word(lemma)?),
            Opening::Repeat => return Ok(self.reference("=")?),
            Opening::Remember(..) => self.reference("!")?,
            Opening::Plain => {}
        }
        if self.tree.mover(position) == self.task.goal.prover {
            let (pick, next, opening) = self.choose(position)?;
            self.word(pick)?;
            self.position(&next, opening)?;
            self.moves.pop();
        } else {
            self.word('*')?;
            for reply in self.tree.replies(position) {
                let (next, opening) = self.enter(position, reply);
                self.position(&next, opening)?;
                self.moves.pop();
            }
        }
        if let Opening::Remember(key, need) = opening {
            self.written.put(&key, need, Bounds::new(need, i64::MAX), self.meter.nodes() - before);
        }
        Ok(())
    }

    fn enter(&mut self, position: &T::Position, pick: Move) -> (T::Position, Opening<W, S>) {
        self.moves.push(pick);
        let next = self.tree.play(position, pick);
        let opening = self.look(&next);
        (next, opening)
    }

    /// Enters a winning move: one whose proof is a single word if there is one, or else one that the
    /// solver vouches for.
    fn choose(&mut self, position: &T::Position) -> Result<(Move, T::Position, Opening<W, S>), Halt> {
        let goal = self.task.goal;
        let mut legal: Vec<Move> = self.tree.replies(position).into_iter().collect();
        self.tree.order(position, goal, &mut legal);
        let mut open = Vec::with_capacity(legal.len());
        for pick in legal {
            match self.enter(position, pick) {
                (next, Opening::Over) if !goal.is_met(Bounds::exact(self.tree.score(&next))) => {}
                (_, Opening::Remember(..) | Opening::Plain) => open.push(pick),
                (next, closed) => return Ok((pick, next, closed)),
            }
            self.moves.pop();
        }
        if open.is_empty() {
            return Err(
                Error::usage("the search proved a bound that no move keeps: please report this").into()
            );
        }
        let Task { solver, context, .. } = &mut self.task;
        let pick = winning_move(&mut **solver, &mut self.moves, open, goal, FIRST_BUDGET, context)?;
        let (next, opening) = self.enter(position, pick);
        Ok((pick, next, opening))
    }

    fn reference(&mut self, sign: &str) -> Result<(), Error> {
        let anchored = self.anchor().and(self.anchored.as_ref());
        self.stated.write(
            sign,
            anchored.map_or(&self.whole, |anchored| &anchored.1),
            &self.steps,
            &mut self.line,
        )?;
        self.word("")
    }

    fn word(&mut self, word: impl std::fmt::Display) -> Result<(), Error> {
        write!(self.line, "{word} ")?;
        if self.line.len() >= LINE_BYTES { self.end_line() } else { Ok(()) }
    }

    fn end_line(&mut self) -> Result<(), Error> {
        if let Some(last) = self.line.last_mut() {
            *last = b'\n';
        }
        self.task.out.write_all(&self.line)?;
        self.line.clear();
        Ok(())
    }
}
