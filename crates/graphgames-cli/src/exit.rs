//! Exit codes, and Ctrl-C.

use std::error::Error as _;
use std::io;
use std::sync::OnceLock;

use graphgames::{Error, Interrupt, Result, Summary};

use crate::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// Done; the claim holds; the certificate is valid.
    Done = 0,
    /// A counterexample, or a certificate that does not prove what it states.
    Refuted = 1,
    BadInput = 2,
    /// A limit left something undecided, or a shard is missing.
    Undecided = 3,
    Interrupted = 130,
}

static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

/// The switch that Ctrl-C throws, from this call on. A second Ctrl-C ends the process at once.
pub(crate) fn interrupt() -> Interrupt {
    let catch = || {
        let interrupt = Interrupt::new();
        let switch = interrupt.clone();
        let mut first = None;
        // Without a handler Ctrl-C still ends the process, and the journal is still sound.
        _ = ctrlc::set_handler(move || {
            // One key press can arrive twice, from the terminal and from a program that passes it on.
            if first.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 200 {
                std::process::exit(Exit::Interrupted as i32);
            }
            switch.trigger();
        });
        interrupt
    };
    INTERRUPT.get_or_init(catch).clone()
}

pub(crate) fn is_closed_pipe(error: &Error) -> bool {
    let cause = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

impl Exit {
    /// For a run that has no claim to refute.
    pub(crate) fn after(summary: &Summary) -> Self {
        if summary.finished && summary.undecided == 0 { Self::Done } else { Self::Undecided }
    }

    /// Reports an error, and gives the code that the process ends with. Ctrl-C overrides any other.
    pub(crate) fn conclude(result: Result<Self>) -> Self {
        let exit = result.unwrap_or_else(|error| {
            if is_closed_pipe(&error) {
                return Self::Done;
            }
            terminal::message(format_args!("error: {error}"));
            Self::BadInput
        });
        if INTERRUPT.get().is_some_and(Interrupt::is_triggered) { Self::Interrupted } else { exit }
    }
}
