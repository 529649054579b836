use super::claim::claim;
use super::lab::Lab;
use super::*;
use crate::refute::Verdict;

fn test(claim: Claim) -> ClaimRow {
    claim.test(Paper::Distance, &Options::new().method(Method::Search)).unwrap()
}

#[test]
fn a_wrong_claim_is_caught_with_its_smallest_counterexample() {
    let row = test(claim("Wrong", "").check("distance(first=max) == 1").on("path(k); k=[5,3,4,2]"));
    assert_eq!((row.verdict, row.documented, row.cases), (Verdict::Fails, Verdict::Holds, 4));
    assert_eq!(row.counterexample.unwrap(), "path(3) with k=3: 2 against 1");
    assert_eq!(
        row.command.unwrap(),
        "graphgames check 'distance(first=max) == 1' 'path(k)' --for 'k=[5,3,4,2]'"
    );
}

#[test]
fn a_broken_strategy_is_caught() {
    let row = test(
        claim("Broken", "").play("voronoi(rounds=2)", ("white", "mirror"), "value <= 0").on("path(4..7)"),
    );
    assert_eq!((row.verdict, row.documented), (Verdict::Fails, Verdict::Holds));
    assert!(row.counterexample.unwrap().starts_with("path(5)"));
}

#[test]
fn a_true_claim_is_not_made_to_fail_by_calling_it_an_erratum() {
    let row = test(claim("Right", "").check("distance(first=max) == 1").on("cycle(3..6)").erratum());
    assert_eq!((row.verdict, row.documented), (Verdict::Holds, Verdict::Fails));
}

#[test]
fn a_wrong_cell_is_caught() {
    let options = Options::new();
    let mut lab = Lab::new(&options);
    tables::compare(&mut lab, "distance\tgrid(3,3)\t4\ndistance\tgrid(2,3)\t3", ("distance", "grid"), 9)
        .unwrap();
    assert_eq!((lab.cases, lab.counterexample.unwrap().as_str()), (2, "grid(2,3): distance is 1, not 3"));
}

#[test]
fn a_claim_with_no_case_or_no_time_does_not_hold() {
    assert_eq!(test(claim("Empty", "").run("nothing", |_| Ok(()))).verdict, Verdict::Undecided);
    let hurried = Options::new().method(Method::Search).time_limit(std::time::Duration::ZERO);
    let hard = claim("Hard", "").check("distance(first=min) == 2").on("grid(11,11)");
    assert_eq!(hard.test(Paper::Distance, &hurried).unwrap().verdict, Verdict::Undecided);
}

#[test]
fn the_experiments_on_hypergraphs_hold() {
    let mut verdicts = Vec::new();
    let record = |row: ClaimRow| {
        verdicts.push(row.verdict);
        Ok(())
    };
    Reproduction::new().claim("Section 1.1").run(Paper::Transversal, record).unwrap();
    assert_eq!(verdicts, [Verdict::Holds; 2]);
}

#[test]
fn no_numbered_claim_is_missing() {
    let numbered = [
        "Observation 1 2 3 4; Theorem 5 6 7 8 9 10; Lemma 1; Conjecture 1; Table 1 2 3",
        "Section 1 2 3 4; Remark 1 2 3",
        "Observation 1.1 1.2 1.3 1.4 1.5 4.6; Theorem 2.1 3.2 4.1 4.2 4.9; Remark 2.2; Corollary 3.4; \
         Proposition 3.1 3.3 4.4 4.5 4.8 4.10 4.12; Lemma 4.3 4.7 4.11 4.13; Table 1 2",
        "Lemma 2.1 3.1; Theorem 2.2 2.3 2.6 3.2; Proposition 2.4 2.5",
        "Theorem 1 7 12; Observation 1; Lemma 2 3 4 5 6 8 9 10 11",
    ];
    for (paper, numbered) in Paper::ALL.iter().zip(numbered) {
        let claims = paper.claims(Reach { full: false });
        for (kind, numbers) in numbered.split("; ").filter_map(|group| group.split_once(' ')) {
            for number in numbers.split(' ') {
                let run = Reproduction::new().claim(&format!("{kind} {number}"));
                assert!(claims.iter().any(|claim| run.wants(claim.number)), "{paper}: {kind} {number}");
            }
        }
    }
}
