//! Tables of questions, by both ways in: `--from`, and `POST /batch?path=…`.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Output, Stdio},
    thread,
};

use serde_json::{Value, json};

use crate::{
    ONE_WORKER, occupy,
    server::{BINARY, Server, command, header, problem},
};

fn spawn(line: &str) -> Child {
    let mut command = command(BINARY);
    command.args(line.split(' ')).arg("--from=-");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(line: &str, table: impl AsRef<[u8]>) -> Output {
    let (mut child, table) = (spawn(line), table.as_ref().to_vec());
    let mut stdin = child.stdin.take().unwrap();
    // The program may refuse the table before it has read all of it.
    thread::spawn(move || stdin.write_all(&table).ok());
    child.wait_with_output().unwrap()
}

async fn post(server: &Server, query: &str, table: impl AsRef<[u8]>) -> reqwest::Response {
    server
        .request("POST", &format!("/batch?path={query}"))
        .body(table.as_ref().to_vec())
        .send()
        .await
        .unwrap()
}

/// The answered table, which must be the same by both ways in.
async fn answered(server: &Server, question: &str, table: &str) -> String {
    let response = post(server, &format!("/{}", question.replace(" --", "&").replace(' ', "/")), table).await;
    let (status, text) = (response.status(), response.text().await.unwrap());
    assert_eq!(
        (status.as_u16(), String::from_utf8(run(question, table).stdout).unwrap()),
        (200, text.clone())
    );
    text
}

/// The cells of the column called `name`.
fn column(table: &str, separator: u8, name: &str) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|known| known == name);
    let index = index.unwrap_or_else(|| panic!("no column {name} in {table}"));
    reader.records().map(|record| record.unwrap()[index].to_owned()).collect()
}

#[tokio::test]
async fn a_csv_table_comes_back_with_its_answers_beside_its_rows() {
    let server = Server::start(&[]);
    let table = "id,N,moves,start,Probability\nfirst,3,2,\"0,0\",0.0625\nsecond,3,1,center,0\n";
    let expected = "\
id,N,moves,start,Probability,answer.probability,log10,exact.numerator,exact.denominator,exact.walks,method,query,error
first,3,2,\"0,0\",0.0625,0.0625,-1.2041199826559248,1,16,4,recurrence,n=3&k=2&row=0&column=0&exact=true,
second,3,1,center,0,0.0,,0,1,0,recurrence,n=3&k=1&row=1&column=1&exact=true,
";
    assert_eq!(answered(&server, "probability --exact", table).await, expected);
    assert_eq!(
        header(&post(&server, "/probability", table).await, "content-type"),
        "text/csv; charset=utf-8"
    );
}

#[tokio::test]
async fn a_csv_file_is_read_however_a_spreadsheet_or_a_person_saved_it() {
    let server = Server::start(&[]);
    let tables = [
        (b',', "n,start\n2,\"4,6\"\n3,"),
        (b',', "\u{feff}n,start\r\n2,\"4,6\"\r\n3,\r\n"),
        (b',', "n,start\r2,\"4,6\"\r3\r"),
        (b',', "n, start\n2, \"4,6\"\n3, \n"),
        (b',', "\"n\",\"a long\nname\",\"start\"\n\"2\",\"two\r\nlines\",\"4,6\"\n\"3\",\"\",\"\"\n"),
        (b',', "Digits,,\n\"A 5\"\" phone\",,\nA 5\" phone\n,,\n,Length,START\n,2,46\n,,\n  \n\n,3,\n,,\n"),
        (b',', "Digits,,\nid,n,start\n7,2,46\n8,3,\n"),
        (b',', "[Results] week 1\nn,start\n2,46\n3,\n"),
        (b',', "id,n,start\nn,2,46\nlength,3,\n"),
        (b';', "sep=;\nTests, of the dialer\nn;start;\n2;4,6;\n3.0;;\n"),
        (b'\t', "start\tn\n4,6\t2\n\t3E+00\n"),
    ];
    for (separator, table) in tables {
        assert_eq!(
            column(&answered(&server, "dialer", table).await, separator, "count"),
            ["6", "46"],
            "{table:?}"
        );
    }
    assert!(
        run("dialer", "\u{feff}n\r\n1\r\n")
            .stdout
            .starts_with("\u{feff}n,count,modulus,method,query,error\r\n".as_bytes())
    );
}

#[tokio::test]
async fn a_bad_row_fails_alone() {
    let table = "n,note\n2,fine\n0,small\n1,000,unquoted\n,none\n3,fine\n";
    let text = answered(&Server::start(&[]), "dialer", table).await;
    assert_eq!(column(&text, b',', "count"), ["20", "", "", "", "46"]);
    assert_eq!(column(&text, b',', "note")[2], "000,unquoted");
    let errors = column(&text, b',', "error");
    let codes: Vec<_> = errors.iter().map(|error| error.split(':').next().unwrap()).collect();
    assert_eq!(codes, ["", "invalid_parameter", "invalid_body", "missing_parameter", ""]);

    let output = run("dialer", table);
    assert!(
        output.stderr.starts_with(b"3 of 5 rows failed.") && output.status.code() == Some(2),
        "{output:?}"
    );
    let clean = run("dialer", "n\n2\n");
    assert!(clean.status.success() && clean.stderr.is_empty(), "{clean:?}");
}

#[test]
fn an_integer_that_a_spreadsheet_rounded_fails_its_row() {
    let errors = |cells: &[&str]| {
        let table = format!("id,n\n1.23457E+17,{}\n", cells.join("\n1.23457E+17,"));
        column(str::from_utf8(&run("dialer", table).stdout).unwrap(), b',', "error")
    };
    let rounded = errors(&["1.23456789012346E+017", "1.23457E+17", "1.23457E+06"]);
    assert_eq!(rounded.iter().filter(|error| error.contains("column as text")).count(), 3, "{rounded:?}");
    assert_eq!(errors(&["1E+18", "1.00E+18", "2.5E+03", "1.2345E+17", "1.23457E+05", "1.23457e17"]), [""; 6]);
}

#[test]
fn a_row_of_totals_is_not_answered_and_rows_without_numbers_are() {
    let totalled = String::from_utf8(run("dialer", "id,n\na,2\nb,3\nTotal,5\n").stdout).unwrap();
    assert_eq!(column(&totalled, b',', "count"), ["20", "46", ""]);
    let pieces = run("dialer --n=2", format!("id,piece\n{}", "n,knight\n".repeat(70))).stdout;
    assert_eq!(column(str::from_utf8(&pieces).unwrap(), b',', "count"), ["20"; 70]);
}

#[tokio::test]
async fn json_rows_gain_an_answer_or_an_error() {
    let server = Server::start(&[]);
    let rows = [
        r#"{"id": 12345678901234567890123, "n": 2, "answer": 20}"#,
        r#"{"n": 2, "strat": 1}"#,
        "7",
        r#"{"n": 3}"#,
    ];
    let lines = answered(&server, "dialer", &rows.join("\r\n\n")).await;
    assert!(
        lines.starts_with(r#"{"id":12345678901234567890123,"n":2,"input.answer":20,"answer":{"count":20,"#)
    );
    let values: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        [&values[1]["error"]["code"], &values[2]["error"]["code"]],
        ["unknown_parameter", "invalid_body"]
    );
    assert_eq!((&values[2]["input"], &values[3]["answer"]["count"]), (&json!("7"), &json!(46)));

    let list = answered(&server, "dialer", &format!("[\n  {}\n]\n", rows.join(",\n  "))).await;
    assert_eq!(serde_json::from_str::<Vec<Value>>(&list).unwrap(), values);
    assert_eq!(answered(&server, "dialer", "[]").await, "[\n]\n");

    let spread =
        answered(&server, "dialer sequence", "{\n  \"n\": 2,\n  \"start\": [\n 6\n ]\n}\n{\"n\": 1}").await;
    let counts =
        spread.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["answer"]["counts"].take());
    assert_eq!(counts.collect::<Vec<_>>(), [json!([1, 3]), json!([10])]);
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_refused_with_its_cause() {
    let server = Server::start(&[]);
    let utf16: Vec<u8> = "n\n2\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8], &str); 16] = [
        ("probability", b"3,2,0,0\n", "such as `n,k,row,column`"),
        ("dialer", b"", "such as `n`"),
        ("probability", b"n,row,column\n3,0,0\n", "no column `k`"),
        ("probability", b"n,k,start,peice\n3,2,a1,king\n", "Did you mean `piece`?"),
        ("probability", b"n,k,start,end\n3,2,a1,a1\n", "Did you mean `target`?"),
        ("probability", b"n,k,start,target_row,target_column\n3,2,a1,0,0\n", "Did you mean `target`?"),
        ("dialer", b"N,Start key\n2,4\n", "Did you mean `start`?"),
        ("dialer", b"n,start,id2,4,a3,6,b", "--data-binary"),
        ("dialer", b"n,id2,a3,b", "--data-binary"),
        ("dialer", b"n,note\n2,caf\xe9\n", "CSV UTF-8"),
        ("dialer", &utf16, "CSV UTF-8"),
        ("dialer", b"PK\x03\x04\x14\x00", "workbook"),
        ("dialer", b"n,note\n2,fine\n2,\"open\n3,lost\n", "row 2. A cell opens a quote"),
        ("dialer", br#"[{"n": 2}, {"n": 3}"#, "never closed"),
        ("dialer", br#"[{"n": 2}] [{"n": 3}]"#, "Text follows"),
        ("dialer sequence", b"n\n2\n", "JSON Lines"),
    ];
    for (question, file, cause) in files {
        let output = run(question, file);
        let printed: Value = serde_json::from_slice(&output.stderr).unwrap();
        assert!(printed["detail"].as_str().unwrap().contains(cause), "{printed}");
        assert_eq!(output.status.code(), Some(2));
        let sent = post(&server, &format!("/{}", question.replace(' ', "/")), file).await;
        assert_eq!(sent.json::<Value>().await.unwrap(), printed);
    }
}

#[tokio::test]
async fn text_that_a_spreadsheet_would_run_stays_text() {
    let cells = ["=1+1", " @SUM(A1)", "+A1", "-1+1", "a;=1", "-1.5e-3", "-1,5", "-", "a=b"];
    let table = format!("n,=note\n2,\"{}\"\n", cells.join("\"\n2,\""));
    let text = answered(&Server::start(&[]), "dialer", &table).await;
    assert_eq!(
        column(&text, b',', "'=note"),
        ["'=1+1", "' @SUM(A1)", "'+A1", "'-1+1", "a;=1", "-1.5e-3", "-1,5", "-", "a=b"]
    );
    assert!(text.contains("\"a;=1\""), "a spreadsheet that splits at semicolons must see one cell");
}

/// The columns come from the schema, and the cells from the answer. This holds the two together.
#[tokio::test]
async fn every_route_without_a_list_fills_each_of_its_columns() {
    let server = Server::start(&[]);
    let mut checked = 0;
    for url in &server.example_urls().await {
        let (path, query) = url.split_once('?').unwrap();
        let (names, values): (Vec<_>, Vec<_>) = form_urlencoded::parse(query.as_bytes()).unzip();
        let response = post(&server, path, format!("{}\n{}\n", names.join("\t"), values.join("\t"))).await;
        if server.json(url).await.as_object().unwrap().values().any(Value::is_array) {
            assert_eq!(problem(response).await, (422, "unsupported".into()), "{url}");
            continue;
        }
        let (table, alone) = (response.text().await.unwrap(), server.get(&format!("{url}&format=csv")).await);
        let alone = alone.text().await.unwrap();
        let separator = if names.len() > 1 { b'\t' } else { b',' };
        for field in alone.lines().next().unwrap().split(',') {
            let name =
                if names.contains(&field.into()) { format!("answer.{field}") } else { field.to_owned() };
            assert_eq!(column(&table, separator, &name), column(&alone, b',', field), "{url}");
        }
        checked += 1;
    }
    assert!(checked >= 4);
}

#[tokio::test]
async fn a_row_that_asks_for_a_list_needs_json() {
    let server = Server::start(&[]);
    let text = answered(&server, "dialer", "n,by\n2,\n2,end\n").await;
    assert_eq!(column(&text, b',', "count"), ["20", ""]);
    assert!(column(&text, b',', "error")[1].contains("JSON Lines"), "{text}");
    let line = answered(&server, "dialer", r#"{"n": 2, "by": "start", "start": 6}"#).await;
    assert!(line.contains(r#""keys":[{"key":"6","count":3}]"#), "{line}");
}

#[test]
fn rows_keep_their_order_behind_a_slow_one() {
    let rows = (1..=20_000)
        .map(|n| if n % 5000 == 1 { "3000000,bottom_up\n".to_owned() } else { format!("{n},\n") });
    let table = format!("n,method\n{}", rows.collect::<String>());
    let [together, alone] = ["dialer --workers=4", "dialer --workers=1"].map(|line| run(line, &table));
    assert!(together.status.success() && together == alone);
    assert_eq!(column(str::from_utf8(&together.stdout).unwrap(), b',', "n"), column(&table, b',', "n"));
}

#[test]
fn a_row_is_answered_before_the_next_is_sent_and_a_closed_pipe_ends_the_program() {
    let mut child = spawn("dialer");
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"n\n2\n").unwrap();
    let second_line = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
    assert!(second_line.unwrap().unwrap().starts_with("2,20,"));

    while stdin.write_all(b"3\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_row_may_take_one_mebibyte_and_an_endless_one_is_refused() {
    let row = |bytes: usize| format!("n,note\n1,a\n2,{}\n", "a".repeat(bytes - 2));
    assert!(run("dialer", row(1 << 20)).status.success());
    assert_eq!(run("dialer", row((1 << 20) + 1)).status.code(), Some(2));

    for start in ["", "n,note\n1,a\n2,", "{\"note\": \"", "[{\"note\": \""] {
        let mut child = spawn("dialer");
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(start.as_bytes()).unwrap();
        let taken = (0..1000).take_while(|_| stdin.write_all(&[b'a'; 8192]).is_ok()).count();
        drop(stdin);
        let message = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
        assert!(taken < 1000 && message.contains("over 1 MiB"), "{start}: {message}");
    }
}

#[test]
fn each_row_has_the_limits_that_the_flags_set() {
    let output = run("dialer --deadline=1s --method=bottom_up", "n\n1e12\n2\n");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(column(&text, b',', "error")[0].contains("It would fit with `n="), "{text}");
    assert_eq!(column(&text, b',', "count"), ["", "20"]);
}

#[tokio::test]
async fn a_table_over_http_has_the_limits_of_a_batch() {
    let server = Server::start(&[]);
    let rows = |count| format!("n\n{}", "2\n".repeat(count));
    assert_eq!(
        column(&post(&server, "/dialer", rows(10_000)).await.text().await.unwrap(), b',', "count"),
        vec!["20"; 10_000]
    );
    let refusals = [
        ("/dialer", rows(10_001), 400, "invalid_parameter"),
        ("/dialer", format!("n{}\n{}", ",".repeat(16_383), "2\n".repeat(1000)), 422, "too_costly"),
        ("/dialer", format!("n{}\n2\n", ",".repeat(16_384)), 400, "invalid_body"),
        ("/healthz", rows(1), 404, "not_found"),
        ("/dialer&nn=1", rows(1), 400, "unknown_parameter"),
        ("/dialer&path=/probability", rows(1), 400, "conflicting_parameters"),
        ("/dialer&format=json", rows(1), 422, "unsupported"),
    ];
    for (query, table, status, code) in refusals {
        assert_eq!(problem(post(&server, query, table).await).await, (status, code.into()), "{query}");
    }
}

#[tokio::test]
async fn a_batch_or_a_table_with_an_item_worth_sending_again_has_retry_after() {
    let server = Server::start(ONE_WORKER);
    assert_eq!(header(&post(&server, "/dialer", "n\n2\n0\n").await, "retry-after"), "");

    let _blocker = occupy(&server).await;
    let mut waiting = Vec::new();
    for index in 0..64 {
        waiting.push(server.begin(&crate::heavy(index)).await);
    }
    server.await_metric(crate::HEAVY_WAITING, 64).await;
    let list =
        server.request("POST", "/batch").json(&json!([{"path": crate::heavy(99)}])).send().await.unwrap();
    for response in [list, post(&server, "/dialer&method=bottom_up", "n\n2\n600000\n").await] {
        assert_eq!((response.status().as_u16(), header(&response, "retry-after")), (200, "1"));
        assert!(response.text().await.unwrap().contains("overloaded"));
    }
}
