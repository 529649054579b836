//! Which proved result covers a threshold.

use super::{Sets, Side, Threshold, formulas, triangle_free};
use crate::engine::{Bounds, Context, Shortcut};
use crate::graph::{Effort, GaveUp, Graph, GraphKind};

/// The threshold against a Maker of bias 1. If a `bias` is given, bounds that tell whether it is enough will do.
pub(super) fn threshold(
    graph: &Graph,
    sets: &Sets,
    first: Side,
    bias: Option<usize>,
    context: &Context<'_>,
) -> Option<Shortcut> {
    if graph.kind() != GraphKind::Undirected {
        return None;
    }
    let by_degrees = |bounds| Some(Shortcut { method: "degree theorem", bounds, line: None });
    let singletons = match sets {
        Sets::Given => 0,
        Sets::Cliques => {
            if let Some((threshold, method)) = formulas::threshold(graph, first) {
                return Some(Shortcut { method, bounds: Bounds::exact(threshold as i64), line: None });
            }
            match graph.find_triangle(&mut Effort::as_long_as(&|| context.poll().is_ok())) {
                Ok(true) => return None,
                Ok(false) => (0..graph.order()).filter(|&v| graph.degree(v) == 0).count(),
                Err(GaveUp) => return by_degrees(Bounds::new(1, Threshold::NONE)),
            }
        }
        _ => return None,
    };
    let bounds = match first {
        Side::Breaker => triangle_free::breaker_first(graph, singletons, bias, context),
        Side::Maker if singletons > 0 => Bounds::exact(Threshold::NONE),
        Side::Maker => Bounds::exact((0..graph.order()).map(|v| graph.degree(v)).fold(1, usize::max) as i64),
    };
    by_degrees(bounds)
}
