//! `graphgames draw`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Draw graphs as SVG, TikZ or DOT
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`draw` is not built yet"))
}
