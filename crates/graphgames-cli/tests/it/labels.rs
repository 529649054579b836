//! Labels and graph6 strings stay text in every kind of output.

use crate::shell::{Shell, have};

/// Words for a list, with every sign that means something to a format.
const WORDS: [&str; 8] =
    ["=1+1", "@SUM(A1)", "a|b", "<i>&amp;", "\\end{tabular} $ % # _ ^ ~ `", "[2pt]", "x,\"y\"", "Zoë"];

/// A table whose row headings, column headings and values are all awkward.
fn table(shell: &Shell, format: &str) -> String {
    shell.write("words", format!("['{}']", WORDS.join("','")));
    shell.write("in.g6", "C\\\nC`\nC{\nC|\nC_\nC^\n@\n");
    shell.output(&format!("graphgames table w in.g6 --for \"w=$(cat words)\" --format {format}"), 0)
}

#[test]
fn csv_has_no_formula() {
    let csv = table(&Shell::new(), "csv");
    assert!(
        csv.contains(",'=1+1,'@SUM(A1),") && csv.contains("\n'@,") && csv.contains(r#","x,""y""","#),
        "{csv}"
    );
    assert!(![",=", ",@", "\n@"].iter().any(|formula| csv.contains(formula)), "{csv}");
}

#[test]
fn markdown_keeps_its_columns() {
    let markdown = table(&Shell::new(), "markdown");
    for line in markdown.lines() {
        let bare = line.replace("\\\\", "").replace("\\|", "").replace("\\`", "").replace("\\<", "");
        assert!(bare.matches('|').count() == 10 && !bare.contains(['`', '<']), "{line}");
    }
}

#[test]
fn json_gives_the_text_back() {
    let cells =
        serde_json::from_str::<serde_json::Value>(&table(&Shell::new(), "json")).unwrap()["cells"].take();
    let words: Vec<_> = (0..8).map(|i| cells[i]["value"].clone()).collect();
    assert_eq!(words, WORDS);
    assert_eq!(cells[0]["graph"], "C\\");
}

#[test]
fn svg_has_no_foreign_element() {
    let svg = table(&Shell::new(), "svg");
    assert!(svg.contains("&lt;i&gt;&amp;amp;") && !svg.contains("<i>"), "{svg}");
}

#[test]
fn latex_compiles() {
    if have("pdflatex") {
        let shell = Shell::new();
        let numbers = "graphgames table '[girth, -order, order/3]' 'path(n_1)' --for n_1=1..3 --format latex";
        let tables = table(&shell, "latex") + &shell.output(numbers, 0);
        shell.write(
            "t.tex",
            format!("\\documentclass{{article}}\n\\begin{{document}}\n{tables}\\end{{document}}\n"),
        );
        shell.output("pdflatex -interaction=nonstopmode -halt-on-error -draftmode t.tex", 0);
    }
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let shell = Shell::new();
    let graph =
        r#"{"nodes":[{"id":"a\u001b[2J"},{"id":"b, c"}],"links":[{"source":"a\u001b[2J","target":"b, c"}]}"#;
    shell.write("g\x1b[1m.json", graph);
    for command in [
        "solve distance --each-move",
        "solve '[order,size]'",
        "table order",
        "count order",
        "check false",
        "solve distance --moves z",
    ] {
        let run = shell.run(&format!("graphgames {command} *.json"));
        let printed = run.out + &run.err;
        assert!(!printed.contains('\x1b') && printed.contains("\\u{1b}"), "{command}: {printed}");
    }
    let record = shell.json("graphgames solve distance *.json --moves '\"b, c\"' --json", 0);
    assert_eq!(record["line"], serde_json::json!(["b, c", "a\x1b[2J"]));
}
