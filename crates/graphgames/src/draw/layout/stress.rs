//! Any connected graph, by stress majorisation (Gansner, Koren and North): distances on the page are
//! made to follow distances in the graph. The starts are seeded and the arithmetic is IEEE's basic
//! operations, so the result is the same on every machine.

use crate::draw::geometry::{Frame, Point, centroid, hull, point, sides};
use crate::graph::{Graph, Random};

/// No two vertices end up much nearer than this.
const ELBOW_ROOM: f64 = 0.85;
/// Graphs up to this order are laid out from several starts, and the clearest result is kept.
const FEW: usize = 40;

pub(super) fn layout(graph: &Graph) -> Vec<Point> {
    let order = graph.order();
    let distances: Vec<Vec<f64>> =
        (0..order).map(|v| graph.distances_from(v).into_iter().map(f64::from).collect()).collect();
    let mut random = Random::new(0);
    let mut starts = vec![classical_scaling(&distances, &mut random)];
    if order <= FEW {
        starts.extend((0..11).map(|_| (0..order).map(|_| jitter(&mut random) * 4.0).collect()));
    }
    let mut best: Option<(f64, Vec<Point>)> = None;
    for mut points in starts {
        majorise(&mut points, &distances);
        let stress = stress(&points, &distances);
        spread(&mut points, graph);
        let cost = stress + if order <= FEW { clutter(&points, graph) } else { 0.0 };
        if best.as_ref().is_none_or(|(least, _)| cost < least - 1e-6) {
            best = Some((cost, points));
        }
    }
    upright(best.map_or_else(Vec::new, |(_, points)| points), graph)
}

fn jitter(random: &mut Random) -> Point {
    let mut coordinate = || random.below(1 << 20) as f64 / f64::from(1 << 20) - 0.5;
    point(coordinate(), coordinate())
}

/// The two leading eigenvectors of the doubly centred squared distances, by power iteration.
fn classical_scaling(distances: &[Vec<f64>], random: &mut Random) -> Vec<Point> {
    let centre = |points: &mut Vec<Point>| {
        let mean = centroid(points);
        points.iter_mut().for_each(|p| *p = *p - mean);
    };
    let mut axes: Vec<Point> = distances.iter().map(|_| jitter(random)).collect();
    let mut lengths = point(1.0, 1.0);
    for _ in 0..30 {
        centre(&mut axes);
        let image = |row: &Vec<f64>| {
            row.iter().zip(&axes).fold(Point::default(), |sum, (d, &p)| sum + p * (-0.5 * d * d))
        };
        axes = distances.iter().map(image).collect();
        centre(&mut axes);
        let norm = |axes: &[Point], of: fn(&Point) -> f64| {
            axes.iter().map(|p| of(p) * of(p)).sum::<f64>().sqrt().max(1e-9)
        };
        lengths.x = norm(&axes, |p| p.x);
        let shared = axes.iter().map(|p| p.x * p.y).sum::<f64>() / lengths.x;
        axes.iter_mut().for_each(|p| *p = point(p.x / lengths.x, p.y - shared * p.x / lengths.x));
        lengths.y = norm(&axes, |p| p.y);
        axes.iter_mut().for_each(|p| p.y /= lengths.y);
    }
    // Twins would start at one point, and never part.
    let scaled = |p: &Point| point(p.x * lengths.x.sqrt(), p.y * lengths.y.sqrt()) + jitter(random) * 0.05;
    axes.iter().map(scaled).collect()
}

/// Moves each vertex in turn to where the others would have it, until nothing moves.
fn majorise(points: &mut [Point], distances: &[Vec<f64>]) {
    let rounds = (40_000_000 / (points.len() * points.len())).clamp(30, 400);
    for _ in 0..rounds {
        let mut moved = 0.0f64;
        for (v, row) in distances.iter().enumerate() {
            let (mut sum, mut total) = (Point::default(), 0.0);
            for (&other, &distance) in points.iter().zip(row).filter(|&(_, &distance)| distance > 0.0) {
                let weight = 1.0 / (distance * distance);
                sum = sum + (other + (points[v] - other).unit() * distance) * weight;
                total += weight;
            }
            let next = sum * (1.0 / total);
            moved = moved.max((next - points[v]).length());
            points[v] = next;
        }
        if moved < 2e-4 {
            break;
        }
    }
}

fn pairs(order: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..order).flat_map(|v| (0..v).map(move |u| (u, v)))
}

fn stress(points: &[Point], distances: &[Vec<f64>]) -> f64 {
    let error = |(u, v): (usize, usize)| (points[u] - points[v]).length() / distances[u][v] - 1.0;
    pairs(points.len()).map(error).map(|error| error * error).sum()
}

/// A cost for crossings, and a greater one for edges that run through vertices.
fn clutter(points: &[Point], graph: &Graph) -> f64 {
    let edges: Vec<(usize, usize)> = graph.edges().collect();
    let straddles = |(a, b): (usize, usize), (c, d): (usize, usize)| {
        let side = |v: usize| (points[b] - points[a]).cross(points[v] - points[a]);
        side(c) * side(d) < -1e-9
    };
    let crossings =
        pairs(edges.len()).filter(|&(e, f)| straddles(edges[e], edges[f]) && straddles(edges[f], edges[e]));
    let struck = edges.iter().flat_map(|&(a, b)| {
        let near =
            move |&v: &usize| v != a && v != b && points[v].distance_to_segment(points[a], points[b]) < 0.33;
        (0..points.len()).filter(near)
    });
    0.25 * crossings.count() as f64 + 0.6 * struck.count() as f64
}

/// Enlarges a crowded layout, and pushes apart the vertices that are still too near.
fn spread(points: &mut [Point], graph: &Graph) {
    let order = points.len();
    let nearest = |v: usize| {
        (0..order).filter(|&u| u != v).map(|u| (points[u] - points[v]).length()).fold(f64::MAX, f64::min)
    };
    let mut gaps: Vec<f64> = (0..order).map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    let wanted = (0.85 + 0.14 * graph.size() as f64 / order as f64).clamp(1.05, 1.5);
    let scale = (wanted / gaps[order / 3]).clamp(1.0, 1.0 + (order as f64).sqrt() / 2.0);
    points.iter_mut().for_each(|p| *p = *p * scale);
    for _ in 0..40 {
        let mut crowded = false;
        for (u, v) in pairs(order) {
            let apart = points[v] - points[u];
            if apart.dot(apart) < 0.9 * ELBOW_ROOM * ELBOW_ROOM {
                let push = apart.unit() * ((ELBOW_ROOM - apart.length()) * 0.6);
                (points[u], points[v], crowded) = (points[u] - push, points[v] + push, true);
            }
        }
        if !crowded {
            break;
        }
    }
}

/// Turns the layout so that it is wide rather than tall, mirrors itself if it can, and has edges that
/// are level or plumb.
fn upright(points: Vec<Point>, graph: &Graph) -> Vec<Point> {
    let middle = centroid(&points);
    let points: Vec<Point> = points.iter().map(|&p| p - middle).collect();
    let directions: Vec<Point> = graph.edges().map(|(u, v)| (points[v] - points[u]).unit()).collect();
    let rim = hull(&points);
    let mut axes: Vec<Point> = sides(&rim).map(|(a, b)| (b - a).unit()).collect();
    axes.extend(rim.iter().map(|p| p.unit()).chain(directions.iter().copied().take(60)));
    let turn = |axis: Point| points.iter().map(|p| p.along(axis)).collect::<Vec<_>>();
    let merit = |axis: Point| {
        let turned = turn(axis);
        let size = Frame::around(turned.iter().copied()).size();
        let square = directions.iter().map(|d| d.along(axis)).filter(|d| d.x.abs().min(d.y.abs()) < 0.06);
        let mirrors = |flip: Point| {
            let image = |p: &Point| point(p.x * flip.x, p.y * flip.y);
            turned.iter().all(|p| turned.iter().any(|&q| (image(p) - q).length() < 0.12))
        };
        let symmetry = [(point(-1.0, 1.0), 1.0), (point(1.0, -1.0), 0.8)]
            .iter()
            .find(|(flip, _)| points.len() <= 200 && mirrors(*flip))
            .map_or(0.0, |&(_, worth)| worth);
        symmetry + square.count() as f64 / directions.len() as f64 - 3.0 * size.y / (size.x + size.y)
    };
    let rated = axes.iter().flat_map(|&axis| [axis, axis.left()]).map(|axis| (merit(axis), axis));
    let best = rated.reduce(|best, next| if next.0 > best.0 + 1e-3 { next } else { best });
    let turned = turn(best.map_or(point(1.0, 0.0), |(_, axis)| axis));
    // The heavy side goes down, and low numbers go to the left.
    let lean: f64 = turned.iter().enumerate().map(|(v, p)| v as f64 * p.x).sum();
    let sink = -Frame::around(turned.iter().copied()).centre().y;
    turned.iter().map(|p| point(p.x * lean.signum(), p.y * sink.signum())).collect()
}
