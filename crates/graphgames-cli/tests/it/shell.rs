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

    /// The standard output of a script that has to end with `code`.
    #[track_caller]
    pub(crate) fn output(&self, script: &str, code: i32) -> String {
        let run = self.run(script);
        assert_eq!(run.code, code, "{script}\n{}{}", run.out, run.err);
        run.out
    }

    /// The same, read as one JSON value.
    #[track_caller]
    pub(crate) fn json(&self, script: &str, code: i32) -> serde_json::Value {
        serde_json::from_str(&self.output(script, code)).unwrap()
    }

    /// Holds that a script is refused, with a way out and each of `words` in its message.
    #[track_caller]
    pub(crate) fn refuses(&self, script: &str, words: &[&str]) {
        let Run { code, err, .. } = self.run(script);
        let explained = err.starts_with("error: ") && (err.contains("\nhint: ") || err.contains("--help"));
        assert!(
            code == 2 && explained && words.iter().all(|word| err.contains(word)),
            "{script}\n[{code}] {err}"
        );
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.file(name)).unwrap_or_default()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.file(name), contents).unwrap();
    }
}

/// Waits for something that a running command will do. The limit is there so that a failure ends.
#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !condition() {
        assert!(began.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

/// JSON lines without the node counts and times, which differ from run to run.
pub(crate) fn without_effort(output: &str) -> String {
    let mut pieces = output.split(",\"nodes\":");
    let first = pieces.next().unwrap_or_default().to_owned();
    let rest = |piece: &str| {
        let seconds = piece.split_once("\"seconds\":").unwrap().1;
        seconds[seconds.find([',', '}']).unwrap()..].to_owned()
    };
    pieces.map(rest).fold(first, |all, piece| all + &piece)
}
