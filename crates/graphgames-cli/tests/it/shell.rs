//! A scratch folder in which commands run with `graphgames` and `geng` on the path.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_graphgames");

/// The root of the repository.
pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn find(program: &str) -> Option<PathBuf> {
    let names = [program.to_owned(), format!("nauty-{program}")];
    let path = std::env::var_os("PATH")?;
    std::env::split_paths(&path)
        .flat_map(|folder| names.clone().map(|name| folder.join(name)))
        .find(|it| it.is_file())
}

/// Whether an outside program is installed. Where the variable CI is set, it has to be.
pub(crate) fn have(program: &str) -> bool {
    let found = find(program).is_some();
    assert!(found || std::env::var_os("CI").is_none(), "{program} is not installed");
    if !found {
        eprintln!("skipped: {program} is not installed");
    }
    found
}

/// What a command did.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

pub(crate) struct Shell {
    home: TempDir,
    path: OsString,
}

impl Shell {
    pub(crate) fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let bin = home.path().join("bin");
        std::fs::create_dir(&bin).unwrap();
        std::fs::create_dir(home.path().join("work")).unwrap();
        std::os::unix::fs::symlink(BINARY, bin.join("graphgames")).unwrap();
        for tool in ["geng", "gentreeg", "directg"] {
            if let Some(found) = find(tool) {
                std::os::unix::fs::symlink(found, bin.join(tool)).unwrap();
            }
        }
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&inherited))).unwrap();
        Self { home, path }
    }

    /// A file in the scratch folder.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.home.path().join("work").join(name)
    }

    /// A script for `sh`, ready to be started.
    pub(crate) fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.file("")).env("PATH", &self.path).stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, script: &str) -> Run {
        self.command(script).output().unwrap().into()
    }
}
