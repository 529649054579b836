//! `graphgames completions`.

use std::io::Write;

use clap::CommandFactory;
use graphgames::Result;

use crate::exit::Exit;
use crate::terminal::Stdout;

/// Write a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(graphgames completions bash)")]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    // The generator panics if a write fails, so it is not given a pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "graphgames", &mut script);
    Stdout.write_all(&script)?;
    Ok(Exit::Done)
}
