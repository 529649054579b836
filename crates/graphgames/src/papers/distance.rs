//! Goddard, Sinko, Slater and Xu, "The graph distance game". S_M is `distance(first=max)`, and S_m is
//! `distance(first=min)`.

use super::claim::{Claim, Reach, claim};
use super::lab::name;
use super::tables::table;
use crate::engine::Method;

const EITHER: &str = "f=[max,min]";

pub(super) fn claims(reach: Reach) -> Vec<Claim> {
    [basics(reach), solved_graphs(reach), grids(reach), calculations(reach), trees(reach)]
        .into_iter()
        .flatten()
        .collect()
}

fn basics(reach: Reach) -> Vec<Claim> {
    let graphs = format!("graphs(1..{})", reach.of(8, 9));
    let played = format!("graphs(1..{})", reach.of(7, 8));
    let complete = |from| format!("complete({from}..12); {EITHER}");
    vec![
        claim("Section 1", "The value on a complete graph is 1.")
            .check("distance(first=f) == 1")
            .on(complete(1))
            .erratum(),
        claim("Section 1, corrected", "The same, with two vertices or more.")
            .check("distance(first=f) == 1")
            .on(complete(2)),
        claim("Section 1, sources", "On a vertex-transitive graph all sources are alike.")
            .check("all(distance(first=f, moves=[v]) == distance(first=f) for v in vertices)")
            .on(format!("torus(3..4,3..5); {EITHER}"))
            .on("circulant(7..12,[1,3])")
            .on("petersen"),
        claim("Observation 1", "S_M is at most the diameter, and S_m at most the radius.")
            .check("distance(first=max) <= diameter and distance(first=min) <= radius")
            .on(&graphs),
        claim("Section 2, LPW", "The first player moves last exactly when there is no perfect matching.")
            .check("last_move == if(has_perfect_matching, second, first)")
            .on(&graphs),
        claim("Section 2, LPW, first player", "Starting outside a maximum matching and following it wins.")
            .play("last_move", ("first", "matching"), "value == first")
            .on(&played)
            .only("not has_perfect_matching"),
        claim("Section 2, LPW, second player", "Following a perfect matching wins.")
            .play("last_move", ("second", "matching"), "value == second")
            .on(&played)
            .only("has_perfect_matching"),
        claim("Observation 2, first half", "S_M > 1 on a bipartite graph with no perfect matching.")
            .check("distance(first=max) > 1")
            .on(&graphs)
            .only("is_bipartite and not has_perfect_matching")
            .erratum(),
        claim("Observation 2, first half, corrected", "The same, on a connected graph with an edge.")
            .check("distance(first=max) > 1")
            .on(&graphs)
            .only("is_bipartite and not has_perfect_matching and is_connected and size > 0"),
        claim(
            "Observation 2, second half",
            "S_M is below an even diameter, if bipartite with a perfect matching.",
        )
        .check("distance(first=max) < diameter")
        .on(&graphs)
        .only("is_bipartite and has_perfect_matching and is_connected and diameter % 2 == 0"),
    ]
}

fn solved_graphs(reach: Reach) -> Vec<Claim> {
    let (long, part, played) = (reach.of(40, 200), reach.of(4, 6), reach.of(3, 4));
    let parts = |most| {
        format!("[multipartite(p,q,r), multipartite(2,p,q,r)]; p=1..{most}; q=p..{most}; r=q..{most}+3")
    };
    let dense = "min_degree >= (4*order - 4)/5";
    let sparse_complements = format!("complement(union(cycle(3..{}),path(5..8)))", reach.of(5, 8));
    let inequality = "(min_degree/2 - 2) - ((order - 1 - min_degree) - 1) > order - min_degree - 2";
    vec![
        claim("Observation 3(a)", "On a path S_M = n - 1 and S_m = floor(n/2).")
            .check("distance(first=max) == order - 1 and distance(first=min) == floor(order/2)")
            .on(format!("path(1..{long})")),
        claim("Observation 3(b)", "The value on a cycle is 1.")
            .check("distance(first=f) == 1")
            .on(format!("cycle(3..{long}); {EITHER}")),
        claim("Observation 3(c)", "On K_{r,s}, S_m = 1, and S_M is 1 if r = s and 2 if not.")
            .check("distance(first=min) == 1 and distance(first=max) == if(r == s, 1, 2)")
            .on(format!("multipartite(r,s); r=1..{part}+2; s=r..{part}+3")),
        claim("Observation 4(a)", "S_m = 1 on a complete multipartite graph that is not bipartite.")
            .check("distance(first=min) == 1")
            .on(parts(part)),
        claim(
            "Observation 4(b)",
            "There S_M is 1 if every part has under half of the vertices, and 2 if not.",
        )
        .check("distance(first=max) == if(2*independence_number < order, 1, 2)")
        .on(parts(part)),
        claim("Observation 4, minimizer's strategy", "Using up the source's part holds the value to 1.")
            .play("distance(first=f)", ("min", "use_up_part"), "value == 1")
            .on(format!("{}; {EITHER}", parts(played)))
            .only(format!("order <= {} and (f == min or 2*independence_number < order)", reach.of(9, 11))),
        claim("Observation 4, maximizer's strategy", "Starting in a part with half of the vertices gets 2.")
            .play("distance(first=max)", ("max", "largest_part"), "value == 2")
            .on(parts(played))
            .only(format!("order <= {} and 2*independence_number >= order", reach.of(10, 12))),
        claim("Theorem 5", "The value is 1 if the least degree is at least (4n - 4)/5.")
            .check("distance(first=f) == 1")
            .on(format!("graphs(1..7); {EITHER}"))
            .only(dense)
            .erratum(),
        claim("Theorem 5, corrected", "The same, with two vertices or more.")
            .check("distance(first=f) == 1")
            .on(format!("graphs(2..{}); {EITHER}", reach.of(8, 9)))
            .on(sparse_complements)
            .only(dense),
        claim("Theorem 5, strategy", "Moving to a non-neighbour of the source whenever possible gets 1.")
            .play("distance(first=f)", ("min", "dense"), "value == 1")
            .on(format!("graphs(2..7); {EITHER}"))
            .on(reach
                .of("complement(union(cycle(3..4),cycle(7)))", "complement(union(cycle(3..5),cycle(6..8)))"))
            .only(dense),
        claim(
            "Theorem 5, inequality in the proof",
            "The displayed strict inequality follows from the bound on the degree.",
        )
        .check(inequality)
        .on("graphs(2..7)")
        .only(dense)
        .erratum(),
        claim(
            "Theorem 5, inequality in the proof, corrected",
            "It follows if the least degree is above (4n - 4)/5.",
        )
        .check(inequality)
        .on("graphs(2..7)")
        .only("min_degree > (4*order - 4)/5"),
    ]
}

fn grids(reach: Reach) -> Vec<Claim> {
    let ladders = format!("grid(2,m); m=1..{}", reach.of(24, 60));
    let played_ladders = format!("grid(2,m); m=1..{}", reach.of(14, 22));
    let long = reach.of(14, 24);
    let shorter = |first| format!("distance(first={first}, on=grid(3,m-2))");
    let lemma = |first, slack| {
        let shorter = shorter(first);
        format!("{shorter} <= m/2 - {slack} implies distance(first={first}) <= {shorter}")
    };
    let three_rows = format!("grid(3,m); m=3..{long}");
    let spread_out = "any(eccentricity(v) == radius and all(all(x == y or dist(v,x) < radius or dist(v,y) < radius \
        or dist(x,y) >= 3 for y in vertices) for x in vertices) for v in vertices)";
    let side = reach.of(7, 8);
    let conjecture = "distance(first=max) == if(k*m % 2 == 0, 1, k + m - 2) and (k*m % 2 == 0 or distance(first=min) == 2)";
    vec![
        claim("Theorem 6", "S_M = 1 on grids with two rows.").check("distance(first=max) == 1").on(&ladders),
        claim("Theorem 6, strategy", "Going clockwise around the rim gets 1.")
            .play("distance(first=max)", ("min", "ladder_clockwise"), "value == 1")
            .on(&ladders),
        claim("Theorem 7", "S_m = 2 floor(m/4) + 1 on grids with two rows, whose radius is floor(m/2) + 1.")
            .check("distance(first=min) == 2*floor(m/4) + 1 and radius == floor(m/2) + 1")
            .on(&ladders),
        claim("Theorem 7, Claim", "S_m is below an even radius, if bipartite with no leaf and a centre's farthest vertices are 3 apart.")
            .check("distance(first=min) < radius")
            .on(format!("connected(4..{})", reach.of(8, 9)))
            .on("grid(2,2..14)")
            .only(format!("is_bipartite and min_degree >= 2 and radius % 2 == 0 and {spread_out}")),
        claim("Theorem 7, use of the Claim", "The Claim applies to every two-row grid of even radius.")
            .check(spread_out)
            .on("grid(2,m); m=2..15")
            .only("m % 4 >= 2")
            .erratum(),
        claim("Theorem 7, use of the Claim, corrected", "The same, except with three columns.")
            .check(spread_out)
            .on("grid(2,m); m=2..15")
            .only("m % 4 >= 2 and m != 3"),
        claim("Theorem 7, minimizer's strategy", "Starting in the centre and using up the farthest vertices attains it.")
            .play("distance(first=min)", ("min", "ladder_centre"), "value <= 2*floor(m/4) + 1")
            .on(played_ladders),
        claim("Theorem 7, maximizer's strategy", "Going round the nearer end and then snaking attains it.")
            .play("distance(first=min)", ("max", "ladder_snake"), "value >= 2*floor(m/4) + 1")
            .on(&ladders),
        claim("Theorem 8", "S_M = m + 1 on grids with three rows and odd m.")
            .check("distance(first=max) == m + 1")
            .on(format!("grid(3,m); m=1..{long}+1:2")),
        claim("Theorem 8, strategy", "The maximizer can steer from corner to corner.")
            .play("distance(first=max)", ("max", "three_rows"), "value == m + 1")
            .on(format!("grid(3,m); m=1..{}:2", reach.of(13, 19))),
        claim("Theorem 8, proof", "From the bottom of the last column but one, the maximizer moves right.")
            .check("distance(first=max, moves=[0,3,6,7,8]) == 4")
            .on("grid(3,3)")
            .erratum(),
        claim("Theorem 8, proof, corrected", "She moves up from there, and right from the top.")
            .check("distance(first=max, moves=[0,3,6,7,4]) == 4 and distance(first=max, moves=[0,1,2]) == 4")
            .on("grid(3,3)"),
        claim("Lemma 1(a)", "Two more columns on three rows do not raise an S_m of at most m/2 - 2.").check(lemma("min", 2)).on(&three_rows),
        claim("Lemma 1(b)", "Nor an S_M of at most m/2 - 3.").check(lemma("max", 3)).on(&three_rows),
        claim("Lemma 1(c)", "They never lower S_m.").check(format!("distance(first=min) >= {}", shorter("min"))).on(&three_rows),
        claim("Lemma 1(d)", "They never lower S_M.").check(format!("distance(first=max) >= {}", shorter("max"))).on(&three_rows),
        claim("Theorem 9(a)", "S_M = 1 on grids with three rows and even m.")
            .check("distance(first=max) == 1")
            .on(format!("grid(3,m); m=2..{long}:2")),
        claim("Theorem 9(b)", "On three rows S_m is 1 for even m, and 2 for odd m from 3.")
            .check("distance(first=min) == 1 + m % 2")
            .on(format!("grid(3,m); m=2..{long}")),
        table(claim("Table 1", "The values on grids."), ("distance", "grid"), 49, reach)
            .shown_by("graphgames table 'distance(first=min)' 'grid(2..7,2..7)' --method search"),
        claim("Conjecture 1", "On grids S_M is 1 if km is even; if km is odd, S_M = k + m - 2 and S_m = 2.")
            .check(conjecture)
            .on("grid(k,m); k=1..4; m=max(k,2)..5")
            .erratum(),
        claim("Conjecture 1, corrected", "The same, with two rows and columns or more. It is open in general.")
            .check(conjecture)
            .on(format!("grid(k,m); k=2..{side}; m=k..{}", reach.of(7, 9))),
    ]
}

fn calculations(reach: Reach) -> Vec<Claim> {
    let odd_tori = "torus(k,m); k=3..5:2; m=k..7:2";
    vec![
        table(claim("Table 2", "The values on tori."), ("distance", "torus"), 36, reach)
            .shown_by("graphgames table 'distance(first=min)' 'torus(3..6,3..6)' --method search"),
        claim("Section 4.4, odd tori", "Before the 5 by 11 torus, S_m is 2 on tori of odd order.")
            .check("distance(first=min) == 2")
            .on(odd_tori)
            .erratum(),
        claim(
            "Section 4.4, odd tori, corrected",
            "The same, except on the 3 by 3 torus, as Table 2 itself shows.",
        )
        .check("distance(first=min) == 2")
        .on(odd_tori)
        .only("m > 3"),
        table(claim("Table 3", "The values on rook's graphs."), ("distance", "rook"), 20, reach)
            .shown_by("graphgames table 'distance(first=min)' 'rook(2..4,2..5)' --method search"),
        claim("Section 4.4, rook's graphs", "A rook's graph has diameter 2.")
            .check("diameter == 2")
            .on("rook(2..6,2..6)"),
        claim("Section 4.4, hypercubes", "On the first five hypercubes S_M is 1, and S_m is 1, 1, 3, 3, 3.")
            .check("distance(first=max) == 1 and distance(first=min) == if(d < 3, 1, 3)")
            .on("hypercube(d); d=1..5"),
    ]
}

fn trees(reach: Reach) -> Vec<Claim> {
    let most = reach.of(10, 13);
    let nearby = "x < y and degree(x) == 1 and degree(y) == 1 \
        and sum(if(degree(v) > 2 and dist(x,v) + dist(v,y) == dist(x,y), 1, 0) for v in vertices) <= 1";
    vec![
        claim("Section 5", "S_M is at most S_m on grids with two rows.")
            .check("distance(first=max) <= distance(first=min)")
            .on("grid(2,1..24)"),
        claim("Theorem 10", "S_M > S_m on a tree with three vertices or more.")
            .check("distance(first=max) > distance(first=min)")
            .on(format!("trees(3..{})", reach.of(14, 18))),
        claim(
            "Theorem 10, Claim",
            "For nearby leaves at distance d, S_m <= 1 + floor(d/2) and 1 + ceil(d/2) <= S_M.",
        )
        .check(format!(
            "all(all({nearby} implies distance(first=min) <= 1 + floor(dist(x,y)/2) \
                and 1 + ceil(dist(x,y)/2) <= distance(first=max) for y in vertices) for x in vertices)"
        ))
        .on(format!("trees(3..{most})")),
        claim("Section 5.1", "Two passes over a tree give its value.").run(
            format!("trees(1..{most}) with either player first, --method auto against --method search"),
            move |lab| {
                for tree in lab.graphs(&format!("trees(1..{most})"))? {
                    for game in ["distance(first=max)", "distance(first=min)"] {
                        let agree = lab.value(game, &tree, Method::Auto)?
                            == lab.value(game, &tree, Method::Search)?;
                        lab.case(agree, || format!("{game} on {}", name(&tree)))?;
                    }
                }
                Ok(())
            },
        ),
        claim("Section 5.1, running time", "That takes linear time.")
            .untested("a bound on running time is a matter for benchmarks, not for finitely many values"),
    ]
}
