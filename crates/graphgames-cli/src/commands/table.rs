//! `graphgames table`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use graphgames::{Report, Result, TableFormat};

use crate::arguments::{GraphArgs, JournalArgs, MoveArgs, SearchArgs};
use crate::exit::Exit;
use crate::results::print_sweep;

/// Lay values out by the bound names
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  graphgames table mct_threshold 'grid(k,m)' --for k=2..4 --for m=k..6 --format latex"
)]
pub(crate) struct Args {
    /// A game, an invariant or any expression; a list gives a column for each item
    #[arg(value_name = "EXPR")]
    expression: String,
    /// How to write the table [default: text]
    #[arg(long, value_parser = formats())]
    format: Option<TableFormat>,
    #[command(flatten)]
    moves: MoveArgs,
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    journal: JournalArgs,
}

pub(super) fn formats() -> impl TypedValueParser<Value = TableFormat> {
    PossibleValuesParser::new(TableFormat::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<TableFormat>())
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    print_sweep((&args.graphs, &args.search, &args.journal), args.format, |sweep, _| {
        sweep.moves(args.moves.picks()).table(&args.expression).map(Report::Table)
    })
}
