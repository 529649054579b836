//! `graphgames solve --certificate FILE`.

use std::path::Path;

use graphgames::{Error, ErrorKind, Result};

use super::solve;
use crate::exit::Exit;

pub(super) fn run(_args: &solve::Args, _file: &Path) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`--certificate` is not built yet"))
}
