//! A sweep as Python describes it.

use std::path::PathBuf;

use graphgames::{Error, Input, Options, Result, Shard, Sweep};
use pyo3::prelude::*;

use crate::input::input;
use crate::registry::Catalogue;
use crate::waiting::Limits;

/// The fields of `graphgames._options.Request`.
#[derive(FromPyObject)]
pub(crate) struct Request {
    pub(crate) limits: Limits,
    ranges: Vec<(String, String)>,
    condition: Option<String>,
    pub(crate) skip_invalid: bool,
    input_format: Option<String>,
    journal: Option<PathBuf>,
    shard: Option<(u64, u64)>,
    presplit: bool,
    pub(crate) moves: Vec<String>,
    each_move: bool,
    by: Option<String>,
    stop_early: bool,
    pub(crate) certificate: Option<PathBuf>,
}

pub(crate) fn inputs(sources: Vec<(String, Bound<'_, PyAny>)>) -> PyResult<Vec<Input>> {
    sources.into_iter().map(input).collect()
}

impl Request {
    pub(crate) fn sweep<'a>(
        &self,
        inputs: Vec<Input>,
        catalogue: &Catalogue,
        options: &Options,
    ) -> Result<Sweep<'a>> {
        let mut sweep = inputs
            .into_iter()
            .fold(Sweep::new(), Sweep::input)
            .catalogue(&catalogue.0)
            .options(options.clone());
        for (name, range) in &self.ranges {
            sweep = sweep.bind(name, range);
        }
        if let Some(condition) = &self.condition {
            sweep = sweep.filter(condition);
        }
        if let Some(format) = &self.input_format {
            sweep = sweep.input_format(format.parse().map_err(|error: Error| error.at("input_format"))?);
        }
        if let Some(path) = &self.journal {
            sweep = sweep.journal(path);
        }
        if let Some((index, count)) = self.shard {
            sweep = sweep.shard(Shard::new(index, count)?);
        }
        if let Some(by) = &self.by {
            sweep = sweep.by(by);
        }
        let sweep = sweep.skip_invalid(self.skip_invalid).presplit(self.presplit).stop_early(self.stop_early);
        Ok(sweep.moves(self.moves.iter().map(String::as_str)).each_move(self.each_move))
    }
}
