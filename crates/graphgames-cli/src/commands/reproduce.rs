//! `graphgames reproduce`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Test every claim of the five papers
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`reproduce` is not built yet"))
}
