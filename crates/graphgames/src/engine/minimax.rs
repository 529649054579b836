//! Plain minimax over a game's rules: the reference that every speed-up is tested against.

use rustc_hash::FxHashMap;

use super::{Game, Move, Player};

/// The score of every position that has been asked about, and of all that follow from them.
/// It prunes nothing, and knows nothing of the game but its rules.
pub(crate) struct Minimax<'a, G: Game> {
    game: &'a G,
    scores: FxHashMap<G::Position, i64>,
}

impl<'a, G: Game> Minimax<'a, G> {
    pub(crate) fn new(game: &'a G) -> Self {
        Self { game, scores: FxHashMap::default() }
    }

    pub(crate) fn after(&mut self, moves: &[Move]) -> i64 {
        let mut position = self.game.start().unwrap();
        for &pick in moves {
            self.game.play(&mut position, pick).unwrap();
        }
        self.score(position)
    }

    fn score(&mut self, position: G::Position) -> i64 {
        if let Some(&score) = self.scores.get(&position) {
            return score;
        }
        let game = self.game;
        let legal = game.moves(&position).unwrap();
        if legal.is_empty() {
            return game.score(&position).unwrap();
        }
        let children = legal.into_iter().map(|pick| {
            let mut next = position.clone();
            game.play(&mut next, pick).unwrap();
            self.score(next)
        });
        let best = if game.turn(&position).unwrap() == Player::Max { children.max() } else { children.min() };
        *self.scores.entry(position).or_insert(best.unwrap())
    }
}
