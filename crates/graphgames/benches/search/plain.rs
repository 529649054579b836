//! The baseline: alpha-beta over the bare rules, with bit sets and with no table, ordering or reduction.
//! It handles graphs of up to 64 vertices.

use graphgames::Graph;

/// Max's and Min's vertices, and the picks in order.
#[derive(Default)]
struct Play {
    owned: [u64; 2],
    picks: Vec<usize>,
}

/// Who moves and where they may, or else the final score.
enum Turn {
    Moves(usize, u64),
    Over(i64),
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}

fn alpha_beta(
    rules: &impl Fn(&Play) -> Turn,
    play: &mut Play,
    [mut alpha, mut beta]: [i64; 2],
    nodes: &mut u64,
) -> i64 {
    *nodes += 1;
    let (mover, moves) = match rules(play) {
        Turn::Over(score) => return score,
        Turn::Moves(mover, moves) => (mover, moves),
    };
    for pick in members(moves) {
        play.owned[mover] ^= 1 << pick;
        play.picks.push(pick);
        let score = alpha_beta(rules, play, [alpha, beta], nodes);
        play.picks.pop();
        play.owned[mover] ^= 1 << pick;
        if mover == 0 {
            alpha = alpha.max(score)
        } else {
            beta = beta.min(score)
        }
        if alpha >= beta {
            break;
        }
    }
    if mover == 0 { alpha } else { beta }
}

/// The value of `game`, as the library spells it, and the nodes searched.
pub(crate) fn solve(game: &str, graph: &Graph) -> (String, u64) {
    let order = graph.order();
    let all = u64::MAX >> (64 - order);
    let neighbors: Vec<u64> = (0..order).map(|v| graph.neighbors(v).map(|u| 1 << u).sum()).collect();
    let around = |set: u64| members(set).fold(0, |found, v| found | neighbors[v]);
    let balls = |v: usize| std::iter::successors(Some(1u64 << v), |&ball| Some(ball | around(ball)));
    let distance =
        |u: usize, v: usize| balls(u).take(order).position(|ball| ball >> v & 1 == 1).unwrap_or(order) as i64;
    let distances: Vec<Vec<i64>> = (0..order).map(|u| (0..order).map(|v| distance(u, v)).collect()).collect();
    let free = |play: &Play| all & !(play.owned[0] | play.owned[1]);

    let path = |play: &Play| match play.picks[..] {
        [] => Turn::Moves(1, all),
        [.., end] if neighbors[end] & free(play) == 0 => Turn::Over(distances[play.picks[0]][end]),
        [.., end] => Turn::Moves((play.picks.len() + 1) % 2, neighbors[end] & free(play)),
    };
    let occupation = |play: &Play| {
        let moves = play.owned.map(|own| if own == 0 { free(play) } else { around(own) & free(play) });
        match moves {
            [0, _] => Turn::Over(play.owned[0].count_ones().into()),
            [_, 0] => Turn::Over((all & !play.owned[1]).count_ones().into()),
            _ => Turn::Moves(play.picks.len() % 2, moves[play.picks.len() % 2]),
        }
    };
    let voronoi = |play: &Play| {
        if play.picks.len() < 6 {
            return Turn::Moves(play.picks.len() % 2, free(play));
        }
        let nearest = |row: &[i64], player: usize| members(play.owned[player]).map(|stone| row[stone]).min();
        Turn::Over(distances.iter().map(|row| nearest(row, 1).cmp(&nearest(row, 0)) as i64).sum())
    };
    let domination = |play: &Play| match play.owned {
        [staller, _] if members(staller).any(|v| neighbors[v] & !staller == 0) => Turn::Over(1),
        [_, dominator] if dominator | around(dominator) == all => Turn::Over(0),
        _ => Turn::Moves(play.picks.len() % 2, free(play)),
    };

    let (mut play, mut nodes, wide) = (Play::default(), 0, [-64, 64]);
    let value = match game {
        "distance(first=min)" => alpha_beta(&path, &mut play, wide, &mut nodes).to_string(),
        "occupation" => alpha_beta(&occupation, &mut play, wide, &mut nodes).to_string(),
        "voronoi(rounds=3)" => alpha_beta(&voronoi, &mut play, wide, &mut nodes).to_string(),
        "mb_domination(first=staller)" => ["dominator", "staller"]
            [alpha_beta(&domination, &mut play, [0, 1], &mut nodes) as usize]
            .to_owned(),
        _ => panic!("there is no baseline for {game}"),
    };
    (value, nodes)
}
