//! The command line.

use std::process::{Output, Stdio};

use serde_json::Value;

use crate::server::{BINARY, Server, command};

fn run(line: &str) -> Output {
    command(BINARY).args(shlex::split(line).unwrap()).output().unwrap()
}

/// What a command that must succeed prints.
fn printed(line: &str) -> String {
    let output = run(line);
    assert!(output.status.success(), "{line}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn answer(line: &str) -> Value {
    serde_json::from_str(&printed(line)).unwrap()
}

#[test]
fn a_question_is_answered_with_no_server() {
    assert_eq!(answer("dialer --n 52 --exact")["exact"], "18734628882832424960");
    let moves = answer("probability lifetime --n 8 --start a1")["expected_moves"].as_f64().unwrap();
    assert!((moves - 1.98).abs() < 0.05, "{moves}");
}

#[tokio::test]
async fn the_help_leads_with_the_questions_and_each_of_its_examples_works() {
    let help = printed("--help");
    let (examples, rest) = help.split_once("Usage:").unwrap();
    assert!(rest.find("Commands:").unwrap() < rest.find("--port").unwrap(), "{help}");
    for url in Server::start(&[]).example_urls().await {
        let subcommand = url.split('?').next().unwrap().replace('/', " ");
        assert!(examples.contains(&format!("knightwalk{subcommand} --")), "{url}");
    }
    for line in examples.lines().filter_map(|line| line.strip_prefix("    knightwalk ")) {
        assert!(line.contains("--from") || !printed(line).is_empty(), "{line}");
    }
}

#[test]
fn a_pasted_question_is_read_as_a_body_is() {
    let expected = printed("probability --n 3 --k 2 --row 0 --column 0 --exact");
    let pasted = [
        "'n = 3, k = 2, row = 0, column = 0' --exact",
        "--exact 'Input: n = 3, k = 2, row = 0, column = 0'",
        "--exact true 'n=3\r\nk=2\r\nstart=a3\r\n'",
        "'n=3&k=2&start=0%3A0&exact'",
        "'\u{feff} {\"n\": 3, \"k\": 2, \"start\": [0, 0], \"exact\": true}'",
        "-n 3 N=3 k=2 --start '[0,0]' exact",
        "--question 'n=3&k=2&start=a3&exact'",
    ];
    for arguments in pasted {
        assert_eq!(printed(&format!("probability {arguments}")), expected, "{arguments}");
    }
    assert_eq!(printed("dialer sequence 'n=2&format=csv'"), printed("dialer sequence --n 2 --format csv"));
    assert_eq!(printed("dialer recurrence ''"), printed("dialer recurrence"));
}

#[tokio::test]
async fn the_query_of_every_answer_asks_it_again() {
    let server = Server::start(&[]);
    for url in server.example_urls().await {
        let (subcommand, sent) = (url.split('?').next().unwrap().replace('/', " "), server.json(&url).await);
        assert_eq!(answer(&format!("{subcommand} '{}'", sent["query"].as_str().unwrap())), sent);
    }
}

#[test]
fn a_value_may_begin_with_a_minus_but_a_flag_is_no_value() {
    for value in ["--start -8:3", "--start -8,3", "--row -8 -c 3", "-r -0_8 -c 3"] {
        let problem: Value =
            serde_json::from_slice(&run(&format!("probability --n 8 --k 1 {value}")).stderr).unwrap();
        assert_eq!(problem["code"], "invalid_parameter", "{value}");
    }
    let message = String::from_utf8(run("probability --n 8 --start --k 1").stderr).unwrap();
    assert!(message.contains("a value is required for '--start"), "{message}");
}

#[test]
fn the_endless_board_takes_negative_squares() {
    let query = &answer("probability --n inf --k 1 --start -8:3 --target -7:5")["query"];
    assert_eq!(query, &answer("probability 'n=inf&k=1&start=-8:3&target=-7:5'")["query"]);
    assert!(query.as_str().unwrap().contains("-8"), "{query}");
}

#[test]
fn each_shell_gets_a_script_that_knows_the_questions() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = printed(&format!("completions {shell}"));
        assert!(script.contains("lifetime") && script.contains("percentile"), "{shell}");
    }
    let ask = r#"source <("$0" completions bash); COMP_WORDS=(knightwalk probability lifetime --perc); COMP_CWORD=3
                 _knightwalk knightwalk --perc lifetime; echo "${COMPREPLY[@]}""#;
    assert_eq!(command("bash").args(["-c", ask, BINARY]).output().unwrap().stdout, b"--percentile\n");
}

#[tokio::test]
async fn the_example_in_each_help_prints_what_the_server_sends() {
    let server = Server::start(&[]);
    for url in &server.example_urls().await {
        let subcommand = url.split('?').next().unwrap().replace('/', " ");
        let help = String::from_utf8(run(&format!("{subcommand} --help")).stdout).unwrap();
        let printed = run(help.split_once("Example:\n  knightwalk").unwrap().1).stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), server.get(url).await.text().await.unwrap() + "\n");
    }
}

#[test]
fn flags_are_read_as_parameters_are() {
    let output =
        run("dialer -n 1e1 --hops 9 --mod 2^31-1 --exact --stay no --at-most 1:5 --start 1 --start 2");
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let same = run("dialer --n=10 --modulus=2147483647 --exact=true --at_most=1:5 --start=12");
    assert!(answer["exact"].is_string());
    assert_eq!(output, same);
}

#[test]
fn a_refusal_is_a_problem_on_standard_error_with_status_2() {
    let refusals = [
        ("dialer", "missing_parameter"),
        ("dialer --n -1", "invalid_parameter"),
        ("dialer --n 2 --n 3", "conflicting_parameters"),
        ("dialer --n 2 'n = 3'", "conflicting_parameters"),
        ("dialer 'n=2&peice=king'", "unknown_parameter"),
        ("dialer '{\"n\": 2'", "invalid_body"),
        ("dialer n=2 format=json --format csv", "conflicting_parameters"),
        ("dialer --n 1e18 --exact", "too_costly"),
        ("dialer --n 1e11 --method bottom_up --deadline 1s", "too_costly"),
    ];
    for (line, code) in refusals {
        let output = run(line);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
        assert_eq!(serde_json::from_slice::<Value>(&output.stderr).unwrap()["code"], code);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut command = command(BINARY);
    command.args(["dialer", "sequence", "--n=100000"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_bad_flag_or_a_taken_port_is_one_clear_line() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let faults = [
        ("--prot 1", "'--port'"),
        ("--workers 0", "--workers"),
        ("--deadline soon", "such as 500ms"),
        ("--log-format xml", "json"),
        ("--cors-origin example.com", "https://example.com"),
        ("--redis-url redis://:hunter2@127.0.0.1:port", "--redis-url"),
        (&format!("serve --port {port}"), &format!("cannot listen on 127.0.0.1:{port}")),
    ];
    for (line, expected) in faults {
        let output = run(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.lines().count() == 1, "{line}: {message}");
        assert!(message.contains(expected) && !message.contains("hunter2"), "{line}: {message}");
    }
}

#[tokio::test]
async fn variables_stand_for_flags_and_empty_ones_are_unset() {
    let variables = [
        ("PORT", "0"),
        ("KNIGHTWALK_PORT", ""),
        ("KNIGHTWALK_REDIS_URL", ""),
        ("KNIGHTWALK_WORKERS", "3"),
        ("KNIGHTWALK_DEADLINE", "1h"),
    ];
    let server =
        Server::spawn(command(BINARY).envs(variables).args(["serve", "--deadline=2.5", "--log-format=text"]));
    assert!(!server.address.ends_with(":8080") && !server.log()[0].starts_with('{'));
    let info = server.json("/info").await;
    assert_eq!([&info["workers"], &info["limits"]["deadline_seconds"]], [3.0, 2.5]);
}

#[test]
fn the_healthcheck_succeeds_only_while_the_server_answers() {
    let server = Server::start(&[]);
    let check = format!("healthcheck --host 0.0.0.0 --port {}", server.address.rsplit_once(':').unwrap().1);
    assert!(run(&check).status.success());
    server.signal("STOP");
    assert_eq!(run(&check).status.code(), Some(1));
}
