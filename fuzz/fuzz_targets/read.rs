//! Any bytes, read as any format or with the format left open, give graphs or an error that is safe to print.
//! The last byte picks the format.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use graphgames::{Format, Graph, Options};

static OPTIONS: LazyLock<Options> = LazyLock::new(|| Options::new().on_warning(assert_printable));

fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let format = Format::ALL.get(usize::from(choice) % (2 * Format::ALL.len())).copied();
    match Graph::read(Cursor::new(text.to_vec()), "-", format, &OPTIONS) {
        // A short line may stand for a huge graph without edges, and many such lines only cost time.
        Ok(graphs) => graphs
            .take_while(|graph| !graph.as_ref().is_ok_and(|graph| graph.order() > 100_000))
            .filter_map(Result::err)
            .for_each(|error| assert_printable(&error.to_string())),
        Err(error) => assert_printable(&error.to_string()),
    }
});
