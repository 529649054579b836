//! `graphgames play`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Play a game against perfect play
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`play` is not built yet"))
}
