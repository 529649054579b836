//! `graphgames pick`.

use graphgames::{Finding, Report, Result};

use crate::arguments::{GraphArgs, JournalArgs, SearchArgs};
use crate::exit::Exit;
use crate::results::print_sweep;

/// Write out the graphs that satisfy a condition, as they were read
#[derive(clap::Args)]
#[command(after_help = "Example:\n  geng -c 9 | graphgames pick '2*occupation < order' > white-wins.g6")]
pub(crate) struct Args {
    /// An expression that is true or false
    condition: String,
    #[command(flatten)]
    graphs: GraphArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    journal: JournalArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    print_sweep((&args.graphs, &args.search, &args.journal), None, |sweep, found| {
        sweep.pick(&args.condition, |case| found(Finding::Pick(case))).map(Report::Pick)
    })
}
