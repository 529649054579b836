//! Runs every `console` block of the README and of `docs/`.
//!
//! A line that begins with `$ ` is a command, and what follows it is its standard output and standard
//! error together. A command goes on over lines that end in `\` or `|`, and through a here-document.
//! In the output, a line `...` matches any lines, and `[..]` any text within a line. The commands of one
//! page share a folder, and `$?` is the code of the command before.
//!
//! `PAGE=sweeps cargo test -p graphgames-cli docs` runs only the pages with `sweeps` in their path.

use std::path::{Path, PathBuf};

use crate::shell::{Shell, have, root};

struct Example {
    line: usize,
    command: String,
    expected: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut inside) = (Vec::<Example>::new(), false);
    let mut lines = page.lines().enumerate();
    while let Some((number, line)) = lines.next() {
        if line.starts_with("```") {
            inside = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| inside) {
            let mut command = command.to_owned();
            while command.ends_with(['\\', '|']) {
                command += &format!("\n{}", lines.next().expect("a command is cut short").1);
            }
            let end = command.split_once("<<").and_then(|(_, rest)| rest.split_whitespace().next());
            if let Some(end) = end.map(|end| end.trim_matches(['\'', '"']).to_owned()) {
                while !command.ends_with(&format!("\n{end}")) {
                    command += &format!("\n{}", lines.next().expect("a here-document has no end").1);
                }
            }
            examples.push(Example { line: number + 1, command, expected: Vec::new() });
        } else if inside {
            examples
                .last_mut()
                .expect("a console block starts with a command")
                .expected
                .push(line.to_owned());
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once("[..]") else {
        return pattern.trim_end() == line.trim_end();
    };
    line.strip_prefix(before).is_some_and(|rest| {
        (0..=rest.len()).any(|i| rest.get(i..).is_some_and(|rest| line_matches(after, rest)))
    })
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        ([any, rest @ ..], _) if any.trim() == "..." => {
            (0..=lines.len()).any(|i| lines_match(rest, &lines[i..]))
        }
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern, line) && lines_match(patterns, lines)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

/// How many examples the page has, and a report of each that fails.
fn run_page(page: &Path) -> (usize, Vec<String>) {
    let examples = examples(&std::fs::read_to_string(page).unwrap());
    let needs = |tool: &str| examples.iter().any(|it| it.command.split([' ', '\n']).any(|word| word == tool));
    if ["geng", "gentreeg", "directg", "parallel", "pdflatex"].iter().any(|tool| needs(tool) && !have(tool)) {
        return (examples.len(), Vec::new());
    }
    let (shell, mut code, mut failures) = (Shell::new(), 0, Vec::new());
    for Example { line, command, expected } in &examples {
        let run = shell.run(&format!("exec 2>&1; (exit {code}); {command}"));
        code = run.code;
        let (expected, printed) = (expected.join("\n"), run.out + &run.err);
        let [patterns, lines] = [&expected, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
        if !lines_match(&patterns, &lines) {
            failures.push(format!(
                "{}:{line}\n$ {command}\n--- expected\n{expected}\n--- printed\n{printed}",
                page.display()
            ));
        }
    }
    (examples.len(), failures)
}

fn collect_pages(folder: &Path, pages: &mut Vec<PathBuf>) {
    for path in std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect_pages(&path, pages);
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
}

#[test]
fn examples_print_what_the_docs_say() {
    let root = root().canonicalize().unwrap();
    let mut pages = vec![root.join("README.md")];
    collect_pages(&root.join("docs"), &mut pages);
    let wanted = std::env::var("PAGE").unwrap_or_default();
    pages.retain(|page| page.strip_prefix(&root).unwrap().to_string_lossy().contains(&wanted));
    let results: Vec<_> = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| run_page(page))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    assert!(results.iter().any(|(examples, _)| *examples > 0), "no page has an example");
    let failures: Vec<_> = results.into_iter().flat_map(|(_, failures)| failures).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn patterns_match_no_more_than_they_say() {
    assert!(lines_match(&["a", "...", "d [..] f"], &["a", "b", "c", "d e f"]));
    assert!(!lines_match(&["a", "...", "d [..] f"], &["a", "d e g"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
}
