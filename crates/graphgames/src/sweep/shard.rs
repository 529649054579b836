//! One of several runs that share a sweep between them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// Shard `I/N` takes the cases whose number, counted from 0, leaves `I` when divided by `N`.
///
/// ```
/// assert_eq!("3/8".parse::<graphgames::Shard>()?, graphgames::Shard::new(3, 8)?);
/// # Ok::<(), graphgames::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index` of `count`, numbered from 0.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if index >= count {
            return Err(Error::usage(format!("there is no shard {index}/{count}"))
                .with_hint("shards are numbered from 0, as in geng: eight of them are 0/8 to 7/8"));
        }
        Ok(Self { index, count })
    }

    pub(super) fn owns(self, case: u64) -> bool {
        self.count == 1 || case % self.count == self.index
    }

    /// How many of the first `cases` it owns.
    pub(super) fn share(self, cases: u64) -> u64 {
        cases.saturating_sub(self.index).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').map(|(index, count)| (index.trim().parse(), count.trim().parse()));
        let Some((Ok(index), Ok(count))) = numbers else {
            return Err(Error::usage(format!("`{text}` is not a shard")).with_hint("write I/N, such as 0/8"));
        };
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
