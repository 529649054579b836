//! Room for a deep recursion, whatever thread the caller is on.

/// A recursion no deeper than this fits a stack of 2 MB, even in a build that is not optimised.
const SHALLOW: u64 = 200;
const STACK_BYTES: usize = 32 << 20;

/// Runs `search`, which recurses at most `depth` times, on a thread of its own if that is deep.
pub(crate) fn with_room<T: Send>(depth: u64, mut search: impl FnMut() -> T + Send) -> T {
    let search: &mut (dyn FnMut() -> T + Send) = &mut search;
    if depth > SHALLOW {
        let finished = std::thread::scope(|scope| {
            let thread =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &mut *search);
            Some(thread.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        if let Some(answer) = finished {
            return answer;
        }
    }
    search()
}
