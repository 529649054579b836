//! The result for one claim, as data, as JSON and as text.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Paper;
use crate::refute::Verdict;

/// One claim of a paper, and how it fared. It serialises to a line of `reproduce --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClaimRow {
    /// The paper.
    pub paper: Paper,
    /// Its number there, such as `Theorem 5` or `Theorem 5, corrected`.
    pub claim: &'static str,
    /// What it says, in our own words.
    pub statement: &'static str,
    /// What was tried, or why nothing can be.
    pub range: String,
    /// The number of cases that were decided.
    pub cases: u64,
    /// What the run found.
    pub verdict: Verdict,
    /// What the documentation says that it finds.
    pub documented: Verdict,
    /// The smallest counterexample in the range.
    pub counterexample: Option<String>,
    /// The command that repeats the test.
    pub command: Option<String>,
}

impl Serialize for ClaimRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("paper", &self.paper.to_string())?;
        map.serialize_entry("claim", self.claim)?;
        map.serialize_entry("cases", &self.cases)?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.serialize_entry("documented", &self.documented)?;
        map.serialize_entry("statement", self.statement)?;
        map.serialize_entry(if self.verdict == Verdict::Untested { "reason" } else { "range" }, &self.range)?;
        map.serialize_entry("counterexample", &self.counterexample)?;
        map.serialize_entry("command", &self.command)?;
        map.end()
    }
}

impl fmt::Display for ClaimRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<9} {}: {}", self.verdict, self.claim, self.statement)?;
        let mut detail = |text: fmt::Arguments<'_>| write!(f, "\n{:10}{text}", "");
        match (self.verdict, self.cases) {
            (Verdict::Untested, _) => detail(format_args!("reason: {}", self.range))?,
            (_, 1) => detail(format_args!("1 case: {}", self.range))?,
            (_, cases) => detail(format_args!("{cases} cases: {}", self.range))?,
        }
        if let Some(counterexample) = &self.counterexample {
            detail(format_args!("smallest counterexample: {counterexample}"))?;
        }
        if self.verdict != self.documented {
            detail(format_args!("NOT AS DOCUMENTED, which is `{}`", self.documented))?;
        }
        self.command.as_ref().map_or(Ok(()), |command| detail(format_args!("$ {command}")))
    }
}
