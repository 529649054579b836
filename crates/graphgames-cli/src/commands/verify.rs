//! `graphgames verify`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Check a certificate, and state what it proves
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`verify` is not built yet"))
}
