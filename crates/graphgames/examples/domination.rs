//! The domination game, added to the language and laid out as a table.

use std::sync::Arc;

use graphgames::{Catalogue, Entry, Game, Graph, Move, Player, Result, Sweep};

/// Each move must dominate a new vertex. Dominator wants few moves, and Staller many.
struct Domination(Arc<Graph>);

impl Game for Domination {
    /// Which vertices are dominated, and the number of moves made.
    type Position = (Vec<bool>, i64);

    fn start(&self) -> Result<Self::Position> {
        Ok((vec![false; self.0.order()], 0))
    }
    fn turn(&self, (_, made): &Self::Position) -> Result<Player> {
        Ok(if made % 2 == 0 { Player::Min } else { Player::Max })
    }
    fn moves(&self, (dominated, _): &Self::Position) -> Result<Vec<Move>> {
        Ok((0..self.0.order()).filter(|&v| self.0.neighbors(v).chain([v]).any(|u| !dominated[u])).collect())
    }
    fn play(&self, (dominated, made): &mut Self::Position, pick: Move) -> Result<()> {
        self.0.neighbors(pick).chain([pick]).for_each(|u| dominated[u] = true);
        *made += 1;
        Ok(())
    }
    fn score(&self, &(_, made): &Self::Position) -> Result<i64> {
        Ok(made)
    }
}

fn main() -> Result<()> {
    let mut catalogue = Catalogue::new();
    catalogue.add(Entry::game("domination", |graph, _| Ok(Domination(graph.clone()))).version(1))?;
    println!("{}", Sweep::new().catalogue(&catalogue).input("grid(1..3, 1..6)").table("domination")?);
    Ok(())
}
