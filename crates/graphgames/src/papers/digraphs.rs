//! Section 3 of the guessing paper. The language cannot range over digraphs or speak of zig-zag cycles.

use std::sync::Arc;

use super::claim::{Claim, Reach, claim};
use super::lab::{Lab, name};
use super::labellings::{describe, each_game};
use crate::engine::Halt;
use crate::error::Result;
use crate::games::guess::rules::Elimination;
use crate::games::guess::{Guess, Time};
use crate::graph::{Graph, UNREACHABLE};

/// Every digraph with an arc on up to `most` numbered vertices and with up to 8 arcs past 4 vertices,
/// in order of vertices and then of arcs.
fn digraphs(most: usize) -> Result<Vec<Arc<Graph>>> {
    let mut all = Vec::new();
    for order in 2..=most {
        let pairs: Vec<_> =
            (0..order).flat_map(|u| (0..order).map(move |v| (u, v))).filter(|(u, v)| u != v).collect();
        let mut sets: Vec<u32> =
            (1..1 << pairs.len()).filter(|set: &u32| order < 5 || set.count_ones() <= 8).collect();
        sets.sort_by_key(|set| set.count_ones());
        for set in sets {
            let arcs = (0..pairs.len()).filter(|i| set >> i & 1 == 1).map(|i| pairs[i]);
            all.push(Arc::new(Graph::from_arcs(order, arcs)?));
        }
    }
    Ok(all)
}

/// The undirected graph in which vertex v keeps its outgoing arcs, and vertex `order + v` its incoming ones.
fn split(digraph: &Graph) -> Result<Graph> {
    Graph::from_edges(2 * digraph.order(), digraph.edges().map(|(u, v)| (u, digraph.order() + v)))
}

/// Whether a path that starts with `path` closes to a cycle. No two of its vertices may be equal modulo `apart`.
fn closes(graph: &Graph, path: &mut Vec<usize>, apart: usize) -> bool {
    let end = path[path.len() - 1];
    graph.neighbors(end).any(|next| {
        if path.iter().any(|v| v % apart == next % apart) {
            return next == path[0] && path.len() > 2;
        }
        path.push(next);
        let closed = closes(graph, path, apart);
        path.pop();
        closed
    })
}

/// What a zig-zag cycle is taken to be.
#[derive(Clone, Copy)]
enum Reading {
    /// A cycle whose vertices are distinct, and each a source or a sink on it.
    DistinctVertices,
    /// A zig-zag path that ends where it began, whichever way its two end arcs point.
    ClosedPath,
    SplitGraph,
}

fn has_zigzag_cycle(digraph: &Graph, reading: Reading) -> Result<bool> {
    let (order, split) = (digraph.order(), split(digraph)?);
    let cyclic = |apart| (0..order).any(|v| closes(&split, &mut vec![v], apart));
    Ok(match reading {
        Reading::DistinctVertices => cyclic(order),
        Reading::SplitGraph => cyclic(2 * order),
        Reading::ClosedPath => {
            cyclic(2 * order) || (0..order).any(|v| split.distances_from(v)[order + v] != UNREACHABLE)
        }
    })
}

fn guessable_without_cycles(lab: &mut Lab<'_>, most: usize, reading: Reading) -> Result<(), Halt> {
    each_game(lab, &digraphs(most)?, |lab, game, played| {
        let guessed = played.transcripts.iter().all(|said| said.first().is_some());
        lab.case(guessed != has_zigzag_cycle(&game.graph, reading)?, || {
            let arcs: Vec<_> = game.graph.edges().map(|(u, v)| format!("{u}->{v}")).collect();
            let fate = if guessed { "every placement is guessed" } else { "some placement is never guessed" };
            format!("{} ({}): {fate}", name(&game.graph), arcs.join(", "))
        })
    })
}

fn others_would_have_spoken(lab: &mut Lab<'_>, game: &Guess, played: &Elimination) -> Result<(), Halt> {
    let all = played.worlds.iter().zip(&played.transcripts);
    for ((world, said), me) in all.clone().flat_map(|case| [(case, 0), (case, 1)]) {
        let Some(time) = said.named[me].filter(|&time| Some(time) == said.first()) else { continue };
        let mut others =
            all.clone().filter(|(other, _)| other[1 - me] == world[1 - me] && other[me] != world[me]);
        let sooner = others.all(|(_, said)| said.named[1 - me].is_some_and(|then| then < time));
        lab.case(sooner, || format!("{}, at {world:?}", describe(game)))?;
    }
    Ok(())
}

/// Whether the two games give the same times, when B's vertex in the `other` is `shift` higher.
fn same_times(
    lab: &mut Lab<'_>,
    game: &Guess,
    played: &Elimination,
    other: Graph,
    shift: usize,
) -> Result<(), Halt> {
    let twin = Guess::new(&Arc::new(other), game.speak).play_out(&lab.context())?;
    let times = |played: &Elimination, world| -> Option<[Option<Time>; 2]> {
        Some(played.transcripts[played.index(world)?].named)
    };
    let same =
        played.worlds.iter().all(|&[a, b]| times(played, [a, b]) == times(&twin, [a, b + shift as u32]));
    lab.case(same, || describe(game))
}

/// For each vertex, whether it is in V_A and whether it is in V_B, when A is on the tail `a` of an arc.
fn classes(digraph: &Graph, a: usize) -> Result<Vec<[bool; 2]>> {
    let (order, reached) = (digraph.order(), split(digraph)?.distances_from(a));
    Ok((0..order).map(|v| [v, order + v].map(|node| reached[node] != UNREACHABLE)).collect())
}

fn mixed_vertices_are_in_both(lab: &mut Lab<'_>, most: usize, induced: bool) -> Result<(), Halt> {
    for digraph in digraphs(most)? {
        for a in (0..digraph.order()).filter(|&a| digraph.degree(a) > 0) {
            let class = classes(&digraph, a)?;
            let kept = |&(u, v): &(usize, usize)| {
                if induced {
                    class[u] != [false; 2] && class[v] != [false; 2]
                } else {
                    class[u][0] && class[v][1]
                }
            };
            let arcs = digraph.edges().filter(kept);
            let mixed = |v| arcs.clone().any(|arc| arc.0 == v) && arcs.clone().any(|arc| arc.1 == v);
            let holds = (0..digraph.order()).all(|v| mixed(v) == (class[v] == [true; 2]));
            lab.case(holds, || format!("{} with A on {a}", name(&digraph)))?;
        }
    }
    Ok(())
}

fn classes_may_miss_and_meet(lab: &mut Lab<'_>) -> Result<(), Halt> {
    let mut found = Vec::new();
    for digraph in digraphs(3)?.iter().filter(|digraph| digraph.degree(0) > 0) {
        let connected = Graph::from_edges(digraph.order(), digraph.edges())?.is_connected();
        if connected && !has_zigzag_cycle(digraph, Reading::SplitGraph)? {
            found.extend(classes(digraph, 0)?);
        }
    }
    lab.case(found.contains(&[false; 2]), || "every vertex is in V_A or V_B".to_owned())?;
    lab.case(found.contains(&[true; 2]), || "V_A and V_B never meet".to_owned())
}

pub(super) fn claims(reach: Reach) -> Vec<Claim> {
    let most = reach.of(4, 5);
    let range = reach.of(
        "every digraph on 2..4 numbered vertices",
        "every digraph on 2..4 numbered vertices, and on 5 with up to 8 arcs",
    );
    let both_ways = format!("{range}, either way of speaking");
    let theorem = |number, statement, reading| {
        claim(number, statement).run(&both_ways, move |lab| guessable_without_cycles(lab, most, reading))
    };
    vec![
        claim(
            "Section 3, graphs as digraphs",
            "A graph plays like the digraph with both arcs for each edge.",
        )
        .run("connected(2..6), either way of speaking", |lab| {
            each_game(lab, &lab.graphs("connected(2..6)")?, |lab, game, played| {
                let arcs = game.graph.edges().flat_map(|(u, v)| [(u, v), (v, u)]);
                same_times(lab, game, played, Graph::from_arcs(game.graph.order(), arcs)?, 0)
            })
        }),
        claim("Lemma 3.1", "Lemma 2.1 holds on digraphs, for admissible arcs.")
            .run(&both_ways, move |lab| each_game(lab, &digraphs(most)?, others_would_have_spoken)),
        claim(
            "Section 3, Remark on V_A and V_B",
            "Even with no zig-zag cycle, a vertex may be in neither or in both.",
        )
        .run(
            "an example of each, sought among connected digraphs on 2..3 vertices",
            classes_may_miss_and_meet,
        ),
        claim(
            "Section 3, the subgraph G'",
            "In the subgraph induced by V_A and V_B, only vertices of both have arcs in and out.",
        )
        .run(range, move |lab| mixed_vertices_are_in_both(lab, most, true))
        .erratum(),
        claim("Section 3, the subgraph G', corrected", "The same, if G' keeps the admissible arcs only.")
            .run(range, move |lab| mixed_vertices_are_in_both(lab, most, false)),
        claim(
            "Section 3, Remark on the split graph",
            "The game is the undirected one on the split graph, with the same times.",
        )
        .run(&both_ways, move |lab| {
            each_game(lab, &digraphs(most)?, |lab, game, played| {
                same_times(lab, game, played, split(&game.graph)?, game.graph.order())
            })
        }),
        claim(
            "Section 3, strategy",
            "Cutting the leaves of the split graph is never wrong, and is never late.",
        )
        .play("guess(speak=s)", ("either", "split_graph"), "value <= guess(speak=s)")
        .on(format!("orientations(H); n=2..{}; H=connected(n); s=[simultaneous,alternating]", most)),
        theorem(
            "Theorem 3.2, with distinct vertices",
            "Every placement is guessed exactly when there is no zig-zag cycle with distinct vertices.",
            Reading::DistinctVertices,
        )
        .erratum(),
        theorem(
            "Theorem 3.2, with any closed path",
            "The same, if any closed zig-zag path is a cycle.",
            Reading::ClosedPath,
        )
        .erratum(),
        theorem(
            "Theorem 3.2, corrected",
            "The same, if a zig-zag cycle is a cycle of the split graph.",
            Reading::SplitGraph,
        ),
    ]
}
