//! The commands that run over graphs.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::PathBuf;

use graphgames::{Case, Error, ErrorKind, Merge, Outcome, Refuter, Result, TableReport, Turn};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::errors::{call_back, raise};
use crate::graph::Graph;
use crate::registry::Catalogue;
use crate::request::{Request, inputs};
use crate::waiting::{Limits, wait_for};

type Sources<'py> = Vec<(String, Bound<'py, PyAny>)>;

pub(crate) fn to_json(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("results have text for keys")
}

/// What was found of one graph.
#[pyclass(frozen, module = "graphgames._native")]
pub(crate) struct Finding {
    #[pyo3(get)]
    kind: &'static str,
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    case: Case,
    pub(crate) outcome: Option<Outcome>,
}

#[pymethods]
impl Finding {
    fn graph(&self) -> Graph {
        Graph(self.case.graph.clone())
    }
}

impl Finding {
    fn of(kind: &'static str, record: &(impl Serialize + Display), case: &Case) -> Self {
        Self { kind, json: to_json(record), text: record.to_string(), case: case.clone(), outcome: None }
    }

    fn new(finding: graphgames::Finding) -> Self {
        use graphgames::Finding::{Counterexample, Solution, Undecided};
        match finding {
            Solution(it) => Self { outcome: Some(it.outcome.clone()), ..Self::of("solution", &it, &it.case) },
            Counterexample(it) => Self::of("counterexample", &it, &it.case),
            Undecided(case) => Self::of("undecided", &case, &case),
            other => Self::of("graph", other.case(), other.case()),
        }
    }
}

/// The result of a whole run.
#[pyclass(frozen, module = "graphgames._native")]
pub(crate) struct Report {
    #[pyo3(get)]
    kind: &'static str,
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    text: String,
    table: Option<TableReport>,
}

#[pymethods]
impl Report {
    /// A table in one of the formats of `--format`.
    fn render(&self, format: &str) -> PyResult<String> {
        let format = format.parse().map_err(raise)?;
        Ok(self.table.as_ref().map_or_else(|| self.text.clone(), |table| table.render(format)))
    }

    /// A table's rows and columns, as JSON.
    fn layout(&self) -> Option<String> {
        let layout = self.table.as_ref()?.layout();
        let values =
            |cells: &[Option<&Outcome>]| cells.iter().map(|&cell| cell?.value.clone()).collect::<Vec<_>>();
        let rows: Vec<_> = layout.rows.iter().map(|(keys, cells)| json!([keys, values(cells)])).collect();
        Some(to_json(&json!([layout.row_names, layout.column_name, layout.columns, rows])))
    }
}

impl Report {
    fn of(kind: &'static str, record: &(impl Serialize + Display)) -> Self {
        Self { kind, json: to_json(record), text: record.to_string(), table: None }
    }

    fn with_json(self, record: serde_json::Value) -> Self {
        Self { json: record.to_string(), ..self }
    }

    fn new(report: graphgames::Report) -> Self {
        use graphgames::Report::{Check, Count, Pick, Solve, Table};
        let whole = |record: serde_json::Value, summary: &graphgames::Summary| json!({ "record": record, "summary": summary, "finished": summary.finished });
        match report {
            Solve(summary) => Self::of("solve", &summary).with_json(whole(json!({}), &summary)),
            Count(it) => Self::of("count", &it).with_json(whole(json!(it), &it.summary)),
            Pick(it) => Self::of("pick", &it).with_json(whole(json!(it), &it.summary)),
            Check(it) => Self::of("check", &it).with_json(whole(json!(it), &it.summary)),
            Table(it) => {
                let report =
                    Self::of("table", &it).with_json(whole(json!({ "cells": it.cells }), &it.summary));
                Self { table: Some(it), ..report }
            }
            _ => unreachable!("the package is built with the library, and knows all its commands"),
        }
    }
}

/// Runs `solve`, `table`, `count`, `pick` or `check`, or just reads the `graphs`.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    command: &str,
    expression: &str,
    sources: Sources<'_>,
    request: Request,
    catalogue: &Catalogue,
) -> PyResult<(Report, Vec<Finding>)> {
    use graphgames::{Finding as Found, Report as Whole};
    let inputs = inputs(sources)?;
    wait_for(py, &request.limits, |options, _| {
        let findings = RefCell::new(Vec::new());
        let keep = |finding| -> Result<()> {
            findings.borrow_mut().push(Finding::new(finding));
            Ok(())
        };
        let sweep = request
            .sweep(inputs, catalogue, options)?
            .on_undecided(|case| keep(Found::Undecided(case.clone())));
        let report = match (command, &request.certificate) {
            ("solve" | "solve one", Some(path)) => {
                let certified = sweep.certify(expression, path)?;
                keep(Found::Solution(Box::new(certified.solution)))?;
                let complete = certified.written.is_some_and(|written| written.value.is_some());
                Report::of("certify", &complete)
            }
            ("solve", None) => {
                Report::new(Whole::Solve(sweep.solve(expression, |it| keep(Found::Solution(Box::new(it))))?))
            }
            ("solve one", None) => {
                let hint = "to get a list of results, put the graphs in a list";
                let not_one = |cause| Error::new(ErrorKind::Usage, cause).with_hint(hint);
                let mut solved = false;
                let summary = sweep.solve(expression, |it| match std::mem::replace(&mut solved, true) {
                    false => keep(Found::Solution(Box::new(it))),
                    true => Err(not_one("there are several graphs")),
                })?;
                Report::new(Whole::Solve(
                    solved.then_some(summary).ok_or_else(|| not_one("there is no graph"))?,
                ))
            }
            ("table", _) => Report::new(Whole::Table(sweep.table(expression)?)),
            ("count", _) => Report::new(Whole::Count(sweep.count(expression)?)),
            ("pick", _) => Report::new(Whole::Pick(sweep.pick(expression, |case| keep(Found::Pick(case)))?)),
            ("check", _) => Report::new(Whole::Check(
                sweep.check_each(expression, |it| keep(Found::Counterexample(Box::new(it))))?,
            )),
            _ => Report::new(Whole::Solve(sweep.graphs(|case| keep(Found::Pick(case)))?)),
        };
        Ok((report, findings.take()))
    })
}

/// One result from the journals of shards, and a sentence for each shard that is missing or unfinished.
#[pyfunction]
pub(crate) fn merge(
    py: Python<'_>,
    journals: Vec<PathBuf>,
    limits: Limits,
) -> PyResult<(Report, Vec<Finding>, Vec<String>)> {
    wait_for(py, &limits, |_, _| {
        let (merge, mut findings) = (Merge::open(journals)?, Vec::new());
        let gaps = merge.gaps().to_vec();
        let report = merge.run(|finding| {
            findings.push(Finding::new(finding));
            Ok(())
        })?;
        Ok((Report::new(report), findings, gaps))
    })
}

/// The fields of `graphgames._strategies.Contest`.
#[derive(FromPyObject)]
pub(crate) struct Contest {
    game: String,
    claim: String,
    /// A name, or a function of the graph, the moves, their players and the legal moves, all as text.
    strategy: Py<PyAny>,
    player: Option<String>,
    opponent: String,
    seed: u64,
    games: u64,
}

#[pyfunction]
pub(crate) fn refute(
    py: Python<'_>,
    contest: Contest,
    sources: Sources<'_>,
    request: Request,
    catalogue: &Catalogue,
) -> PyResult<(Report, Vec<Finding>)> {
    let (inputs, named) = (inputs(sources)?, contest.strategy.extract::<String>(py).ok());
    let own = |turn: &Turn<'_>| {
        let names =
            |picks: &[usize]| picks.iter().map(|&pick| turn.name(pick).to_string()).collect::<Vec<_>>();
        let view = (
            Graph(turn.graph().clone()),
            names(turn.moves()),
            turn.players().collect::<Vec<_>>(),
            names(turn.legal()),
        );
        let chosen: Vec<String> = call_back(|py| contest.strategy.call1(py, view)?.extract(py))?;
        let legal =
            |name: &str| turn.legal().iter().copied().find(|&pick| turn.name(pick).to_string() == name);
        // A choice that is no legal move counts against the strategy, under its own name if it is a vertex.
        Ok(chosen
            .iter()
            .map(|name| {
                legal(name)
                    .or(turn.graph().find(name).filter(|v| !turn.legal().contains(v)))
                    .unwrap_or(usize::MAX)
            })
            .collect())
    };
    wait_for(py, &request.limits, |options, _| {
        let mut refuter = match &named {
            Some(name) => Refuter::named(&contest.game, name, &contest.claim)?,
            None => Refuter::new(&contest.game, own, &contest.claim),
        };
        if let Some(side) = &contest.player {
            refuter = refuter.player(side);
        }
        let refuter = refuter.opponent(contest.opponent.parse()?).seed(contest.seed).games(contest.games);
        let refuter =
            refuter.moves(request.moves.iter().map(String::as_str)).skip_invalid(request.skip_invalid);
        let mut trials = Vec::new();
        let report = refuter.catalogue(&catalogue.0).options(options.clone()).run(
            request.sweep(inputs, catalogue, options)?,
            |trial| {
                trials.push(Finding::of("trial", &trial, &trial.case));
                Ok(())
            },
        )?;
        Ok((
            Report {
                kind: "refute",
                json: to_json(&report.verdict()),
                text: report.to_string(),
                table: None,
            },
            trials,
        ))
    })
}
