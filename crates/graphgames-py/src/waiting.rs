//! Running a search without the GIL, and stopping it on Ctrl-C.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use graphgames::{Interrupt, Method, Options};
use pyo3::prelude::*;

use crate::errors::{exception, raise};

const STACK_BYTES: usize = 64 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The fields of `graphgames._options.Limits`.
#[derive(FromPyObject)]
pub(crate) struct Limits {
    threads: Option<usize>,
    pub(crate) memory: Option<u64>,
    time_limit: Option<f64>,
    method: Option<String>,
}

impl Limits {
    fn options(&self) -> PyResult<Options> {
        let mut options = Options::new();
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        if let Some(limit) = self.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            options = options.time_limit(limit);
        }
        match self.method.as_deref() {
            None => Ok(options),
            Some("auto") => Ok(options.method(Method::Auto)),
            Some("search") => Ok(options.method(Method::Search)),
            Some(other) => {
                Err(exception("UsageError", format!("method is 'auto' or 'search', not {other:?}")))
            }
        }
    }
}

/// Runs `work` on a thread of its own, while this one lets Python handle signals. Warnings are issued at the end.
pub(crate) fn wait_for<T: Send>(
    py: Python<'_>,
    limits: &Limits,
    work: impl FnOnce(&Options, &Interrupt) -> graphgames::Result<T> + Send,
) -> PyResult<T> {
    let (interrupt, warnings) = (Interrupt::new(), Arc::new(Mutex::new(Vec::new())));
    let heard = warnings.clone();
    let options = limits.options()?.interrupt(interrupt.clone());
    let options = options.on_warning(move |warning| {
        heard.lock().unwrap_or_else(PoisonError::into_inner).push(warning.to_owned())
    });
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            let (options, switch) = (&options, &interrupt);
            let thread =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    work(options, switch)
                })?;
            let mut signal = Ok(());
            while signal.is_ok()
                && finished.recv_timeout(SIGNAL_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout)
            {
                signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signal.is_err() {
                interrupt.trigger();
            }
            let result = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signal.map(|()| result)
        })
    });
    let warnings = std::mem::take(&mut *warnings.lock().unwrap_or_else(PoisonError::into_inner));
    for warning in warnings {
        py.import("warnings")?.call_method1("warn", (warning,))?;
    }
    result?.map_err(raise)
}
