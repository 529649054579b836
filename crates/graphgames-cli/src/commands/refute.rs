//! `graphgames refute`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Look for a line of play that beats a strategy
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`refute` is not built yet"))
}
