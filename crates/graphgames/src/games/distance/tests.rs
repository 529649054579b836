use std::sync::Arc;

use super::PathGame;
use crate::engine::{Player, contract};
use crate::testing::{any_graph, cases};

#[test]
fn any_graph_agrees_with_minimax() {
    for mut random in cases(60) {
        let graph = Arc::new(any_graph(&mut random, 8));
        let distance = |first| PathGame::distance(graph.clone(), first);
        for game in [distance(Player::Max), distance(Player::Min), PathGame::last_move(graph.clone())] {
            contract::check(&game, &game, &graph, &mut random);
        }
    }
}
