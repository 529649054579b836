//! Shapovalov, "Occupation games on graphs in which the second player takes almost all vertices".

use super::claim::{Claim, Reach, claim};
use crate::refute::Opponent;

/// The 6-cycle with a pendant path of `l` vertices at each of 0, 2 and 4.
const TRIPOD: &str = "pendant_paths(weighted(cycle(6),[l+1,1,l+1,1,l+1,1]))";

pub(super) fn claims(reach: Reach) -> Vec<Claim> {
    [examples(reach), weights(reach), simplices(reach)].into_iter().flatten().collect()
}

fn examples(reach: Reach) -> Vec<Claim> {
    let example = format!("{TRIPOD}; l=1");
    vec![
        claim("Abstract", "With two vertices or more, each player gets some.")
            .check("occupation > 0 and occupation < order")
            .on(format!("connected(2..{})", reach.of(8, 9))),
        claim("Section 1", "On a star Black gets all vertices but one.")
            .check("occupation == order - 1")
            .on(format!("star(1..{})", reach.of(40, 200))),
        claim("Section 2", "On a 6-cycle with a leaf at every other vertex, Black gets 4 of 9.")
            .check("occupation == 4 and order == 9")
            .on(&example),
        claim("Section 2, opening at a leaf", "White takes its neighbour, and then all the rest.")
            .check("occupation(moves=[6 + v/2, v]) == 1")
            .on(format!("{example}; v=[0,2,4]")),
        claim(
            "Section 2, opening on the cycle",
            "White gets 5 by the opposite vertex if Black's has a leaf, and by a neighbour if not.",
        )
        .check("occupation(moves=[v, (v + if(v % 2 == 0, 3, s)) % 6]) == 4")
        .on(format!("{example}; v=0..5; s=[1,5]")),
        claim("Section 2, smallest example", "White wins on no smaller graph. This is our addition.")
            .check("2*occupation >= order")
            .on("connected(1..8)"),
    ]
}

fn weights(reach: Reach) -> Vec<Claim> {
    // On one edge with weights z and 1, vertex 2 is the first new one, and hangs from vertex 0.
    let better = |extension| {
        format!("occupation(on={extension}(G), moves=[0]) > occupation(on={extension}(G), moves=[2])")
    };
    let edges = "weighted(path(2),[z,1]); z=2..8";
    let weighted = format!("weightings(H,1..3); n=2..{}; H=connected(n)", reach.of(5, 6));
    vec![
        claim("Section 3", "A weight z may be replaced by a pendant path of z - 1 vertices.")
            .check("occupation == occupation(on=pendant_paths(G))")
            .on("weightings(H,1..3); n=2..4; H=connected(n)")
            .erratum(),
        claim("Section 3, corrected", "With two vertices or more, it may be replaced by z - 1 leaves.")
            .check("occupation == occupation(on=pendant_leaves(G))")
            .on(&weighted),
        claim("Section 3, size", "The extended graph is linear in size, if weights are written in unary.")
            .check("order(on=pendant_paths(G)) == total_weight")
            .on(&weighted),
        claim("Remark 1", "To start at a vertex is strictly better than to start on its pendant path.")
            .check(better("pendant_paths"))
            .on(edges)
            .erratum(),
        claim("Remark 1, corrected", "To start at a vertex is strictly better than to start at one of its leaves.")
            .check(
                "all(all(dist(v,w,on=pendant_leaves(G)) > 1 or occupation(on=pendant_leaves(G), moves=[v]) \
                > occupation(on=pendant_leaves(G), moves=[w]) for w in order..total_weight-1) for v in vertices)",
            )
            .on("weightings(H,1..3); n=2..4; H=connected(n)"),
        claim("Remark 2", "With pendant paths of length l in Section 2, Black gets l + 3 of 3l + 6, which tends to a third.")
            .check("occupation == l + 3 and order == 3*l + 6")
            .on(format!("{TRIPOD}; l=1..{}", reach.of(8, 20))),
    ]
}

fn simplices(reach: Reach) -> Vec<Claim> {
    // A corner outweighs all the other vertices together, so Black's weight counts the corners taken.
    let corners = |number, graphs| {
        claim(number, "White's strategy takes n of the n + 1 corners of V_n.")
            .play("occupation", ("white", "stay_ahead"), "value < 20000")
            .on(graphs)
    };
    vec![
        claim("Remark 3", "V_n has binomial(n(n+1), n) vertices.")
            .check("order == (n^2 + 1) * if(n > 1, (n^2 + 2)/2, 1) * if(n > 2, (n^2 + 3)/3, 1) * if(n > 3, (n^2 + 4)/4, 1)")
            .on("simplex(n); n=1..4"),
        claim("Section 4, coordinates", "V_n has n + 1 corners, and each vertex has a coordinate of at least n.")
            .check(
                "sum(if(degree(c) == n, 1, 0) for c in vertices) == n + 1 \
                and all(any(degree(c) == n and n^2 - dist(v,c) >= n for c in vertices) for v in vertices)",
            )
            .on("simplex(n); n=1..3"),
        claim("Section 4", "On V_2 with corners of weight z, Black gets z + 9 of 3z + 12.")
            .check("occupation == z + 9 and total_weight == 3*z + 12")
            .on("simplex(2,weight=z); z=[2,3,4,5,10,100,1000000]"),
        corners("Section 4, strategy", "simplex(1..2,weight=10000)"),
        corners("Section 4, strategy against a random opponent", "simplex(3..4,weight=10000)")
            .against(Opponent::Random, reach.of(2, 20)),
        corners("Section 4, strategy against a greedy opponent", "simplex(3..4,weight=10000)")
            .against(Opponent::Greedy, reach.of(2, 20)),
    ]
}
