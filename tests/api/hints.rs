//! What a refusal suggests for a name, a route or an argument that is not known, or not clear.

use serde_json::Value;

use crate::server::{BINARY, Server, command};

async fn detail(server: &Server, url: &str) -> String {
    server.json(url).await["detail"].as_str().unwrap().to_owned()
}

fn suggestion(message: &str) -> Option<&str> {
    message.split_once("Did you mean `")?.1.split('`').next()
}

#[tokio::test]
async fn a_name_is_suggested_only_for_a_misspelling_or_a_known_word_for_it() {
    let server = Server::start(&[]);
    let helpful = [
        ("/probability", "m:height end:target peice:piece colum:column collum:column kk:k start[]:start"),
        ("/probability", "hieght:height rwo:row exatc:exact fromat:format rows:height startRow:row"),
        ("/dialer", "modulos:modulus lenght:n moves:hops at+most:at_most key-pad:keypad"),
        ("/dialer", "Start+key:start start_key:start endKey:end first_digit:start Chess+piece:piece"),
        ("/probability", "target_row:target end_col:target Start+column:column board_size:n maxMove:k"),
    ];
    for (route, pairs) in helpful {
        for (sent, meant) in pairs.split(' ').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(
                suggestion(&detail(&server, &format!("{route}?{sent}=1")).await),
                Some(meant),
                "{sent}"
            );
        }
    }
    let unrelated = "id no name note case test text input output expected expect result answer label status price \
                     example count comment time z key board start_time end_date row_id expected_moves answer.method";
    for route in ["/probability", "/dialer"] {
        for name in unrelated.split(' ') {
            assert_eq!(
                suggestion(&detail(&server, &format!("{route}?{name}=1")).await),
                None,
                "{route} {name}"
            );
        }
    }
    for name in ["x", "y", "start_x"] {
        let message = detail(&server, &format!("/probability?{name}=1")).await;
        assert!(message.contains("Did you mean `row` or `column`?"), "{message}");
    }
    assert_eq!(suggestion(&detail(&server, "/probability/map?x=1").await), None, "a map has no `row`");
}

#[tokio::test]
async fn a_name_of_another_route_says_which() {
    let message = detail(&Server::start(&[]), "/probability?modulus=7").await;
    assert!(suggestion(&message).is_none() && message.contains("/dialer, /dialer/sequence"), "{message}");
}

#[tokio::test]
async fn a_refusal_says_what_to_send_instead() {
    let server = Server::start(&[]);
    let urls = [
        ("/probability?height=1&n=3", "`height` and `width` for a rectangle"),
        ("/probability?m+=1", "`m` is not a parameter"),
        ("/probability?n=8&k=1e18&start=a1&legal&exact", "It would fit with `k="),
    ];
    for (url, advice) in urls {
        let message = detail(&server, url).await;
        assert!(message.contains(advice), "{url}: {message}");
    }
}

#[tokio::test]
async fn a_body_that_could_mean_two_questions_is_refused() {
    let server = Server::start(&[]);
    let ask = async |body: &'static str| {
        server.request("POST", "/dialer").body(body).send().await.unwrap().json::<Value>().await.unwrap()
    };
    let refused = [
        ("n=2\nkeypad=123/456\nexact", "exact"),
        ("keypad = 123\r\n456\r\nStay\r\nn = 2", "stay"),
        (r#"{"n": 2, "next": {"1": 10}}"#, "next"),
    ];
    for (body, field) in refused {
        assert_eq!(ask(body).await["field"], field, "{body}");
    }
    let answered = [
        ("n=2\nkeypad=123\n456\nexact=true", "n=2&exact=true&keypad=123/456"),
        ("n=2&keypad=123/456\nexact", "n=2&keypad=123/456/EXACT"),
        (r#"{"n": 2, "keypad": [1, 2, 3]}"#, "n=2&keypad=1/2/3"),
        (r#"{"n": 2, "next": {"1": 2, "2": "12"}}"#, "n=2&next=1:2,2:12"),
    ];
    for (body, query) in answered {
        assert_eq!(ask(body).await["query"], query, "{body}");
    }
}

#[tokio::test]
async fn a_route_is_suggested_only_if_it_is_nearly_the_one_asked_for() {
    let server = Server::start(&[]);
    let paths = [
        ("/probabilty", Some("/probability")),
        ("/lifetime", Some("/probability/lifetime")),
        ("/api/v1/Dialer", Some("/dialer")),
        ("/check", Some("/dialer/check")),
        ("/health", Some("/healthz")),
        ("/solve", None),
        ("/dialer/5", None),
    ];
    for (path, meant) in paths {
        assert_eq!(suggestion(&detail(&server, path).await), meant, "{path}");
    }
}

#[test]
fn the_command_line_ignores_the_case_of_flags_and_points_to_the_right_one() {
    let run = |line: &str| command(BINARY).args(line.split(' ')).output().unwrap();
    let plain = run("probability --n 3 --k 2 --start a1");
    assert!(plain.status.success());
    assert_eq!(run("probability --N 3 -K 2 --Start=A1"), plain);

    let lines = [
        ("dialer 3131", Some("--n 3131")),
        ("dialer --exact --start 6 3131", Some("--n 3131")),
        ("dialer sequence 5", Some("--n 5")),
        ("dialer check 604", Some("--number 604")),
        ("dialer recurrence 5", None),
        ("dialer --length=3 5", None),
        ("dialer -n3 5", None),
        ("probability --n 8 --k 2 --start 4 4", None),
        ("dialer Cargo.toml", Some("--from Cargo.toml")),
        ("dialer --n 3 --worker 1", Some("--workers")),
        ("probability --x 1", Some("row")),
        ("probability --id 1", None),
        ("lifetime --n 8", Some("knightwalk probability lifetime")),
        ("Lifetme", Some("knightwalk probability lifetime")),
        ("/probability/lifetime", Some("knightwalk probability lifetime")),
        ("dialer lifetime --n 8", Some("knightwalk probability lifetime")),
        ("help numbers", Some("knightwalk dialer numbers")),
        ("solve", None),
    ];
    for (line, meant) in lines {
        let output = run(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), suggestion(&message)), (Some(2), meant), "{line}: {message}");
    }
}
