//! What a claim that is a function works with.

use std::sync::Arc;

use crate::catalogue::Catalogue;
use crate::engine::{Context, Halt, Method, Options};
use crate::graph::Graph;
use crate::language::{Env, Scope};
use crate::value::Value;

/// The tally of one claim.
pub(super) struct Lab<'a> {
    pub(super) options: &'a Options,
    pub(super) cases: u64,
    pub(super) counterexample: Option<String>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self { options, cases: 0, counterexample: None }
    }

    /// Counts a case, and keeps the description of the first that is false.
    pub(super) fn case(&mut self, holds: bool, describe: impl FnOnce() -> String) -> Result<(), Halt> {
        self.cases += 1;
        if !holds {
            self.counterexample.get_or_insert_with(describe);
        }
        if self.options.interrupt.is_triggered() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The limits for one graph, from now.
    pub(super) fn context(&self) -> Context<'a> {
        Context::new(self.options, self.options.threads)
    }

    /// The graphs that an expression stands for, in order.
    pub(super) fn graphs(&self, graphs: &str) -> Result<Vec<Arc<Graph>>, Halt> {
        let (mut scope, mut all) = (Scope::new(&Catalogue::new()), Vec::new());
        let graphs = scope.compile_graphs(graphs, "the graphs")?;
        for bindings in scope.assignments(self.options) {
            for graph in
                graphs.graphs(&Env { graph: None, bindings: &bindings?, context: &self.context() })?
            {
                all.push(Arc::new(graph?));
            }
        }
        Ok(all)
    }

    /// The value of an expression on a graph.
    pub(super) fn value(&self, expression: &str, graph: &Arc<Graph>, method: Method) -> Result<Value, Halt> {
        let options = self.options.clone().method(method);
        let context = &Context::new(&options, options.threads);
        let expression = Scope::new(&Catalogue::new()).compile(expression, "the claim")?;
        expression.evaluate(&Env { graph: Some(graph), bindings: &[], context })?.value.ok_or(Halt::Stopped)
    }
}

/// What a counterexample calls a graph.
pub(super) fn name(graph: &Arc<Graph>) -> Value {
    Value::Graph(graph.clone())
}
