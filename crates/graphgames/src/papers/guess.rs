//! Günther and Mustață, "On a game on graphs". A is on `u`, and B on `v`.

use super::claim::{Claim, Reach, claim};
use super::{digraphs, labellings};

const EITHER: &str = "s=[simultaneous,alternating]";

pub(super) fn claims(reach: Reach) -> Vec<Claim> {
    [strategy(reach), who_is_first(reach), digraphs::claims(reach), further(reach)]
        .into_iter()
        .flatten()
        .collect()
}

/// Every pair `u`, `v` on the graphs of `family` up to order `most`. [`ADJACENT`] leaves the placements.
fn pairs(family: &str, most: usize) -> String {
    format!("{family}(n); n=2..{most}; u=0..n-1; v=0..n-1")
}

const ADJACENT: &str = "dist(u,v) == 1";

fn time(player: &str, speak: &str) -> String {
    format!("guess_time(player={player}, a_at=u, b_at=v, speak={speak})")
}

fn strategy(reach: Reach) -> Vec<Claim> {
    let (a, b) = (time("a", "s"), time("b", "s"));
    let placements = format!("{}; {EITHER}", pairs("connected", reach.of(6, 7)));
    let most = reach.of(10, 13);
    let never = |speak| format!("(guess(a_at=u, b_at=v, speak={speak}) == never)");
    vec![
        claim("Section 1.1", "With the numbers k and k + 1, the player who has k + 1 knows at time k, and the other next.")
            .check("guess_time(player=a, a_at=k, b_at=k-1) == k and guess_time(player=b, a_at=k, b_at=k-1) == k + 1")
            .on("path(2*k+2); k=1..30"),
        claim("Section 1.1, no bound", "Where the numbers have no end, as round a cycle, nobody ever knows.")
            .check("guess(a_at=0, b_at=1, speak=s) == never")
            .on(format!("cycle(3..30); {EITHER}")),
        claim("Section 1.2", "Of n children, the k muddy ones know it at time k.")
            .untested("it is background from the literature, and not a game on a graph"),
        claim("Section 1.3", "Every placement is guessed exactly when the graph is a forest.")
            .check("(guess(speak=s) < never) == is_forest")
            .on(format!("graphs(2..{}); {EITHER}", reach.of(7, 9)))
            .only("size > 0"),
        claim("Lemma 2.1", "If A speaks first, B would have spoken sooner with A on any other neighbour.")
            .check(format!(
                "{a} < never and {a} <= {b} implies \
                all(w == u or dist(w,v) != 1 or guess_time(player=b, a_at=w, b_at=v, speak=s) < {a} for w in vertices)"
            ))
            .on(&placements)
            .only(ADJACENT),
        claim("Theorem 2.2", "On a connected graph, every placement is guessed exactly when it is a tree.")
            .check("(guess(speak=s) < never) == is_tree")
            .on(format!("connected(2..{}); {EITHER}", reach.of(8, 9))),
        claim("Theorem 2.2, strategy", "Cutting off leaves is never wrong, and guesses every placement on a tree in time.")
            .play("guess(speak=s)", ("either", "leaf_cutting"), "value <= guess(speak=s)")
            .on(format!("trees(2..{most}); {EITHER}")),
        claim("Theorem 2.3", "Edges directed to the first speaker and labelled by time form increasing paths to one sink or two.")
            .run(format!("trees(3..{most}), either way of speaking, with A in either colour class"), move |lab| {
                labellings::increase_towards_sinks(lab, most)
            }),
        claim("Theorem 2.3, any strategy", "No agreed strategy that is never wrong is faster at any placement.")
            .run(labellings::EVERY_STRATEGY, labellings::none_is_faster),
        claim("Theorem 2.3, cutting off leaves", "Players who agree on nothing speak exactly as leaf cutting says.")
            .run(format!("every placement on connected(2..{}), either way of speaking", reach.of(7, 8)), move |lab| {
                labellings::cutting_is_knowledge(lab, reach.of(7, 8))
            }),
        claim("Example after Theorem 2.3", "Figures 1 and 2 show the labelling on one tree.")
            .untested("that tree is only drawn, not described; Theorem 2.3 is tested on all small trees"),
        claim("Remark after Theorem 2.3", "Every such labelling is a strategy that is never wrong.")
            .run(labellings::EVERY_LABELLING, labellings::labellings_are_correct),
        claim("Proposition 2.4", "The same placements are guessed with either way of speaking.")
            .check(format!("{} == {}", never("simultaneous"), never("alternating")))
            .on(pairs("connected", reach.of(6, 7)))
            .only(ADJACENT),
    ]
}

/// The height of `top` in the tree rooted at `root`, where a leaf has height `leaf`.
fn height(top: &str, root: &str, leaf: u8) -> String {
    let depth = format!("dist({top},w){}", if leaf == 1 { " + 1" } else { "" });
    format!("max(if(dist({root},w) == dist({root},{top}) + dist({top},w), {depth}, 0) for w in vertices)")
}

/// With g for the height of B below A and h for that of A below B: who is first, and when.
fn first_speaker(speak: &str, leaf: u8) -> String {
    let (a, b) = (time("a", speak), time("b", speak));
    let (g, h) = if speak == "alternating" { ("g + 1 - g % 2", "h + h % 2") } else { ("g", "h") };
    format!(
        "all(all(({g} <= {h} implies {a} == {g}) and ({h} <= {g} implies {b} == {h}) and min({a}, {b}) == min({g}, {h}) \
        for g in [{}]) for h in [{}])",
        height("v", "u", leaf),
        height("u", "v", leaf)
    )
}

/// The other player learns just after `first` has spoken, unless a rival has the same height, and then never.
fn second_speaker(speak: &str, first: &str, only_children: bool) -> String {
    let (second, root, own) = if first == "a" { ("b", "u", "v") } else { ("a", "v", "u") };
    let (first, second, height) = (time(first, speak), time(second, speak), height("x", root, 1));
    let rival = if only_children { format!("dist({root},x) == 1") } else { format!("x != {root}") };
    let alike = if speak == "alternating" { "h == t or h == t - 1" } else { "h == t" };
    format!(
        "{first} < {second} implies {second} == if(any(any(x != {own} and {rival} and any({alike} for h in [{height}]) \
        for x in vertices) for t in [{first}]), never, {first} + 1)"
    )
}

fn who_is_first(reach: Reach) -> Vec<Claim> {
    let on_trees = |number, statement, condition: String| {
        claim(number, statement).check(condition).on(pairs("trees", reach.of(8, 10))).only(ADJACENT)
    };
    let (together, in_turn) = ("simultaneous", "alternating");
    vec![
        claim("Proposition 2.5", "With an agreed schedule, both players learn their vertex on any tree.")
            .play("guess(speak=s)", ("both", "schedule"), "value < never")
            .on(format!("trees(2..{}); {EITHER}", reach.of(10, 13))),
        on_trees(
            "Theorem 2.6(i), first speaker",
            "The player who sees the lower vertex is first, at its height, if a leaf has height 1.",
            first_speaker(together, 1),
        ),
        on_trees(
            "Theorem 2.6(i), first speaker, usual heights",
            "The same, if a leaf has height 0.",
            first_speaker(together, 0),
        )
        .erratum(),
        on_trees(
            "Theorem 2.6(i), second speaker",
            "If A is first, B learns next exactly when no other node has B's height.",
            second_speaker(together, "a", false),
        )
        .erratum(),
        on_trees(
            "Theorem 2.6(i), second speaker, corrected",
            "B learns next if no other child of A has that height, and otherwise never.",
            second_speaker(together, "a", true),
        ),
        on_trees(
            "Theorem 2.6(ii), first speaker",
            "In turns, the heights are rounded up to the speaker's next chance.",
            first_speaker(in_turn, 1),
        ),
        on_trees(
            "Theorem 2.6(ii), second speaker",
            "If A is first at time t, B learns next exactly when no other node has height t or t - 1.",
            second_speaker(in_turn, "a", false),
        )
        .erratum(),
        on_trees(
            "Theorem 2.6(ii), second speaker, corrected",
            "B learns next if no other child of A has such a height, and otherwise never.",
            second_speaker(in_turn, "a", true),
        ),
        on_trees(
            "Theorem 2.6(ii), second speaker, corrected, B first",
            "The same, with the players exchanged.",
            second_speaker(in_turn, "b", true),
        ),
    ]
}

fn further(reach: Reach) -> Vec<Claim> {
    let placed = |cycle| format!("guess(a_at=u, b_at=v, speak=s, cycle={cycle})");
    vec![
        claim(
            "Section 4, saying \"cycle\"",
            "The third answer lets more be guessed: all of a triangle with a leaf.",
        )
        .check("guess(speak=s) == never and guess(speak=s, cycle=true) < never")
        .on(format!("edges([[0,1],[1,2],[2,0],[2,3]]); {EITHER}")),
        claim(
            "Section 4, saying \"cycle\", no loss",
            "It never delays the first guess. This is our addition.",
        )
        .check(format!("{} <= {}", placed(true), placed(false)))
        .on(format!("{}; {EITHER}", pairs("connected", reach.of(6, 7))))
        .only(ADJACENT),
        claim("Section 4, more players", "The game can be played by more than two.")
            .untested("it is a question, not a claim"),
    ]
}
