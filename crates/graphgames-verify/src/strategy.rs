//! Following one player's strategy through every reply. This file is the same for all games.
//!
//! A position is *won* if its score under best play is on the prover's side of the target. The proof
//! that a position is won is one of these, and the checker reads it from left to right:
//!
//! | Words | Where | Why the position is won |
//! | --- | --- | --- |
//! | nothing | the game is over | its score is good enough |
//! | a move, then a proof | the prover's turn | the position after that move is won |
//! | `*`, then a proof for each reply | the other's turn | every position that can follow is won |
//! | `=` | anywhere | a position with the same key has been proved |
//! | a lemma | anywhere | the bounds that the lemma gives are good enough |
//!
//! `!` before a proof has the position remembered, which happens only once that proof is complete.
//! So no proof can rest on itself.

use crate::memo::{Key, Memo};
use crate::rejection::{Rejection, Result, quote, require, unproved};
use crate::set::Set;
use crate::words::Words;

/// The player who wants the score high, and the one who wants it low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Max,
    Min,
}

/// The score under best play is at least the first number and at most the second.
pub(crate) type Bounds = (i64, i64);

pub(crate) fn at_least(score: i64) -> Bounds {
    (score, i64::MAX)
}

pub(crate) fn at_most(score: i64) -> Bounds {
    (i64::MIN, score)
}

pub(crate) trait Game {
    type Position;

    /// Moves are the numbers below this.
    fn board(&self) -> usize;
    fn start(&self) -> Self::Position;
    /// The legal moves. The game is over when there are none.
    fn moves(&self, position: &Self::Position) -> Set;
    fn mover(&self, position: &Self::Position) -> Player;
    fn play(&self, position: &Self::Position, pick: usize) -> Self::Position;
    fn score(&self, position: &Self::Position) -> i64;

    /// The moves that a strategy has to answer. They include a best one for the player to move.
    fn replies(&self, position: &Self::Position) -> Set {
        self.moves(position)
    }

    /// A key and an offset. Positions with equal keys have equal scores, once their offsets are taken off.
    fn key(&self, position: &Self::Position) -> (Key, i64);

    /// Whether this permutation of the board leaves the game as it is.
    fn is_symmetry(&self, permutation: &[usize]) -> bool;

    /// Tests the named lemma on a position that is not over. All the numbers in `groups` are on the board.
    fn lemma(&self, position: &Self::Position, name: &str, groups: &[Set]) -> Result<Bounds>;
}

pub(crate) fn unknown_lemma(name: &str) -> Rejection {
    unproved(format!("{} is neither a move nor a lemma of this game", quote(name)))
}

/// The union of `groups`, which must be disjoint, not empty, and inside `within`.
pub(crate) fn disjoint_union(groups: &[Set], within: Set) -> Result<Set> {
    groups.iter().try_fold(Set::EMPTY, |used, &group| {
        require(
            !group.is_empty() && group.is_subset(within - used),
            "a lemma's groups overlap, or are not all free",
        )?;
        Ok(used | group)
    })
}

/// Reads a proof that `prover` can hold the score to `target` or better, after the moves `opening`.
pub(crate) fn check<G: Game>(
    game: &G,
    opening: &[usize],
    (prover, target): (Player, i64),
    words: &mut Words<'_>,
    memory: u64,
) -> Result<()> {
    let mut position = game.start();
    for &pick in opening {
        require(game.moves(&position).contains(pick), "one of the moves already made is not legal")?;
        position = game.play(&position, pick);
    }
    let proved = Memo::new(game.board(), memory);
    Walk { game, prover, target, words, proved, symmetries: Vec::new() }.position(&position)
}

struct Walk<'a, 'f, G> {
    game: &'a G,
    prover: Player,
    target: i64,
    words: &'a mut Words<'f>,
    /// For each key, how much the prover has been shown to gain beyond the offset.
    proved: Memo,
    symmetries: Vec<Vec<usize>>,
}

impl<G: Game> Walk<'_, '_, G> {
    /// Reads the proof that `position` is won.
    fn position(&mut self, position: &G::Position) -> Result<()> {
        let game = self.game;
        let moves = game.moves(position);
        if moves.is_empty() {
            let score = game.score(position);
            return require(self.is_enough((score, score)), "a game ends with a score that breaks the claim");
        }
        let (mut word, mut groups) = self.next_word()?;
        let mut remember = None;
        if word == "!" {
            remember = Some(self.key(position, &groups)?);
            (word, groups) = self.next_word()?;
        }
        let provers_turn = game.mover(position) == self.prover;
        if let Ok(pick) = word.parse::<usize>() {
            require(provers_turn, "the proof makes a move where it has to answer every move")?;
            require(moves.contains(pick) && groups.is_empty(), "a move is not legal")?;
            self.position(&game.play(position, pick))?;
        } else if word == "*" {
            require(!provers_turn && groups.is_empty(), "the proof has `*` where it has to make a move")?;
            for reply in game.replies(position).iter() {
                self.position(&game.play(position, reply))?;
            }
        } else if word == "=" {
            let (key, need) = self.key(position, &groups)?;
            require(
                self.proved.get(&key) >= Some(need),
                "`=` refers to a position that has not been proved",
            )?;
        } else {
            require(
                groups.iter().flatten().all(|&v| v < game.board()),
                "a lemma names something off the board",
            )?;
            let groups: Vec<Set> = groups.into_iter().map(Set::of).collect();
            let bounds = game.lemma(position, &word, &groups)?;
            require(self.is_enough(bounds), "a lemma does not give enough for the claim")?;
        }
        remember.map_or(Ok(()), |(key, need)| self.proved.raise(&key, need))
    }

    fn is_enough(&self, (lower, upper): Bounds) -> bool {
        if self.prover == Player::Max { lower >= self.target } else { upper <= self.target }
    }

    /// The key of the position's image under the numbered symmetries, one after another, and how much
    /// the prover needs to gain beyond its offset.
    fn key(&self, position: &G::Position, numbers: &[Vec<usize>]) -> Result<(Key, i64)> {
        let (mut key, offset) = self.game.key(position);
        for &number in numbers.iter().flatten() {
            key = key.image(
                self.symmetries
                    .get(number)
                    .ok_or_else(|| unproved("a symmetry is used before it is stated"))?,
            );
        }
        let need = if self.prover == Player::Max {
            self.target.checked_sub(offset)
        } else {
            offset.checked_sub(self.target)
        };
        Ok((key, need.ok_or_else(|| unproved("the claim is out of range"))?))
    }

    /// The next word, as a name and its groups of numbers: `pairing:0,1/4,5`. Any symmetries that are
    /// stated before it are tested and numbered on the way.
    fn next_word(&mut self) -> Result<(String, Vec<Vec<usize>>)> {
        loop {
            let word = self.words.next()?;
            let Some((name, numbers)) = word.split_once(':') else {
                return Ok((word.to_owned(), Vec::new()));
            };
            let group = |group: &str| group.split(',').map(|number| number.parse().ok()).collect();
            let groups: Option<Vec<Vec<usize>>> = numbers.split('/').take(1 << 12).map(group).collect();
            let groups = groups.ok_or_else(|| unproved(format!("{} is not well formed", quote(word))))?;
            if name != "symmetry" {
                return Ok((name.to_owned(), groups));
            }
            let permutation = groups.concat();
            let mut sorted = permutation.clone();
            sorted.sort_unstable();
            require(
                sorted.into_iter().eq(0..self.game.board()),
                "a symmetry is not a permutation of the board",
            )?;
            require(self.game.is_symmetry(&permutation), "a permutation is not a symmetry of the game")?;
            self.proved.charge(100 + 8 * permutation.len())?;
            self.symmetries.push(permutation);
        }
    }
}
