//! Kiyomi, Saitoh and Uehara, "Voronoi game on a path". Their P_n is `path(n+1)`, so n here is their n + 1.

use super::claim::{Claim, Reach, claim};
use super::lab::Lab;
use crate::engine::{Game, Halt};
use crate::games::voronoi::Voronoi;
use crate::strategies::voronoi::Stones;

const GAME: &str = "voronoi(rounds=t)";
const ODD: &str = "n % 2 == 1 and t > 1";

/// Paths or cycles on `least..=most` vertices, with as many of `rounds` rounds as fit.
fn boards(family: &str, least: usize, (most, rounds): (usize, usize)) -> String {
    format!("{family}(n); n={least}..{most}; t=1..min({rounds},floor(n/2))")
}

pub(super) fn claims(reach: Reach) -> Vec<Claim> {
    let (searched, played) = (reach.of((16, 5), (22, 6)), reach.of((13, 4), (16, 8)));
    let (paths, played) = (boards("path", 2, searched), boards("path", 2, played));
    let remarks = vec![
        claim("Section 5, cycles", "The game on a cycle is a draw.")
            .check("voronoi(rounds=t) == 0")
            .on(boards("cycle", 3, searched)),
        claim(
            "Section 1, cited results",
            "The game is PSPACE-complete, and favours Black on large complete k-ary trees.",
        )
        .untested("they are quoted from other papers, without the conditions that a test would need"),
    ];
    [basics(reach, &paths), white(reach, &paths, &played), black(reach, &paths, &played), remarks]
        .into_iter()
        .flatten()
        .collect()
}

/// Gives `test` each position after up to `rounds` whole rounds on the paths with up to `most` vertices.
fn each_position(
    lab: &mut Lab<'_>,
    (most, rounds): (usize, usize),
    test: impl Fn(&mut Lab<'_>, &Voronoi, &[usize]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    for path in lab.graphs(&format!("path(2..{most})"))? {
        let (order, game) = (path.order(), Voronoi::new(&path, 1, 1, 1)?);
        let mut lines = vec![Vec::new()];
        for placed in 0..2 * rounds {
            // Each player's stones go from left to right, so that every position is met once.
            let longer = |line: Vec<usize>| {
                let from = if placed < 2 { 0 } else { line[placed - 2] };
                let free: Vec<_> = (from..order).filter(|v| !line.contains(v)).collect();
                free.into_iter().map(move |v| [&line[..], &[v]].concat())
            };
            lines = lines.into_iter().flat_map(longer).collect();
            if placed % 2 == 1 {
                lines.iter().try_for_each(|line| test(lab, &game, line))?;
            }
        }
    }
    Ok(())
}

/// Black's margin after `line`, by the rules.
fn margin(game: &Voronoi, line: &[usize]) -> Result<i64, Halt> {
    let mut position = game.start()?;
    line.iter().try_for_each(|&pick| game.play(&mut position, pick))?;
    Ok(game.score(&position)?)
}

fn segments_give_the_margin(lab: &mut Lab<'_>, game: &Voronoi, line: &[usize]) -> Result<(), Halt> {
    let order = game.graph.order();
    lab.case(Stones::new(order, line.to_vec()).lead() == margin(game, line)?, || {
        format!("path({order}) after {line:?}")
    })
}

fn neutral_moves_are_answered(lab: &mut Lab<'_>, game: &Voronoi, line: &[usize]) -> Result<(), Halt> {
    let order = game.graph.order();
    if line.len() + 2 > order || margin(game, line)? > 0 {
        return Ok(());
    }
    let (stones, free) = (Stones::new(order, line.to_vec()), (0..order).filter(|v| !line.contains(v)));
    for black in free.clone().filter(|&v| stones.segment_around(v).1.is_none()) {
        let line = [line, &[black]].concat();
        let mut replies = Stones::new(order, line.clone()).spoil();
        if replies.is_empty() {
            replies.extend(free.clone().filter(|&v| v != black));
        }
        for white in replies {
            let line = [&line[..], &[white]].concat();
            lab.case(margin(game, &line)? <= 0, || format!("path({order}) after {line:?}"))?;
        }
    }
    Ok(())
}

fn positions(reach: Reach) -> ((usize, usize), String) {
    let (most, rounds) = reach.of((10, 3), (13, 4));
    ((most, rounds), format!("every position after up to {rounds} rounds on path(2..{most})"))
}

fn basics(reach: Reach, paths: &str) -> Vec<Claim> {
    let (long, (sizes, positions)) = (reach.of(64, 200), positions(reach));
    vec![
        claim(
            "Theorem 1",
            "The game on a path is a draw, except that Black wins one round on an odd number of vertices.",
        )
        .check("voronoi(rounds=t) == if(t == 1, n % 2, 0)")
        .on(paths),
        claim(
            "Section 2, segments",
            "The margin is the free vertices of black segments less those of white ones.",
        )
        .run(positions, move |lab| each_position(lab, sizes, segments_give_the_margin)),
        claim("Observation 1(1)", "The game is a draw when the stones fill the graph.")
            .check("voronoi(rounds=order/2) == 0")
            .on(format!("graphs(2..{}:2)", reach.of(6, 8))),
        claim("Observation 1(2-1)", "Black wins one round on a path of odd order, in the centre.")
            .check("voronoi(moves=[(n - 1)/2]) > 0")
            .on(format!("path(n); n=3..{long}:2")),
        claim(
            "Observation 1(2-2)",
            "One round on a path of even order is a draw, and Black loses away from the centre.",
        )
        .check("voronoi == 0 and all(voronoi(moves=[v]) < 0 for v in 0..n/2-2)")
        .on(format!("path(n); n=2..{long}:2")),
    ]
}

fn white(reach: Reach, paths: &str, played: &str) -> Vec<Claim> {
    let plays = |number, statement, strategy| {
        claim(number, statement).play(GAME, ("white", strategy), "value <= 0").on(played)
    };
    let (sizes, positions) = positions(reach);
    vec![
        claim("Lemma 2", "Black cannot win on a path of even order.").check("voronoi(rounds=t) <= 0").on(paths).only("n % 2 == 0"),
        plays("Lemma 2, strategy", "Mirroring draws there.", "mirror").only("n % 2 == 0"),
        claim("Lemma 3", "White does not lose once Black has taken one end and White the other.")
            .check("voronoi(rounds=t, moves=[0, n - 1]) <= 0")
            .on(paths),
        plays("Lemma 3, strategy", "Playing in every black segment as it appears does not lose.", "lemma3"),
        claim("Lemma 4", "If Black is not ahead and plays in a neutral segment, every answer that the proof allows keeps it so.")
            .run(positions, move |lab| each_position(lab, sizes, neutral_moves_are_answered)),
        plays("Lemma 4, strategy", "So White does not lose while Black plays in neutral segments.", "lemma4").only("n >= 3*t"),
        claim("Lemma 5", "White does not lose on a path of odd order if Black starts off the centre.")
            .check("all(voronoi(rounds=t, moves=[v]) <= 0 for v in 0..(n - 3)/2)")
            .on(paths)
            .only(ODD),
        plays("Lemma 5, strategy", "Mirroring, with Lemma 4 around the centre, does not lose.", "lemma5").only(ODD).erratum(),
        claim("Lemma 6", "White does not lose two rounds or more if Black starts in the centre.")
            .check("voronoi(rounds=t, moves=[(n - 1)/2]) <= 0")
            .on(paths)
            .only(ODD),
        plays("Lemma 6, strategy", "Playing next to the centre, and then mirroring or shadowing, does not lose.", "lemma6")
            .only(ODD)
            .erratum(),
        claim("Lemma 6, first reply", "The vertex next to the centre is a safe reply.")
            .check("voronoi(rounds=t, moves=[(n - 1)/2, (n + 1)/2]) <= 0")
            .on(boards("path", 5, (13, 4)))
            .only(ODD)
            .erratum(),
        plays(
            "Lemma 5 and Lemma 6, strategy, corrected",
            "White does not lose by taking key points, outermost first, and then being greedy. This is our addition.",
            "key_points",
        )
        .only("t > 1 or n % 2 == 0"),
        claim("Theorem 7", "Black cannot win two rounds or more on a path.").check("voronoi(rounds=t) <= 0").on(paths).only("t > 1"),
    ]
}

fn black(reach: Reach, paths: &str, played: &str) -> Vec<Claim> {
    let plays =
        |number, statement, strategy| claim(number, statement).play(GAME, ("black", strategy), "value >= 0");
    let safe = |number, statement, when| {
        claim(number, statement).check("voronoi(rounds=t) >= 0").on(paths).only(when)
    };
    let (gap, rounds) = reach.of((4, 3), (5, 4));
    let spaced = |extra| format!("path(t*(l+{extra})); t=1..{rounds}; l=1..{gap}");
    let last_index = |rounded| format!("floor(l/2) + (t - 1)*(l + 1) == order - 1 - {rounded}(l/2)");
    let few_over = "0 < n % t and n % t <= t/2";
    vec![
        plays("Lemma 8", "White cannot win if Black gets evenly spaced vertices.", "lemma8").on(spaced(1)),
        claim("Lemma 8, last index", "The last of them is floor(l/2) from the end.").check(last_index("floor")).on(spaced(1)).erratum(),
        claim("Lemma 8, last index, corrected", "It is ceil(l/2) from the end.").check(last_index("ceil")).on(spaced(1)),
        safe("Lemma 9", "White cannot win if the order is t(l + 2) with l > 0.", "n % t == 0 and n >= 3*t"),
        plays("Lemma 9, strategy", "One vertex of each pair, from floor(l/2), with the opening of Lemma 10, does not lose.", "lemma9")
            .on(spaced(2))
            .erratum(),
        plays("Lemma 9, strategy, corrected", "The same, with the pairs from ceil(l/2).", "lemma9_ceil").on(spaced(2)),
        safe("Lemma 10", "White cannot win if the order leaves a remainder of at most t/2.", few_over),
        plays("Lemma 10, strategy", "The pairs, with rules (a) and (b) for the longer gaps, do not lose.", "lemma10")
            .on(played)
            .only(few_over)
            .erratum(),
        plays("Lemma 10, strategy with ceil(l/2)", "The same, with the pairs from ceil(l/2).", "lemma10_ceil")
            .on(played)
            .only(few_over)
            .erratum(),
        safe("Lemma 11", "White cannot win if the remainder is above t/2.", "n % t > t/2"),
        claim("Lemma 11, strategy", "The same strategy serves there.")
            .untested("it is not specified: long and short gaps cannot alternate r times among the t - 1 gaps"),
        plays(
            "Lemma 10 and Lemma 11, strategy, corrected",
            "Black does not lose by taking key points, outermost first, and then being greedy. This is our addition.",
            "key_points",
        )
        .on(played),
        claim("Theorem 12", "White cannot win on a path.").check("voronoi(rounds=t) >= 0").on(paths),
    ]
}
