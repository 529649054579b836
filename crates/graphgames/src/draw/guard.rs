//! Keeps what the page asks for small. The size of each graph in an expression is forecast before it is
//! built, from the inside outwards, so the arguments of a call are known to be small by its turn.

use std::sync::Arc;

use crate::catalogue::{Catalogue, EntryKind, Type};
use crate::engine::{Context, MAX_BOARD, Options};
use crate::error::{Error, Result};
use crate::graph::Graph;
use crate::language::{Env, Position, Scope};
use crate::value::Value;

const MAX_LINKS: usize = 10_000;
/// Listing transversals cannot be interrupted, and on this many vertices there are under 200,000.
const MAX_TRANSVERSAL_ORDER: u128 = 20;
const MAX_DEPTH: usize = 16;

fn too_large(what: &str) -> Error {
    Error::too_large(format!(
        "{what} is past the page's limit of {MAX_BOARD} vertices and {MAX_LINKS} edges or sets"
    ))
    .with_hint("use a smaller graph")
}

/// A bracket that is open: where its call begins, and where each of its arguments does.
struct Open {
    call: usize,
    arguments: Vec<usize>,
}

impl Catalogue {
    /// The graph that an expression or a graph6 string stands for, if it is small. No file is read.
    #[doc(hidden)]
    pub fn page_graph(&self, text: &str, options: &Options) -> Result<Arc<Graph>> {
        let context = Context::new(options, 1);
        let value = self.forecast(text, &context).and_then(|()| self.constant(text, &context));
        let graph = match value {
            Ok(Value::Graph(graph)) => graph,
            Ok(_) => {
                return Err(Error::usage("this is not one graph").with_hint("write one such as grid(3,4)"));
            }
            Err(error) if text.contains("~~") => return Err(error),
            Err(error) => Arc::new(Graph::from_graph6(text).map_err(|_| error)?),
        };
        check_small(&graph).map(|()| graph)
    }

    /// Refuses a graph that is too large for the page.
    #[doc(hidden)]
    pub fn page_admits(&self, graph: &Graph) -> Result<()> {
        check_small(graph)
    }

    /// As [`Position::new`], if the graph and any others that the game names are small.
    #[doc(hidden)]
    pub fn page_position(&self, game: &str, graph: &Arc<Graph>, options: &Options) -> Result<Position> {
        check_small(graph)?;
        self.forecast(game, &Context::new(options, 1))?;
        Position::new(self, game, graph.clone(), options)
    }

    fn constant(&self, text: &str, context: &Context<'_>) -> Result<Value> {
        let expression = Scope::new(self).compile(text, "the graph")?;
        let value = expression.evaluate(&Env { graph: None, bindings: &[], context })?.value;
        value.ok_or_else(|| Error::too_large("this expression takes too long to work out"))
    }

    fn forecast(&self, text: &str, context: &Context<'_>) -> Result<()> {
        let (mut open, mut word, mut quote, mut escaped) = (Vec::<Open>::new(), 0, None, false);
        for (i, c) in text.char_indices() {
            let is_letter = c.is_alphanumeric() || c == '_';
            if quote.is_some() {
                (quote, escaped) = (quote.filter(|&mark| escaped || c != mark), !escaped && c == '\\');
            } else if text[i..].starts_with("..") || (!is_letter && text[word..i].trim() == "for") {
                return Err(Error::usage(
                    "the page plays one game on one graph, so it takes no range or `for`",
                )
                .with_hint("write the arguments out, as in grid(3,4)"));
            } else if c == '(' || c == '[' {
                open.push(Open { call: word, arguments: vec![i + 1] });
                if open.len() > MAX_DEPTH {
                    return Err(Error::too_large(format!(
                        "the page takes brackets {MAX_DEPTH} deep at most"
                    )));
                }
            } else if let (',', Some(innermost)) = (c, open.last_mut()) {
                innermost.arguments.push(i + 1);
            } else if (c == ')' || c == ']')
                && let Some(Open { call, mut arguments }) = open.pop()
            {
                arguments.push(i + 1);
                let given: Vec<&str> = arguments.windows(2).map(|ends| &text[ends[0]..ends[1] - 1]).collect();
                self.forecast_call(text[call..arguments[0] - 1].trim(), &given, context)?;
            } else {
                quote = matches!(c, '"' | '\'').then_some(c);
            }
            // A word keeps the spaces after it, since they may come before its bracket.
            if is_letter && text[..i].ends_with(char::is_whitespace) {
                word = i;
            } else if !is_letter && !c.is_whitespace() {
                word = i + c.len_utf8();
            }
        }
        Ok(())
    }

    fn forecast_call(&self, name: &str, given: &[&str], context: &Context<'_>) -> Result<()> {
        let Some(entry) = self.get(name).filter(|entry| entry.kind() == EntryKind::Graph) else {
            return Ok(());
        };
        if entry.yields == Type::Graphs {
            return Err(
                Error::usage(format!("`{name}` stands for many graphs")).with_hint("the page plays on one")
            );
        }
        let (mut sizes, mut next) = (vec![0u128; entry.parameters.len().max(2)], 0);
        for argument in given.iter().filter(|argument| !argument.trim().is_empty()) {
            let named = argument.split_once('=').and_then(|(name, value)| {
                Some((entry.parameters.iter().position(|parameter| parameter.name == name.trim())?, value))
            });
            let (place, source) =
                named.unwrap_or((next.min(entry.parameters.len().saturating_sub(1)), argument));
            next += usize::from(named.is_none());
            if entry
                .parameters
                .get(place)
                .is_some_and(|p| matches!(&*p.name, "seed" | "weight" | "weights" | "steps" | "removed"))
            {
                continue;
            }
            sizes[place] += magnitude(name, &self.constant(source, context)?)?;
        }
        let (a, b) = (sizes[0], sizes[1]);
        let power = |base: u128, exponent: u128| base.saturating_pow(exponent.min(128) as u32);
        let order = match name {
            "grid" | "cylinder" | "torus" | "rook" | "king" | "in_a_row" | "caterpillar" => {
                a.saturating_mul(b).max(a)
            }
            "cartesian" | "strong" | "corona" => a.saturating_mul(b),
            "hypercube" => power(2, a),
            "kary_tree" => power(a, b).max(b),
            "simplex" => power(a, a + 1),
            "transversals" if a > MAX_TRANSVERSAL_ORDER => u128::MAX,
            _ => sizes.iter().copied().max().unwrap_or(0),
        };
        if order > MAX_BOARD as u128 { Err(too_large(&format!("this `{name}`"))) } else { Ok(()) }
    }
}

/// How many vertices an argument of the entry `name` stands for.
fn magnitude(name: &str, value: &Value) -> Result<u128> {
    Ok(match value {
        Value::Integer(number) => number.unsigned_abs().into(),
        Value::List(items) => {
            items.iter().try_fold(0, |most, item| magnitude(name, item).map(|size| size.max(most)))?
        }
        // This is how sparse6 begins an order of more than 258,047.
        Value::Text(line) if line.trim_start_matches(">>sparse6<<").trim().starts_with(":~~") => {
            u64::MAX.into()
        }
        Value::Graph(graph) => {
            check_small(graph)?;
            match name {
                "line_graph" => graph.size() as u128,
                "pendant_leaves" | "pendant_paths" => graph.total_weight() as u128,
                _ => graph.order() as u128,
            }
        }
        _ => 0,
    })
}

fn check_small(graph: &Graph) -> Result<()> {
    if graph.order() <= MAX_BOARD && graph.size() <= MAX_LINKS {
        return Ok(());
    }
    Err(too_large(&format!("a {} of order {} and size {}", graph.kind().noun(), graph.order(), graph.size())))
}
