//! `graphgames list strategies`.

use graphgames::{Error, ErrorKind, Result};

use crate::exit::Exit;

/// Lists every strategy.
pub(super) fn run(_json: bool) -> Result<Exit> {
    Err(Error::new(ErrorKind::Usage, "`list strategies` is not built yet"))
}

/// Describes one strategy for `list NAME`, or returns `None` if there is none of that name.
pub(super) fn describe(_name: &str, _json: bool) -> Option<Result<Exit>> {
    None
}
