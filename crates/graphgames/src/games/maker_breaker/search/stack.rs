//! Room for a deep search.
//!
//! Each level of the recursion uses up a live element, so the depth is known in advance. A search that
//! might not fit on the caller's stack gets a thread with a stack of its own.

/// A generous guess at the frames of one level, for each word of a set and one more.
const LEVEL_BYTES: usize = if cfg!(debug_assertions) { 16 << 10 } else { 512 };
/// What any thread is taken to have to spare.
const SPARE_BYTES: usize = 768 << 10;

/// Runs `search`, which goes up to `levels` deep with sets of `words` words.
pub(super) fn with_room<T: Send>(levels: usize, words: usize, mut search: impl FnMut() -> T + Send) -> T {
    let needed = levels * (words + 1) * LEVEL_BYTES;
    if needed <= SPARE_BYTES {
        return search();
    }
    let answer = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(2 * needed).spawn_scoped(scope, &mut search);
        thread.ok().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    // The guess is of the worst case, so a thread that the system refuses is no reason to give up.
    answer.unwrap_or_else(search)
}
