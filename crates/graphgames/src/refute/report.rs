//! What became of a strategy, as data, as JSON and as text.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Opponent;
use crate::sweep::Case;
use crate::text::printable;
use crate::value::Value;

/// The picks of a line that text shows before it leaves out the middle.
const MOST_PICKS: usize = 600;

/// Whether a claim is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is true in every case that was asked about.
    Holds,
    /// There is a counterexample.
    Fails,
    /// A limit was reached, or only a sample was tried.
    Undecided,
    /// It is not a statement that can be put to the test.
    Untested,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Holds => "holds",
            Self::Fails => "fails",
            Self::Undecided => "undecided",
            Self::Untested => "untested",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A line of play that beats a strategy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defeat {
    /// The picks from the start. In the guessing game they are the vertices of A and B.
    pub line: Vec<Value>,
    /// Who makes each pick.
    pub players: Vec<String>,
    /// The value that the line ends in, unless the strategy broke down before the end.
    pub value: Option<Value>,
    /// How the strategy broke down after the line, if it did: an illegal move, no move, a wrong guess.
    pub fault: Option<String>,
    /// Whether it is known that no shorter line beats the strategy.
    pub shortest: bool,
}

/// `black 2, white 3, black 0, white 4 ends in 1`.
impl fmt::Display for Defeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.line.len();
        let hidden = if length > MOST_PICKS { 20..length - 10 } else { 0..0 };
        let mut mover = None;
        for (i, (pick, player)) in self.line.iter().zip(&self.players).enumerate() {
            if hidden.contains(&i) {
                if mover.take().is_some() {
                    write!(f, ", ... ({} more picks; --json gives them all) ...", hidden.len())?;
                }
                continue;
            }
            if mover.replace(player) != Some(player) {
                write!(f, "{}{}", if i == 0 { "" } else { ", " }, printable(player))?;
            }
            write!(f, " {}", printable(&pick.source()))?;
        }
        match (&self.value, &self.fault) {
            (_, Some(fault)) if length == 0 => write!(f, "at the start, {}", printable(fault)),
            (_, Some(fault)) => write!(f, "; then {}", printable(fault)),
            (Some(value), None) => write!(f, "; value {value}"),
            (None, None) => Ok(()),
        }
    }
}

/// A strategy's fate on one graph. It serialises to a line of `refute --json`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The graph.
    pub case: Case,
    /// The game with every argument spelled out.
    pub game: String,
    /// The side that the strategy played.
    pub player: String,
    /// Whom it played against.
    pub opponent: Opponent,
    /// Whether the claim is true at the end of every game.
    pub verdict: Verdict,
    /// The line that beats it, if the verdict is [`Verdict::Fails`].
    pub defeat: Option<Defeat>,
    /// How many games were played to the end. Games that pass through one position may count as one.
    pub games: u64,
    /// Whether a time limit or an interrupt cut it short.
    pub stopped: bool,
    /// What a named strategy takes for granted of its opponent. No other opponent was tried.
    pub premise: Option<&'static str>,
}

impl Serialize for Trial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let defeat = self.defeat.as_ref();
        let bindings: std::collections::BTreeMap<_, _> = self.case.bindings.iter().cloned().collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("graph", &self.case.name)?;
        map.serialize_entry("game", &self.game)?;
        map.serialize_entry("bindings", &bindings)?;
        map.serialize_entry("player", &self.player)?;
        map.serialize_entry("opponent", &self.opponent.to_string())?;
        map.serialize_entry("premise", &self.premise)?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.serialize_entry("games", &self.games)?;
        map.serialize_entry("stopped", &self.stopped)?;
        map.serialize_entry("line", &defeat.map(|defeat| &defeat.line))?;
        map.serialize_entry("players", &defeat.map(|defeat| &defeat.players))?;
        map.serialize_entry("value", &defeat.and_then(|defeat| defeat.value.as_ref()))?;
        map.serialize_entry("fault", &defeat.and_then(|defeat| defeat.fault.as_ref()))?;
        map.serialize_entry("shortest", &defeat.map(|defeat| defeat.shortest))?;
        map.end()
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: ", self.case, printable(&self.game))?;
        let games = format!("{} game{}", self.games, if self.games == 1 { "" } else { "s" });
        match (&self.defeat, self.verdict) {
            (Some(defeat), _) if defeat.shortest => write!(f, "beaten\n  line: {defeat}")?,
            (Some(defeat), _) => {
                write!(f, "beaten, though perhaps also by a shorter line\n  line: {defeat}")?
            }
            (None, Verdict::Holds) => f.write_str("no line beats the strategy")?,
            (None, _) if self.stopped => write!(f, "undecided: stopped, unbeaten, after {games}")?,
            (None, _) => write!(f, "undecided: unbeaten in {games} against a {} opponent", self.opponent)?,
        }
        self.premise.map_or(Ok(()), |premise| write!(f, "\n  given: {premise}"))
    }
}

/// A strategy's fate on all the graphs of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RefuteReport {
    /// The trials in which no line beats it.
    pub unbeaten: u64,
    /// The trials in which some line does.
    pub beaten: u64,
    /// The trials that were stopped, or in which it survived a sample.
    pub undecided: u64,
    /// The graphs that the filter left out.
    pub skipped: u64,
    /// The graphs that were malformed or refused, and passed over.
    pub invalid: u64,
    /// False if the run was interrupted.
    pub finished: bool,
}

impl RefuteReport {
    /// The number of trials.
    pub fn trials(&self) -> u64 {
        self.unbeaten + self.beaten + self.undecided
    }

    /// Whether the claim is true at the end of every game on every graph.
    pub fn verdict(&self) -> Verdict {
        match (self.beaten, self.undecided) {
            (0, 0) if self.finished => Verdict::Holds,
            (0, _) => Verdict::Undecided,
            _ => Verdict::Fails,
        }
    }
}

impl fmt::Display for RefuteReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.trials() == 1 { "" } else { "s" };
        write!(f, "beaten in {} of {} trial{plural}", self.beaten, self.trials())?;
        let counts = [(self.undecided, "undecided"), (self.skipped, "skipped"), (self.invalid, "invalid")];
        for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
            write!(f, ", {count} {what}")?;
        }
        if self.finished { Ok(()) } else { f.write_str("; the run is not finished") }
    }
}
