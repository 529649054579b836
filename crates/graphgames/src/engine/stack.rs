//! Room for a deep recursion, whatever thread the caller is on.

/// The stack of every thread that searches. Its pages are not touched until they are needed.
pub(crate) const STACK_BYTES: usize = 32 << 20;
/// The frames of one level of most searches, at a generous guess.
pub(crate) const LEVEL_BYTES: usize = if cfg!(debug_assertions) { 7_800 } else { 3_900 };
/// What any thread is taken to have to spare.
const SPARE_BYTES: usize = 768 << 10;

/// Runs `search`, which may need this many bytes of stack, on a thread of its own if that is a lot.
pub(crate) fn with_room<T: Send>(needed: usize, mut search: impl FnMut() -> T + Send) -> T {
    let search: &mut (dyn FnMut() -> T + Send) = &mut search;
    if needed > SPARE_BYTES {
        let finished = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES.max(2 * needed));
            let joined = thread.spawn_scoped(scope, &mut *search).ok()?.join();
            Some(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        // The need is that of the worst case, so a thread that the system refuses is no reason to give up.
        if let Some(answer) = finished {
            return answer;
        }
    }
    search()
}
