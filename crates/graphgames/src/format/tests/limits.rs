use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::error::ErrorKind;

/// Repeats its pattern for ever, and counts the bytes that are taken.
struct Endless(Vec<u8>, Arc<AtomicUsize>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let start = self.1.load(Ordering::Relaxed) % self.0.len();
        let count = (&self.0[start..]).read(buffer)?;
        self.1.fetch_add(count, Ordering::Relaxed);
        Ok(count)
    }
}

/// The error for an input that never ends, and how much of it was read.
fn refusal(name: &str, start: &[u8], pattern: &[u8]) -> (crate::Error, usize) {
    let taken = Arc::new(AtomicUsize::new(0));
    let endless = Endless(pattern.repeat(1 + 8192 / pattern.len()), taken.clone());
    let error = read_from(Cursor::new(start.to_vec()).chain(endless), name, None).0.unwrap_err();
    (error, taken.load(Ordering::Relaxed))
}

#[test]
fn a_promise_of_a_billion_vertices_is_refused() {
    let parts: &[&str] = &["line 1", "past the limit"];
    assert_refuses(&[
        ("-", "~~?zekg?", parts),
        ("-", ":~~?zekg?", parts),
        ("-", "&~~?zekg?", parts),
        ("-", "p edge 1000000000 0", parts),
        ("-", "p hs 5 999999999999999999999999999999999999999999", parts),
    ]);
}

#[test]
fn deep_nesting_is_refused_at_once() {
    for (name, start, pattern) in [
        ("-", "<graphml><graph>", "<data>"),
        ("-", "{\"graph\":", "["),
        ("-", "", "{\"a\":"),
        ("a.json", "", "["),
        ("-", "graph {", "{"),
        ("-", "graph {a [label=", "<"),
        ("-", "graph [", " a ["),
    ] {
        let (error, taken) = refusal(name, start.as_bytes(), pattern.as_bytes());
        assert!(error.message().contains("nesting") && taken < 100_000, "{start}: {error} after {taken}");
    }
    let deepest = format!("graph {}a{}", "{".repeat(100), "}".repeat(100));
    assert_eq!(describe_all(&read("-", deepest, None).0.unwrap()), "a:");
}

#[test]
fn a_gzip_bomb_is_refused_at_once() {
    for byte in [b'\0', b'?', b' '] {
        let (error, taken) = refusal("a.g6.gz", b"", &gzip(&vec![byte; 4 << 20]));
        assert!(error.kind() == ErrorKind::TooLarge || byte == 0, "{error}");
        assert!(taken < 100_000, "{error} after {taken}");
    }
}

#[test]
fn damaged_gzip_is_not_a_short_file() {
    let packed = gzip(&b"A_\n".repeat(100));
    assert_eq!(read("-", &packed[..packed.len() - 3], None).0.unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_product_of_subgraphs_is_refused_before_it_is_made() {
    let side = |letter: char| (0..10_001).map(|i| format!("{letter}{i} ")).collect::<String>();
    let text = format!("graph {{ {{{}}} -- {{{}}} }}", side('a'), side('b'));
    assert_eq!(read("-", text, None).0.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
#[cfg_attr(debug_assertions, ignore)]
fn an_endless_line_is_refused() {
    for (name, start) in [("a.g6", ""), ("a.edges", ""), ("-", "graph {\""), ("-", "<graphml>")] {
        let (error, taken) = refusal(name, start.as_bytes(), b"x");
        assert!(error.kind() == ErrorKind::TooLarge && taken < 129 << 20, "{error} after {taken}");
    }
}
