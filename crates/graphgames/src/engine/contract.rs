//! The test that every game must pass: whatever the settings, it agrees with plain minimax.

use std::sync::Arc;

use super::minimax::Minimax;
use super::{Analysis, Context, Game, Instance, Method, Move, Options, Wanted, replay};
use crate::graph::{Graph, Random};

/// Settings that must all give the same values, with their names.
pub(crate) fn settings(random: &mut Random) -> Vec<(&'static str, Options)> {
    let plain = Options::new().threads(1).method(Method::Search);
    let eager = Options { eager: true, ..plain.clone() };
    vec![
        ("search", plain.clone()),
        ("auto", plain.method(Method::Auto)),
        ("every speed-up", eager.clone()),
        ("wide sets", Options { min_width: 2 << random.below(3), ..eager.clone() }),
        ("tiny table", eager.clone().memory(0)),
        ("two threads", eager.threads(2)),
    ]
}

/// Holds `instance` against plain minimax over `game`, at the start and after some random moves:
/// the value, the value of each move, and that the line is legal, best at every step, and complete.
pub(crate) fn check<G: Game>(game: &G, instance: &dyn Instance, graph: &Arc<Graph>, random: &mut Random) {
    let mut minimax = Minimax::new(game);
    let mut played = Vec::new();
    let mut state = replay(game, &[]).unwrap();
    while let legal @ [_, ..] = &state.moves().unwrap()[..] {
        played.push(legal[random.below(legal.len())]);
        state.play(played[played.len() - 1]).unwrap();
    }
    let opening = random.below(played.len().min(3) + 1);
    for moves in [&[], &played[..opening], &played[..random.below(played.len() + 1)]] {
        for (name, options) in settings(random) {
            let case = format!("{name}, after {moves:?}, on {}", crate::Value::Graph(graph.clone()).source());
            check_position(&mut minimax, instance, graph, moves, &options, &case);
        }
    }
}

fn check_position<G: Game>(
    minimax: &mut Minimax<'_, G>,
    instance: &dyn Instance,
    graph: &Arc<Graph>,
    moves: &[Move],
    options: &Options,
    case: &str,
) {
    let rules = instance.rules().unwrap();
    let context = Context::new(options, options.threads);
    let wanted = Wanted { line: true, each_move: !moves.is_empty() };
    let outcome =
        Analysis::solve(instance, graph, moves, wanted, &context).unwrap_or_else(|e| panic!("{e}: {case}"));
    let score = minimax.after(moves);
    assert_eq!(outcome.value, Some(instance.value(score)), "value: {case}");

    let mut legal = replay(rules, moves).unwrap().moves().unwrap();
    legal.sort_unstable();
    for (&pick, (_, found)) in legal.iter().zip(outcome.moves.iter().flatten()) {
        let expected = instance.value(minimax.after(&[moves, &[pick]].concat()));
        assert_eq!(found.value, Some(expected), "move {pick}: {case}");
    }

    let Some(line) = outcome.line else {
        return assert_ne!(outcome.method, super::SEARCH, "no line: {case}");
    };
    assert_eq!(&line.picks[..moves.len()], moves, "line: {case}");
    let mut state = replay(rules, moves).unwrap();
    for (i, &pick) in line.picks.iter().enumerate().skip(moves.len()) {
        assert!(state.moves().unwrap().contains(&pick), "line {:?} is illegal: {case}", line.picks);
        state.play(pick).unwrap();
        assert_eq!(minimax.after(&line.picks[..=i]), score, "line {:?} is not best: {case}", line.picks);
    }
    assert!(state.moves().unwrap().is_empty(), "line {:?} stops early: {case}", line.picks);
}
