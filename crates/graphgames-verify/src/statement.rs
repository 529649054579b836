//! The game that a certificate names, with its arguments, and what its values are called.

use crate::games::distance::PathGame;
use crate::games::guess::Guess;
use crate::games::maker_breaker::{BREAKER, MAKER, MakerBreaker};
use crate::games::occupation::Occupation;
use crate::games::voronoi::Voronoi;
use crate::games::winning_sets::{BYTES_PER_SET, Board, board};
use crate::graph::Graph;
use crate::rejection::{Result, quote, require, unreadable};
use crate::set::Set;
use crate::strategy::{Bounds, Player, check};
use crate::term::Term;
use crate::words::Words;

/// The value `inf`, `none` or `never`.
const TOP: i64 = i64::MAX;

/// What the scores of a game are called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    Numbers,
    /// Numbers from the one given, and then a word that is above them all.
    Topped(i64, &'static str),
    /// The words for 0 and 1.
    Words(&'static str, &'static str),
}

/// Each game with its defaults. An argument that is `unset` has none.
const GAMES: [(&str, Scale); 13] = [
    ("distance(first=max,moves=[])", Scale::Numbers),
    ("last_move(moves=[])", Scale::Words("second", "first")),
    ("occupation(moves=[])", Scale::Numbers),
    ("voronoi(rounds=1,stones=1,white_stones=unset,moves=[])", Scale::Numbers),
    ("mct(a=1,b=1,first=alice,moves=[])", Scale::Words("alice", "bob")),
    ("mct_threshold(b=1,first=alice)", Scale::Topped(1, "none")),
    ("maker_breaker(sets=given,maker=1,breaker=1,first=maker,moves=[])", Scale::Words("breaker", "maker")),
    ("maker_moves(sets=given,maker=1,breaker=1,first=maker,moves=[])", Scale::Topped(0, "inf")),
    ("breaker_moves(sets=given,maker=1,breaker=1,first=maker,moves=[])", Scale::Topped(0, "inf")),
    ("breaker_threshold(sets=given,maker=1,first=maker)", Scale::Topped(1, "none")),
    ("mb_domination(first=dominator,moves=[])", Scale::Words("dominator", "staller")),
    ("guess(speak=simultaneous,a_at=unset,b_at=unset,a_on=tail,cycle=false)", Scale::Topped(1, "never")),
    (
        "guess_time(player=a,a_at=unset,b_at=unset,speak=simultaneous,a_on=tail,cycle=false)",
        Scale::Topped(1, "never"),
    ),
];

impl Scale {
    /// What holds of every value, and so needs no proof.
    pub(crate) fn range(self) -> Bounds {
        match self {
            Self::Numbers => (i64::MIN, i64::MAX),
            Self::Topped(least, _) => (least, TOP),
            Self::Words(..) => (0, 1),
        }
    }

    pub(crate) fn spell(self, score: i64) -> String {
        match (self, score) {
            (Self::Topped(_, word), TOP) | (Self::Words(word, _), 0) | (Self::Words(_, word), 1) => {
                word.to_owned()
            }
            _ => score.to_string(),
        }
    }

    pub(crate) fn read(self, word: &str) -> Option<i64> {
        let (least, most) = self.range();
        let candidates = [word.parse().unwrap_or(0), 1, TOP];
        candidates.into_iter().find(|&score| self.spell(score) == word && (least..=most).contains(&score))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    name: String,
    /// Every argument that has a value, in the order of [`GAMES`].
    arguments: Vec<(String, Term)>,
    pub(crate) scale: Scale,
}

impl Statement {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let unknown = || unreadable(format!("{} is not a game that this checker knows", quote(text)));
        let Term::Call(name, mut given) = Term::parse(text)? else { return Err(unknown()) };
        let (defaults, scale) =
            GAMES.into_iter().find(|game| game.0.starts_with(&format!("{name}("))).ok_or_else(unknown)?;
        let Term::Call(_, mut arguments) = Term::parse(defaults)? else { return Err(unknown()) };
        for (key, value) in &mut arguments {
            if let Some(place) = given.iter().position(|argument| argument.0 == *key) {
                *value = given.remove(place).1;
            }
        }
        if let Some((key, value)) = given.first() {
            return Err(unreadable(format!(
                "`{name}` has an argument too many: {}",
                quote(&format!("{key}={value}"))
            )));
        }
        arguments.retain(|(key, value)| {
            !matches!((key.as_str(), &*value.to_string()), ("moves", "[]") | (_, "unset"))
        });
        // To give White as many stones as Black is to say nothing.
        let stones =
            arguments.iter().find(|argument| argument.0 == "stones").map(|argument| argument.1.clone());
        arguments.retain(|(key, value)| key != "white_stones" || Some(value) != stones.as_ref());
        Ok(Self { name, arguments, scale })
    }

    pub(crate) fn spell(&self) -> String {
        Term::Call(self.name.clone(), self.arguments.clone()).to_string()
    }

    fn find(&self, key: &str) -> Option<&Term> {
        self.arguments.iter().find(|argument| argument.0 == key).map(|argument| &argument.1)
    }

    fn get(&self, key: &str) -> Result<&Term> {
        self.find(key).ok_or_else(|| unreadable(format!("`{}` needs its argument `{key}`", self.name)))
    }

    /// The moves already made: vertices, or on a board of `edges` the pairs `[U,V]` with U below V.
    fn opening(&self, graph: &Graph, edges: Option<&[(usize, usize)]>) -> Result<Vec<usize>> {
        let read = |pick: &Term| {
            let Some(edges) = edges else { return graph.vertex(pick) };
            let [u, v] = pick.list()? else { return Err(pick.expected("an edge")) };
            edges.binary_search(&(graph.vertex(u)?, graph.vertex(v)?)).map_err(|_| pick.expected("an edge"))
        };
        self.find("moves").map_or(Ok(&[][..]), Term::list)?.iter().map(read).collect()
    }

    /// Reads the proof that the value is within `claim`, and returns nothing unless it is.
    pub(crate) fn check(
        &self,
        graph: &Graph,
        claim: Bounds,
        words: &mut Words<'_>,
        memory: u64,
    ) -> Result<()> {
        if self.name.starts_with("guess") {
            let time = self.guess(graph, words)?;
            return require(
                (claim.0..=claim.1).contains(&time),
                "the table does not give the time that is claimed",
            );
        }
        let (least, most) = self.scale.range();
        let goals = [(claim.0 > least, (Player::Max, claim.0)), (claim.1 < most, (Player::Min, claim.1))];
        goals
            .into_iter()
            .filter(|goal| goal.0)
            .try_for_each(|(_, goal)| self.strategy(graph, goal, words, memory))
    }

    fn strategy(&self, graph: &Graph, goal: (Player, i64), words: &mut Words<'_>, memory: u64) -> Result<()> {
        let opening = || self.opening(graph.simple()?, None);
        match self.name.as_str() {
            "distance" => {
                let first =
                    if self.get("first")?.is_either("max", "min")? { Player::Max } else { Player::Min };
                check(
                    &PathGame { graph, first, distances: Some(graph.distances()) },
                    &opening()?,
                    goal,
                    words,
                    memory,
                )
            }
            "last_move" => check(
                &PathGame { graph, first: Player::Max, distances: None },
                &opening()?,
                goal,
                words,
                memory,
            ),
            "occupation" => {
                require(
                    graph.reach(Set::of([0]), graph.vertices()) == graph.vertices(),
                    "the graph is not connected",
                )?;
                check(&Occupation { graph }, &opening()?, goal, words, memory)
            }
            "voronoi" => {
                let (rounds, black_stones) =
                    (self.get("rounds")?.at_least(1)?, self.get("stones")?.at_least(1)?);
                let white_stones =
                    self.find("white_stones").map_or(Ok(black_stones), |stones| stones.at_least(1))?;
                let stones = rounds.saturating_mul(black_stones.saturating_add(white_stones));
                require(stones <= graph.order(), "there are more stones than vertices")?;
                let game =
                    Voronoi { graph, distances: graph.distances(), rounds, black_stones, white_stones };
                check(&game, &opening()?, goal, words, memory)
            }
            _ => self.maker_breaker(graph, goal, words, memory),
        }
    }

    fn maker_breaker(
        &self,
        graph: &Graph,
        mut goal: (Player, i64),
        words: &mut Words<'_>,
        memory: u64,
    ) -> Result<()> {
        let cliques = if graph.sets.is_some() { "given" } else { "cliques" };
        let (kind, players, biases) = match self.name.as_str() {
            "mct" | "mct_threshold" => (Term::parse(cliques)?, ["bob", "alice"], ["b", "a"]),
            "mb_domination" => (Term::parse("closed_neighborhoods")?, ["staller", "dominator"], ["", ""]),
            _ => (self.get("sets")?.clone(), ["maker", "breaker"], ["maker", "breaker"]),
        };
        let Board { edges, sets } = board(graph, &kind, memory)?;
        let memory = memory.saturating_sub(BYTES_PER_SET * sets.len() as u64);
        let board = edges.as_ref().map_or(graph.order(), Vec::len);
        let bias = |player: usize| self.find(biases[player]).map_or(Ok(1), |bias| bias.at_least(1));
        let mut bias = [bias(MAKER)?, bias(BREAKER)?];
        if self.name.ends_with("threshold") {
            // A greater bias never hurts Breaker. So the threshold is at least k if Maker wins against
            // k - 1, and at most k if Breaker wins with k.
            let maker_proves = i64::from(goal.0 == Player::Max);
            bias[BREAKER] = usize::try_from(goal.1 - maker_proves).unwrap_or(usize::MAX);
            goal.1 = maker_proves;
        }
        let game = MakerBreaker {
            board,
            sets: &sets,
            // A turn cannot take more than the whole board, so all greater biases are alike.
            bias: bias.map(|bias| bias.min(board + 1)),
            first: if self.get("first")?.is_either(players[MAKER], players[BREAKER])? {
                MAKER
            } else {
                BREAKER
            },
            timed: ["maker_moves", "breaker_moves"].iter().position(|name| *name == self.name),
        };
        check(&game, &self.opening(graph, edges.as_deref())?, goal, words, memory)
    }

    fn guess(&self, graph: &Graph, words: &mut Words<'_>) -> Result<i64> {
        let game = Guess {
            graph,
            alternating: self.get("speak")?.is_either("alternating", "simultaneous")?,
            a_on_head: self.get("a_on")?.is_either("head", "tail")?,
            cycle: self.get("cycle")?.is_either("true", "false")?,
        };
        let players: &[usize] = match self.name.as_str() {
            "guess" => &[0, 1],
            _ if self.get("player")?.is_either("a", "b")? => &[0],
            _ => &[1],
        };
        let placed = self.name == "guess_time" || self.find("a_at").or(self.find("b_at")).is_some();
        let placement = if placed {
            Some([graph.vertex(self.get("a_at")?)?, graph.vertex(self.get("b_at")?)?])
        } else {
            None
        };
        game.check(placement, players, words)
    }
}
