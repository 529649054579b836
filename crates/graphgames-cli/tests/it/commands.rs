//! The fixed shapes of results, and the exit codes.

use serde_json::json;

use crate::shell::{Shell, without_effort};

#[test]
fn solve_writes_its_keys_in_order() {
    let output = Shell::new()
        .output("graphgames solve distance 'path(n)' --for n=3 --moves 1,2 --method search --json", 0);
    let expected = r#"{"graph":"path(3)","order":3,"size":2,"game":"distance(first=max,moves=[1,2])","value":1,"lower":1,"upper":1,"line":[1,2],"players":["max","min"],"bindings":{"n":3},"method":"search"}"#;
    assert_eq!(without_effort(&output).trim(), expected);
}

#[test]
fn count_and_check_write_their_keys_in_order() {
    let shell = Shell::new();
    shell.write("in.g6", "Bw\nCh\nC~\n");
    assert_eq!(
        shell.output("graphgames count order --where 'size < 6' --json < in.g6", 0).trim(),
        r#"{"read":3,"skipped":1,"invalid":0,"undecided":0,"methods":{"search":2},"counts":[{"value":3,"count":1,"example":"Bw"},{"value":4,"count":1,"example":"Ch"}]}"#
    );
    assert_eq!(
        shell.output("graphgames check 'size/order > 1' in.g6 --json", 1).trim(),
        r#"{"read":3,"skipped":0,"invalid":0,"true":1,"false":2,"undecided":0,"methods":{"search":3},"counterexamples":[{"graph":"Bw","bindings":{},"left":1,"right":1},{"graph":"Ch","bindings":{},"left":"3/4","right":1}]}"#
    );
}

#[test]
fn check_searches_unless_told_otherwise() {
    let methods = |flags| {
        Shell::new().json(&format!("graphgames check 'distance > 0' 'trees(6)' --json {flags}"), 0)["methods"]
            .take()
    };
    assert_eq!(methods(""), json!({ "search": 6 }));
    assert_eq!(methods("--method auto").get("search"), None);
}

#[test]
fn check_stops_at_the_first_counterexample_in_input_order() {
    let report = Shell::new()
        .json("graphgames check 'k % 100 != 0' 'path(2)' --for k=1..1000000000000 --stop-early --json", 1);
    assert_eq!((&report["read"], &report["false"]), (&json!(100), &json!(1)));
}

#[test]
fn undecided_graphs_are_never_true_and_can_be_written_out() {
    let shell = Shell::new();
    let graphs = "'grid(2,2)' 'grid(15,15)' --time-limit 300ms";
    let report = shell.json(
        &format!("graphgames check 'distance + 0*distance >= 0' {graphs} --json --undecided again.g6"),
        3,
    );
    assert_eq!((&report["true"], &report["undecided"]), (&json!(1), &json!(1)));
    assert_eq!(shell.json("graphgames solve order again.g6 --json", 0)["value"], 225);
    let cell = shell.json(&format!("graphgames table distance {graphs} --json"), 3)["cells"][1].take();
    assert!(cell["value"].is_null() && cell["lower"].as_i64() < cell["upper"].as_i64(), "{cell}");
}

#[test]
fn pick_writes_graphs_back_as_they_were_read() {
    let shell = Shell::new();
    shell.write("in.g6", ">>graph6<<Bw\r\n:Cdv\n\nA_\n&BP_\n");
    assert_eq!(shell.output("graphgames pick 'order > k' in.g6 --for 'k=[2,2]'", 0), "Bw\n:Cdv\n&BP_\n");
    let weights = "graphgames pick 'total_weight == 4' 'weightings(path(2),1..3)' | graphgames count total_weight --json";
    assert_eq!(shell.json(weights, 0)["counts"][0]["count"], 3);
}

#[test]
fn an_expression_may_begin_with_a_minus() {
    let shell = Shell::new();
    assert_eq!(shell.json("graphgames solve -order Ch --json -q --where -size\\<0", 0)["value"], -4);
    assert_eq!(shell.json("graphgames count --json -1 Ch --by -size", 0)["counts"][0]["by"], -3);
}

#[test]
fn a_condition_on_bound_names_is_tried_before_the_graph_is_built() {
    let report = Shell::new()
        .json("graphgames count order 'cycle(k)' 'connected(k*5)' --for k=1..3 --where 'k > 9' --json", 0);
    assert_eq!((&report["read"], &report["skipped"]), (&json!(6), &json!(6)));
}

#[test]
fn tables_are_laid_out_by_their_names() {
    let csv = |arguments: &str| Shell::new().output(&format!("graphgames table {arguments} --format csv"), 0);
    assert_eq!(csv("order 'grid(k,m)' --for k=1..2 --for m=3-k..3"), "k\\m,1,2,3\n1,,2,3\n2,2,4,6\n");
    assert_eq!(csv("size 'path(n)' 'cycle(n)' --for n=3..4"), "graph\\n,3,4\npath(n),2,3\ncycle(n),3,4\n");
    assert_eq!(csv("'[order,girth]' 'path(2..3)'"), "n,order,girth\n2,2,inf\n3,3,inf\n");
    assert_eq!(csv("'order*k' Ch Bw Ch --for k=1..2"), "graph\\k,1,2\nCh,4,8\nBw,3,6\nCh,4,8\n");
    assert_eq!(csv("order 'path(k)' --for k=2..1"), "graph,order\n");
}

#[test]
fn a_long_line_is_shortened_as_text_and_whole_as_json() {
    let shell = Shell::new();
    assert!(shell.output("graphgames solve distance 'path(5000)'", 0).len() < 1000);
    assert_eq!(
        shell.json("graphgames solve distance 'path(5000)' --json", 0)["line"].as_array().unwrap().len(),
        5000
    );
}

#[test]
fn every_example_that_list_gives_runs() {
    let shell = Shell::new();
    let entries = shell.output("graphgames list --json", 0);
    assert!(entries.lines().count() > 50);
    for entry in entries.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let example = entry["example"].as_str().unwrap();
        // An example is either a graph or something to ask of one.
        let asked = format!("graphgames count '{example}' 'cycle(6)'");
        shell.output(&format!("graphgames count order '{example}' 2>&- || {asked}"), 0);
    }
}

#[test]
fn completions_are_a_script_that_names_the_options() {
    let script = Shell::new().output("graphgames completions bash", 0);
    assert!(script.contains("--stop-early") && script.contains("complete -F"));
}
