//! A claim as data, and how each kind is tested.

use super::lab::Lab;
use super::{ClaimRow, Paper};
use crate::engine::{Halt, Options, unless_stopped};
use crate::error::Result;
use crate::refute::{Opponent, Refuter, Verdict};
use crate::sweep::{Case, Sweep};

/// How wide the ranges are.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) full: bool,
}

impl Reach {
    pub(super) fn of<T>(self, quick: T, full: T) -> T {
        if self.full { full } else { quick }
    }
}

type Experiment = dyn Fn(&mut Lab<'_>) -> Result<(), Halt>;

enum Test {
    Check(String),
    Refute {
        game: String,
        strategy: &'static str,
        side: &'static str,
        claim: String,
    },
    /// A function, with the range that it covers in words.
    Run(String, Box<Experiment>),
    Untested(&'static str),
}

pub(super) struct Claim {
    pub(super) number: &'static str,
    statement: &'static str,
    test: Test,
    documented: Verdict,
    graphs: Vec<String>,
    /// Each as `name=range`.
    ranges: Vec<String>,
    filter: Option<String>,
    /// An opponent other than everyone, and how many games it plays.
    sample: Option<(Opponent, u64)>,
    command: Option<String>,
}

/// A claim that is yet to be given its test.
pub(super) struct Statement(&'static str, &'static str);

pub(super) fn claim(number: &'static str, statement: &'static str) -> Statement {
    Statement(number, statement)
}

impl Statement {
    fn with(self, test: Test) -> Claim {
        let documented = if matches!(test, Test::Untested(_)) { Verdict::Untested } else { Verdict::Holds };
        let (number, statement, graphs, ranges) = (self.0, self.1, Vec::new(), Vec::new());
        Claim {
            number,
            statement,
            test,
            documented,
            graphs,
            ranges,
            filter: None,
            sample: None,
            command: None,
        }
    }

    /// The claim is that `condition` is true.
    pub(super) fn check(self, condition: impl Into<String>) -> Claim {
        self.with(Test::Check(condition.into()))
    }

    /// The claim is that `side` gets a value that satisfies `claim` by following `strategy`.
    pub(super) fn play(
        self,
        game: &str,
        (side, strategy): (&'static str, &'static str),
        claim: &str,
    ) -> Claim {
        self.with(Test::Refute { game: game.to_owned(), strategy, side, claim: claim.to_owned() })
    }

    /// The claim is beyond the language. `experiment` tries the cases of `range`, the smallest first.
    pub(super) fn run(
        self,
        range: impl Into<String>,
        experiment: impl Fn(&mut Lab<'_>) -> Result<(), Halt> + 'static,
    ) -> Claim {
        self.with(Test::Run(range.into(), Box::new(experiment)))
    }

    pub(super) fn untested(self, reason: &'static str) -> Claim {
        self.with(Test::Untested(reason))
    }
}

/// A word as a shell reads it. No claim has a single quote in it.
fn quoted(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_=.:-".contains(c));
    if plain { word.to_owned() } else { format!("'{word}'") }
}

impl Claim {
    /// Adds graphs, with ranges after them if they use bound names: `grid(k,m); k=2..4; m=k..6`.
    pub(super) fn on(mut self, graphs: impl AsRef<str>) -> Self {
        let mut parts = graphs.as_ref().split("; ").map(str::to_owned);
        self.graphs.extend(parts.next());
        self.ranges.extend(parts);
        self
    }

    pub(super) fn only(self, filter: impl Into<String>) -> Self {
        Self { filter: Some(filter.into()), ..self }
    }

    pub(super) fn against(self, opponent: Opponent, games: u64) -> Self {
        Self { sample: Some((opponent, games)), ..self }
    }

    /// The command that shows what a function tests.
    pub(super) fn shown_by(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    /// Documents that it is false. What the run finds does not depend on this.
    pub(super) fn erratum(self) -> Self {
        Self { documented: Verdict::Fails, ..self }
    }

    fn sweep(&self, options: &Options) -> Sweep<'static> {
        let mut sweep = self.graphs.iter().fold(Sweep::new(), |sweep, graphs| sweep.input(graphs.as_str()));
        for (name, range) in self.ranges.iter().filter_map(|range| range.split_once('=')) {
            sweep = sweep.bind(name, range);
        }
        self.filter.iter().fold(sweep.options(options.clone()), |sweep, filter| sweep.filter(filter))
    }

    fn range(&self) -> String {
        let mut range = match &self.test {
            Test::Run(range, _) => return range.clone(),
            Test::Untested(reason) => return (*reason).to_owned(),
            _ => self.graphs.join(" and "),
        };
        if !self.ranges.is_empty() {
            range += &format!(" for {}", self.ranges.join(", "));
        }
        if let Some(filter) = &self.filter {
            range += &format!(" where {filter}");
        }
        match (&self.test, self.sample) {
            (_, Some((opponent, games))) => {
                format!("{range}, only {games} games each against a {opponent} opponent")
            }
            (Test::Refute { .. }, None) => format!("{range}, against every opponent"),
            _ => range,
        }
    }

    /// The arguments of the command that repeats it.
    fn arguments(&self) -> Option<Vec<String>> {
        let (head, tail): (_, &[&str]) = match &self.test {
            Test::Check(condition) => (["check", condition], &[]),
            Test::Refute { game, strategy, side, claim } => {
                (["refute", game], &["--strategy", strategy, "--player", side, "--claim", claim])
            }
            Test::Run(..) | Test::Untested(_) => return None,
        };
        let graphs = self.graphs.iter().map(String::as_str);
        let ranges = self.ranges.iter().flat_map(|range| ["--for", range]);
        let filter = self.filter.iter().flat_map(|filter| ["--where", filter]);
        let words = head.into_iter().chain(graphs).chain(ranges).chain(filter).chain(tail.iter().copied());
        let mut words: Vec<_> = words.map(str::to_owned).collect();
        if let Some((opponent, games)) = self.sample {
            words.extend([
                "--opponent".to_owned(),
                opponent.to_string(),
                "--games".to_owned(),
                games.to_string(),
            ]);
        }
        Some(words)
    }

    /// Runs the test.
    pub(super) fn test(&self, paper: Paper, options: &Options) -> Result<ClaimRow> {
        let mut lab = Lab::new(options);
        let mut smallest = None;
        let mut fails = |lab: &mut Lab<'_>, case: &Case, how: String| {
            let size = (case.graph.order(), case.graph.size(), case.graph.total_weight());
            if smallest.is_none_or(|smallest| size < smallest) {
                let weights = case.graph.weights().filter(|_| !case.name.starts_with("weighted"));
                let weights = weights.map(|weights| format!(" and weights {weights:?}")).unwrap_or_default();
                (smallest, lab.counterexample) = (Some(size), Some(format!("{case}{weights}{how}")));
            }
        };
        let decided = match &self.test {
            Test::Untested(_) => true,
            Test::Run(_, experiment) => unless_stopped(experiment(&mut lab))?.is_some(),
            Test::Check(condition) => {
                let report = self.sweep(options).check_each(condition, |found| {
                    let sides =
                        found.left.zip(found.right).map(|(left, right)| format!(": {left} against {right}"));
                    fails(&mut lab, &found.case, sides.unwrap_or_default());
                    Ok(())
                })?;
                lab.cases = report.true_for + report.false_for;
                report.summary.finished && report.summary.undecided == 0
            }
            Test::Refute { game, strategy, side, claim } => {
                let (opponent, games) = self.sample.unwrap_or((Opponent::All, 1));
                let refuter =
                    Refuter::named(game, strategy, claim)?.player(side).opponent(opponent).games(games);
                let report = refuter.options(options.clone()).run(self.sweep(options), |trial| {
                    lab.cases += u64::from(!trial.stopped);
                    if let Some(defeat) = trial.defeat {
                        fails(&mut lab, &trial.case, format!(": {defeat}"));
                    }
                    Ok(())
                })?;
                report.finished && report.trials() == lab.cases
            }
        };
        let verdict = match self.test {
            Test::Untested(_) => Verdict::Untested,
            _ if lab.counterexample.is_some() => Verdict::Fails,
            _ if decided && lab.cases > 0 => Verdict::Holds,
            _ => Verdict::Undecided,
        };
        let spell = |words: Vec<String>| {
            words.iter().fold("graphgames".to_owned(), |line, word| line + " " + &quoted(word))
        };
        Ok(ClaimRow {
            paper,
            claim: self.number,
            statement: self.statement,
            range: self.range(),
            cases: lab.cases,
            verdict,
            documented: self.documented,
            counterexample: lab.counterexample,
            command: self.arguments().map(spell).or_else(|| self.command.clone()),
        })
    }
}
