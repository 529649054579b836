//! No file makes the certificate checker panic, or prove bounds that cross.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(proved) = graphgames_verify::Checker::new().memory(64 << 20).verify(file) {
        let number = |bound: Option<String>| bound.and_then(|bound| bound.parse::<i64>().ok());
        if let (Some(lower), Some(upper)) = (number(proved.lower()), number(proved.upper())) {
            assert!(lower <= upper, "{proved}");
        }
    }
});
