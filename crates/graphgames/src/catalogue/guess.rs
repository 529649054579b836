//! The guessing game.

use std::sync::Arc;

use super::{Arguments, Entry, Parameter, Type};
use crate::engine::Instance;
use crate::error::{Error, Result};
use crate::games::guess::{Guess, GuessInstance, Guesser, Question, Speak, World};
use crate::graph::{Graph, GraphKind};
use crate::value::Value;

const RULES: &str = "A and B stand on the ends of an edge, and each sees only the other's vertex. The clock \
    starts at 1, and each names their own vertex at the first chance at which they know it; with \
    speak=alternating, A has the odd times and B the even ones. On a digraph both know that A is on the \
    end of the arc that a_on names. With cycle=true, a player who cannot name their vertex says \"cycle\", \
    once, on knowing that the edge lies on a cycle.";

pub(super) fn entries() -> Vec<Entry> {
    let speak = || Parameter::choice("speak", &["simultaneous", "alternating"]);
    let at = |name| Parameter::new(name, Type::Vertex);
    let variations =
        || [Parameter::choice("a_on", &["tail", "head"]), Parameter::new("cycle", Type::Bool).or(false)];
    let guess = Entry::instance("guess", |graph, arguments| {
        let game = game(graph, arguments)?;
        let question = match (arguments.get("a_at"), arguments.get("b_at")) {
            (None, None) => Question::Worst,
            (Some(_), Some(_)) => Question::First(placement(&game, arguments)?),
            _ => {
                return Err(Error::usage("a placement needs both `a_at` and `b_at`")
                    .with_hint("give both, or neither for the worst placement"));
            }
        };
        Ok(Box::new(GuessInstance { game, question }) as Box<dyn Instance>)
    })
    .describe("Guessing game: when a vertex is first named, at the worst placement or at the one given")
    .for_example("guess(speak=alternating)")
    .taking([speak(), at("a_at").optional(), at("b_at").optional()]);
    let guess_time = Entry::instance("guess_time", |graph, arguments| {
        let game = game(graph, arguments)?;
        let player = if arguments.word("player")? == "a" { Guesser::A } else { Guesser::B };
        let question = Question::Player(placement(&game, arguments)?, player);
        Ok(Box::new(GuessInstance { game, question }) as Box<dyn Instance>)
    })
    .describe("Guessing game: when one player names their vertex, or never")
    .for_example("guess_time(player=b, a_at=1, b_at=0)")
    .taking([Parameter::choice("player", &["a", "b"]), at("a_at"), at("b_at"), speak()]);
    let finish = |entry: Entry| {
        let entry = entry.taking(variations()).explain(RULES).without_moves();
        entry.on(&[GraphKind::Undirected, GraphKind::Directed])
    };
    vec![finish(guess), finish(guess_time)]
}

fn game(graph: &Arc<Graph>, arguments: Arguments<'_>) -> Result<Guess> {
    if graph.size() == 0 {
        return Err(Error::refused("the guessing game needs an edge for the players to stand on")
            .with_hint("leave such graphs out with --where 'size > 0'"));
    }
    Ok(Guess {
        graph: graph.clone(),
        speak: if arguments.word("speak")? == "alternating" {
            Speak::Alternating
        } else {
            Speak::Simultaneous
        },
        tail: if arguments.word("a_on")? == "head" { Guesser::B } else { Guesser::A },
        cycle: arguments.get("cycle") == Some(&Value::Bool(true)),
    })
}

fn placement(game: &Guess, arguments: Arguments<'_>) -> Result<World> {
    let graph = &game.graph;
    let (a, b) = (arguments.vertex("a_at", graph)?, arguments.vertex("b_at", graph)?);
    let world = [a as u32, b as u32];
    if game.is_world(world) {
        return Ok(world);
    }
    let (a, b) = (graph.label(a), graph.label(b));
    let (cause, hint) = match (graph.kind(), game.tail) {
        (GraphKind::Directed, Guesser::A) => {
            (format!("arc from `{a}` to `{b}`"), "put A on the tail of an arc, or on its head with a_on=head")
        }
        (GraphKind::Directed, Guesser::B) => {
            (format!("arc from `{b}` to `{a}`"), "put A on the head of an arc, or on its tail with a_on=tail")
        }
        _ => (format!("edge between `{a}` and `{b}`"), "`a_at` and `b_at` must be adjacent"),
    };
    Err(Error::refused(format!("there is no {cause} for the players to stand on")).with_hint(hint))
}
