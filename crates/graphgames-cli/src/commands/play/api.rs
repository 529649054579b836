//! What the page asks, and the answers. Text from a request is only ever parsed, and is never a path.

use std::sync::{Arc, mpsc};

use graphgames::{
    Catalogue, Error, ErrorKind, Graph, Options, Outcome, Picture, Position, Progress, Result, Value,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Opening;
use super::server::MAX_BODY;

#[derive(Deserialize)]
#[serde(untagged, expecting = "a graph is an expression, or has a kind, labels, weights and links")]
enum Board {
    Expression(String),
    Drawn {
        kind: Kind,
        labels: Vec<String>,
        weights: Vec<String>,
        links: Vec<Vec<usize>>,
        places: Option<Vec<[f64; 2]>>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Graph,
    Digraph,
    Hypergraph,
}

#[derive(Deserialize)]
pub(super) struct View {
    game: String,
    graph: Board,
    moves: Vec<String>,
    step: usize,
    numbers: bool,
    labels: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct Solve {
    pub(super) id: String,
    game: String,
    graph: Board,
    moves: Vec<String>,
    each_move: bool,
}

#[derive(Deserialize)]
pub(super) struct Cancel {
    pub(super) id: String,
}

#[derive(Deserialize)]
pub(super) struct Upload {
    text: String,
    /// Only a hint at the format.
    name: String,
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

impl Board {
    fn build(&self, options: &Options) -> Result<Arc<Graph>> {
        let (kind, labels, weights, links) = match self {
            Self::Expression(text) => return Catalogue::new().page_graph(text, options),
            Self::Drawn { kind, labels, weights, links, .. } => (kind, labels, weights, links),
        };
        let pairs = || {
            let pair = |link: &Vec<usize>| if let [u, v] = link[..] { Some((u, v)) } else { None };
            links
                .iter()
                .map(pair)
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| malformed("an edge has two ends"))
        };
        let graph = match kind {
            Kind::Graph => Graph::from_edges(labels.len(), pairs()?)?,
            Kind::Digraph => Graph::from_arcs(labels.len(), pairs()?)?,
            Kind::Hypergraph => Graph::from_sets(labels.len(), links.iter().cloned())?,
        };
        Catalogue::new().page_admits(&graph)?;
        let weights: Result<Vec<i64>, _> = weights.iter().map(|weight| weight.parse()).collect();
        let weights = weights.map_err(|_| malformed("a weight is a positive whole number below 2^63"))?;
        Ok(Arc::new(graph.with_labels(labels.clone())?.with_weights(weights)?))
    }
}

fn after(start: Position, moves: &[String]) -> Result<Position> {
    moves.iter().try_fold(start, |position, name| position.play(&name.as_str().into()))
}

fn parse(json: &str) -> Result<Json> {
    Ok(serde_json::from_str(json).map_err(std::io::Error::from)?)
}

/// The names for the page's menus, and the position that the command line gave.
pub(super) fn start(opening: Option<&Opening>, options: &Options) -> Result<String> {
    let catalogue = Catalogue::new();
    let setup = |Opening { name, position, computer }: &Opening| -> Result<Json> {
        let graph = position.graph();
        catalogue.page_position(position.game(), graph, options).map_err(|error| error.at(name))?;
        let graph = if catalogue.page_graph(name, options).is_ok_and(|named| named == *graph) {
            json!(name)
        } else {
            let mut drawn = parse(&Picture::of_graph(graph.clone())?.to_page()?)?["graph"].take();
            drawn["places"] = Json::Null;
            drawn
        };
        let moves: Vec<String> = position.moves().iter().map(Value::to_string).collect();
        let computer =
            [0, 1].map(|side| position.players().get(side).is_some_and(|player| computer.contains(player)));
        Ok(json!({"game": position.game(), "graph": graph, "moves": moves, "computer": computer}))
    };
    let (entries, setup) = (parse(&catalogue.to_page())?, opening.map(setup).transpose()?);
    Ok(json!({"entries": entries, "setup": setup, "largest_request": MAX_BODY}).to_string())
}

/// The picture of a position. A graph that the game refuses is pictured alone, so that it can be edited.
pub(super) fn view(request: View, options: &Options) -> Result<String> {
    let (sender, warnings) = mpsc::channel();
    let options = options.clone().on_warning(move |warning| _ = sender.send(format!("Note: {warning}.")));
    let graph = request.graph.build(&options)?;
    let (mut picture, problem) = match Catalogue::new().page_position(&request.game, &graph, &options) {
        Ok(start) if !start.moves().is_empty() => {
            return Err(malformed("the page takes its moves apart from the game"));
        }
        Ok(start) => (Picture::of_step(&after(start, &request.moves)?, request.step, &options)?, None),
        Err(error) if error.kind() == ErrorKind::Usage => return Err(error),
        Err(error) => (Picture::of_graph(graph)?, Some(error.message().to_owned())),
    };
    if let Board::Drawn { places: Some(places), .. } = &request.graph {
        picture = picture.placed(places)?;
    }
    let mut page = parse(&picture.numbers(request.numbers).labels(request.labels != Some(false)).to_page()?)?;
    page["problem"] = json!(problem);
    if let Some(facts) = page["facts"].as_array_mut() {
        facts.extend(warnings.try_iter().map(Json::from));
    }
    Ok(page.to_string())
}

/// The picture of the first graph in a text.
pub(super) fn read(Upload { text, name }: Upload, options: &Options) -> Result<String> {
    let name = if name.is_empty() { "the pasted text" } else { &name };
    Picture::of_graph(Catalogue::new().page_file(text, name, options)?)?.to_page()
}

fn text(value: &Option<Value>) -> Option<String> {
    value.as_ref().map(Value::to_string)
}

fn bounds(outcome: &Outcome) -> Json {
    json!({"value": text(&outcome.value), "lower": text(&outcome.lower), "upper": text(&outcome.upper)})
}

fn progress(progress: &Progress) -> Json {
    let (lower, upper) = (text(&progress.lower), text(&progress.upper));
    let seconds = progress.elapsed.as_secs_f64();
    json!({"progress": {"lower": lower, "upper": upper, "nodes": progress.nodes, "seconds": seconds}})
}

/// The value of a position with a best move, or else the values of its moves.
pub(super) fn solve(
    request: &Solve,
    options: &Options,
    report: impl Fn(Json) + Send + Sync + 'static,
) -> Result<Json> {
    let start = Catalogue::new().page_position(&request.game, &request.graph.build(options)?, options)?;
    let position = after(start, &request.moves)?;
    let options = &options.clone().on_progress(move |so_far| report(progress(so_far)));
    let mut outcome;
    if request.each_move {
        let moves = position.move_values(options)?;
        outcome = bounds(&Outcome::default());
        outcome["settled"] = json!(moves.iter().all(|(_, after)| after.value.is_some()));
        outcome["moves"] =
            moves.iter().map(|(name, after)| json!([name.to_string(), bounds(after)])).collect();
    } else {
        let (solved, best) = super::solve(&position, options)?;
        outcome = bounds(&solved);
        outcome["settled"] = json!(solved.value.is_some() && (best.is_some() || position.turn()?.is_none()));
        outcome["best"] = json!(text(&best));
    }
    Ok(json!({ "outcome": outcome }))
}
