//! `graphgames list strategies`.

use graphgames::{NamedStrategy, Result};
use serde_json::json;

use crate::exit::Exit;
use crate::terminal::{print, print_json};

/// Lists every strategy.
pub(super) fn run(json: bool) -> Result<Exit> {
    NamedStrategy::all().iter().try_for_each(|strategy| show(strategy, json))?;
    Ok(Exit::Done)
}

/// Describes one strategy for `list NAME`, or returns `None` if there is none of that name.
pub(super) fn describe(name: &str, json: bool) -> Option<Result<Exit>> {
    Some(show(NamedStrategy::find(name).ok()?, json).map(|()| Exit::Done))
}

fn show(strategy: &NamedStrategy, json: bool) -> Result<()> {
    let (name, game, sides) = (strategy.name(), strategy.game(), strategy.sides());
    let (summary, example) = (strategy.summary(), strategy.example());
    if json {
        return print_json(&json!({
            "name": name,
            "kind": "strategy",
            "game": game,
            "sides": sides,
            "summary": summary,
            "example": example,
        }));
    }
    print(format_args!("{name}: {game}, as {}\n    {summary}\n    example: {example}", sides.join(" or ")))
}
