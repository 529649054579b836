//! `refute`, `reproduce` and `list strategies`.

use serde_json::{Value, json};

use crate::shell::Shell;

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

const MIRROR: &str =
    "graphgames refute 'voronoi(rounds=2)' --strategy mirror --player white --claim 'value <= 0'";

#[test]
fn refute_tells_its_verdict_by_its_exit_code() {
    let shell = Shell::new();
    for (rest, code, words) in [
        ("'path(8)'", 0, "no line beats the strategy"),
        ("'path(4..5)'", 1, "beaten in 1 of 2 trials"),
        ("'path(8)' --opponent greedy --seed 7", 3, "undecided: unbeaten in 100 games"),
        ("'path(5000)' --time-limit 0.05s", 3, "undecided: stopped"),
        ("'path(8)' --moves 3,0", 1, "line: black 3, white 0"),
        ("'path(8)' 'cycle(8)'", 2, "cycle(8): the strategy `mirror` is only for paths"),
        ("'path(8)' 'cycle(8)' --skip-invalid", 0, "1 invalid"),
        ("'path(8)' --where 'order > 8'", 2, "no graph to play on"),
    ] {
        let run = shell.run(&format!("{MIRROR} {rest}"));
        assert!(run.code == code && (run.out.clone() + &run.err).contains(words), "{rest}: {run:?}");
    }
}

#[test]
fn refute_speaks_of_the_labels_of_a_file() {
    let shell = Shell::new();
    std::fs::write(shell.file("street.edges"), "c d\na b\nd e\nb c\n").unwrap();
    let run = shell.run(&format!("{MIRROR} street.edges --moves c,b,e --json"));
    let trial = &objects(&run.out)[0];
    assert_eq!((&trial["verdict"], &trial["line"]), (&json!("fails"), &json!(["c", "b", "e", "a"])));
    assert_eq!((run.code, &trial["value"]), (1, &json!(1)));
}

#[test]
fn a_listed_example_runs() {
    let shell = Shell::new();
    let listed = objects(&shell.run("graphgames list strategies --json").out);
    let matching = listed.iter().find(|strategy| strategy["name"] == "matching").unwrap();
    assert_eq!(shell.run(matching["example"].as_str().unwrap()).code, 0);
    assert!(shell.run("graphgames list matching").out.starts_with("matching: last_move, as second or first"));
}

#[test]
fn a_row_is_repeated_by_its_command() {
    let shell = Shell::new();
    let run = shell.run("graphgames reproduce voronoi --claim 'Lemma 8' --json");
    let rows = objects(&run.out);
    assert_eq!(
        rows.iter().map(|row| row["verdict"].clone()).collect::<Vec<_>>(),
        ["holds", "fails", "holds"]
    );
    for row in rows {
        let code = shell.run(row["command"].as_str().unwrap()).code;
        assert_eq!((run.code, code), (0, i32::from(row["verdict"] == "fails")), "{row}");
    }
    assert_eq!(shell.run("graphgames reproduce voronoi --claim 'Lemma 80'").code, 2);
    assert_eq!(shell.run("graphgames reproduce chess").code, 2);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "too slow without optimisation")]
fn every_verdict_is_the_documented_one() {
    let run = Shell::new().run("graphgames reproduce --json");
    let rows = objects(&run.out);
    for row in &rows {
        assert_eq!(row["verdict"], row["documented"], "{row}");
        assert_eq!(row["cases"] == 0, row["verdict"] == "untested", "{row}");
        assert_eq!(row["counterexample"].is_string(), row["verdict"] == "fails", "{row}");
    }
    let mut papers: Vec<_> = rows.iter().map(|row| row["paper"].as_str().unwrap()).collect();
    papers.dedup();
    assert_eq!((run.code, papers), (0, vec!["distance", "occupation", "transversal", "guess", "voronoi"]));
}
