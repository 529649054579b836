//! Getting the user to the page.

use std::io::Write;
use std::process::{Command, Stdio};

use graphgames::Result;

use crate::terminal;

/// Prints the address of the page, and opens it if asked to.
pub(super) fn announce(address: &str, json: bool, quiet: bool, open: bool) -> Result<()> {
    if json {
        terminal::print_json(&serde_json::json!({ "address": address }))?;
    } else {
        terminal::print(address)?;
    }
    terminal::Stdout.flush()?;
    let opened = open && open_browser(address);
    if !quiet {
        terminal::message(format_args!(
            "{} Ctrl-C ends the server.",
            if opened { "Opening the page." } else { "Open that in a browser." }
        ));
    }
    Ok(())
}

fn open_browser(address: &str) -> bool {
    let has_screen = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    let opener = match std::env::var_os("BROWSER") {
        Some(browser) => browser,
        None if cfg!(target_os = "macos") => "open".into(),
        None if cfg!(windows) => "explorer".into(),
        // Without a screen, xdg-open would start a text browser in this terminal.
        None if has_screen => "xdg-open".into(),
        None => return false,
    };
    let started = Command::new(opener)
        .arg(address)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    started.map(|mut child| std::thread::spawn(move || child.wait())).is_ok()
}
