//! The claims of the five papers, put to the test.
//!
//! Each paper's file lists its claims in the paper's order. A claim is an expression for `check` or a
//! strategy for `refute` wherever one can state it, and a function otherwise.

mod claim;
mod digraphs;
mod distance;
mod guess;
mod lab;
mod labellings;
mod occupation;
mod row;
mod tables;
#[cfg(test)]
mod tests;
mod transversal;
mod voronoi;

use std::fmt;
use std::str::FromStr;

pub use row::ClaimRow;

use crate::engine::{Method, Options};
use crate::error::{Error, Result};
use claim::{Claim, Reach};

/// One of the five papers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// Goddard, Sinko, Slater and Xu, "The graph distance game".
    Distance,
    /// Shapovalov, "Occupation games on graphs in which the second player takes almost all vertices".
    Occupation,
    /// Bujtás, Dokyeesun and Klavžar, "Thresholds for the monochromatic clique transversal game".
    Transversal,
    /// Günther and Mustață, "On a game on graphs".
    Guess,
    /// Kiyomi, Saitoh and Uehara, "Voronoi game on a path".
    Voronoi,
}

impl Paper {
    /// All of them.
    pub const ALL: &[Self] =
        &[Self::Distance, Self::Occupation, Self::Transversal, Self::Guess, Self::Voronoi];

    /// Its authors and its title.
    pub fn citation(self) -> &'static str {
        match self {
            Self::Distance => "Goddard, Sinko, Slater and Xu: The graph distance game",
            Self::Occupation => {
                "Shapovalov: Occupation games on graphs in which the second player takes almost all vertices"
            }
            Self::Transversal => {
                "Bujtás, Dokyeesun and Klavžar: Thresholds for the monochromatic clique transversal game"
            }
            Self::Guess => "Günther and Mustață: On a game on graphs",
            Self::Voronoi => "Kiyomi, Saitoh and Uehara: Voronoi game on a path",
        }
    }

    fn claims(self, reach: Reach) -> Vec<Claim> {
        match self {
            Self::Distance => distance::claims(reach),
            Self::Occupation => occupation::claims(reach),
            Self::Transversal => transversal::claims(reach),
            Self::Guess => guess::claims(reach),
            Self::Voronoi => voronoi::claims(reach),
        }
    }
}

/// The name that `reproduce` takes.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Distance => "distance",
            Self::Occupation => "occupation",
            Self::Transversal => "transversal",
            Self::Guess => "guess",
            Self::Voronoi => "voronoi",
        })
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|paper| paper.to_string() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(Self::to_string).collect();
            Error::usage(format!("there is no paper `{name}`"))
                .with_hint(format!("the papers are {}", names.join(", ")))
        })
    }
}

/// A run through the claims of the papers. Values come from search, whatever method the options ask for.
///
/// ```
/// use graphgames::{Paper, Reproduction, Verdict};
///
/// Reproduction::new().claim("Lemma 8").run(Paper::Voronoi, |row| {
///     assert_eq!(row.verdict == Verdict::Fails, row.claim == "Lemma 8, last index");
///     Ok(())
/// })?;
/// # Ok::<(), graphgames::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Reproduction {
    full: bool,
    claim: Option<String>,
    options: Options,
}

impl Reproduction {
    /// Every claim, on the quick ranges.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to cover every cell of the tables, and wider ranges.
    pub fn full(self, full: bool) -> Self {
        Self { full, ..self }
    }

    /// Only the claim with this number, such as `Theorem 2.6`, with its parts and corrections.
    pub fn claim(self, number: &str) -> Self {
        Self { claim: Some(number.to_lowercase()), ..self }
    }

    /// Threads, memory, the time limit for each graph and the interrupt.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    fn wants(&self, number: &str) -> bool {
        self.claim.as_ref().is_none_or(|wanted| {
            let number = number.to_lowercase();
            number
                .strip_prefix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with([',', '(', ' ']))
        })
    }

    /// Gives `each` a row for every claim of `paper`, as soon as it is tested. An interrupt ends the run.
    pub fn run(&self, paper: Paper, mut each: impl FnMut(ClaimRow) -> Result<()>) -> Result<()> {
        let options = self.options.clone().method(Method::Search);
        for claim in paper.claims(Reach { full: self.full }).iter().filter(|claim| self.wants(claim.number)) {
            if options.interrupt.is_triggered() {
                break;
            }
            each(
                claim
                    .test(paper, &options)
                    .map_err(|error| error.at(format!("{paper}, {}", claim.number)))?,
            )?;
        }
        Ok(())
    }
}
