//! `check`: a column of someone else's answers, held against the service's own.

use super::{answered, column, json_lines, outcomes, post, printed, run};
use crate::server::{Server, problem};

/// The `ok` of each of these `cells`, for one question.
fn verdicts(question: &str, cells: &[&str]) -> Vec<String> {
    let table = format!("id;mine\n1;{}\n", cells.join("\n1;"));
    outcomes(&printed(&format!("{question} --check=Mine"), &table), b';', "ok")
}

fn assert_judged(question: &str, right: &[&str], wrong: &[&str]) {
    assert_eq!(verdicts(question, right), vec!["true"; right.len()], "{question}");
    assert_eq!(verdicts(question, wrong), vec!["false"; wrong.len()], "{question}");
}

#[test]
fn a_real_number_may_differ_by_the_relative_tolerance() {
    let question = "probability --n=3 --k=2 --start=a1";
    let wrong = ["0.0625001", "0", "-0.0625", "", "NA", "none", "-1.2041199826559248"];
    assert_judged(question, &["0.0625", "0,0625", "０.０６２５", "6.25E-02", "0.06250006"], &wrong);
    assert_judged(&format!("{question} --tolerance=0.1"), &["0.06", "0.068"], &["0.07"]);
    assert_judged(&format!("{question} --tolerance=0"), &["0.0625"], &["0.06250000001"]);
    assert_judged("probability lifetime --n=3 --start=a1", &["1.3333333"], &["1.33"]);
    assert_eq!(verdicts("probability lifetime --n=3 --start=a1", &["1,333"]), ["invalid_parameter"]);
}

#[test]
fn a_probability_too_small_for_a_double_is_held_against_its_logarithm() {
    // On this board it is 4^-k.
    let question = "probability --n=3 --k=1000 --start=a1";
    assert_judged(question, &["8.709809816e-603"], &["0", "0.0", "8.7e-603", "8.709809816e-604"]);
    assert_judged(&format!("{question} --tolerance=0.01"), &["8.7e-603"], &["8.5e-603"]);
    assert_judged("probability --n=3 --k=1 --start=b2", &["0", "0.0", "-0.0", "0e0"], &["1e-999", ""]);
}

#[test]
fn a_whole_number_must_be_equal_and_a_count_to_its_exact_value() {
    assert_judged(
        "dialer --n=52 --tolerance=1",
        &["690023703", "690023703.0", "690023703,0"],
        &["690023704"],
    );
    let wrong = ["690023703", "18734628882832424961", "1.8734628882832425e+19"];
    assert_judged("dialer --n=52 --exact", &["18734628882832424960"], &wrong);
    assert_judged("dialer --n=2 --start=5", &["0", "00"], &["", "-1"]);
    assert_judged("probability distance --n=8 --start=a1 --target=h8", &["6", "6.0"], &["5", ""]);
    assert_judged("probability paths --n=3 --k=2 --start=a1", &["4"], &["4.5"]);

    let long = &column(&printed("dialer --exact", "n\n9000\n"), b',', "exact")[0];
    assert_judged("dialer --n=9000 --exact", &[long], &[&long[1..]]);
}

#[test]
fn an_answer_that_is_null_agrees_only_with_a_cell_that_is_no_number() {
    assert_judged("probability distance --n=3 --start=a1 --target=b2", &["", "None"], &["0", "-1"]);
    assert_judged("probability arrival --n=3 --start=a1 --target=b2", &["", "NA", "inf"], &["0", "-1"]);
}

#[test]
fn the_command_counts_the_rows_that_differ_and_its_status_tells_a_script() {
    let tables = [
        ("n,mine\n2,20\n3,46\n", 0, "0 of 2 rows differ"),
        ("n,mine\n2,20\n3,47\n", 1, "1 of 2 rows differ"),
        ("n,mine\n0,20\n3,47\n", 2, "1 of 2 rows failed"),
    ];
    for (table, status, message) in tables {
        let output = run("dialer --check=mine", table);
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8(output.stderr).unwrap().contains(message), "{table}");
    }
}

#[tokio::test]
async fn a_json_row_gains_a_boolean_and_the_checked_column_gives_no_parameter() {
    let server = Server::start(&[]);
    let table =
        "{\"n\": 2, \"exact\": 20}\n{\"n\": 2, \"exact\": \"20\"}\n{\"n\": 2, \"exact\": null}\n{\"n\": 2}";
    let rows = json_lines(&answered(&server, "dialer --check=exact", table).await);
    assert_eq!(
        rows.iter().map(|row| row["ok"].as_bool().unwrap()).collect::<Vec<_>>(),
        [true, true, false, false]
    );
}

#[tokio::test]
async fn a_check_that_cannot_be_made_is_refused_before_any_row() {
    let server = Server::start(&[]);
    let refusals = [
        ("/probability/curve&check=mine", 422, "unsupported"),
        ("/probability/map&check=mine", 422, "unsupported"),
        ("/probability/reach&check=mine", 422, "unsupported"),
        ("/dialer/sequence&check=mine", 422, "unsupported"),
        ("/dialer/recurrence&check=mine", 422, "unsupported"),
        ("/dialer&check=yours", 400, "invalid_parameter"),
        ("/dialer&check=mine&tolerance=-1", 400, "invalid_parameter"),
        ("/dialer&check=mine&tolerance=nan", 400, "invalid_parameter"),
        ("/dialer&tolerance=0.1", 400, "conflicting_parameters"),
    ];
    for (query, status, code) in refusals {
        assert_eq!(
            problem(post(&server, query, "n,mine\n2,20\n").await).await,
            (status, code.into()),
            "{query}"
        );
    }
}
