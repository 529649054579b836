//! The page's files, which are part of the binary. No request ever leads to the file system.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/src/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "address.js",
    "analyst.js",
    "api.js",
    "board.css",
    "board.js",
    "call.js",
    "colours.css",
    "dom.js",
    "editor.js",
    "forms.js",
    "gallery.js",
    "icon.svg",
    "index.html",
    "main.js",
    "page.css",
    "panels.js",
    "verdicts.js",
];

/// The media type and the text of the file at a path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next()? {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Some((media_type, text))
}
