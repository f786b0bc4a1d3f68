//! Files as people and programs save them, and the causes that are given for those that cannot be read.

use serde_json::{Value, json};

use super::{answered, column, post, run};
use crate::server::{Server, header};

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
        (
            b',',
            "# n,start\n2.000000000000000000e+00,4.600000000000000000e+01\n3.000000000000000000e+00,nan\n",
        ),
        (b',', "\"\",\"n\",\"start\"\n\"1\",2,46\n\"2\",3,NA\n"),
        (b',', "```csv\nn,start\n2,46\n3,\n```\n"),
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
fn a_row_of_totals_is_not_answered_and_rows_without_numbers_are() {
    let totalled = String::from_utf8(run("dialer", "id,n\na,2\nb,3\nTotal,5\n").stdout).unwrap();
    assert_eq!(column(&totalled, b',', "count"), ["20", "46", ""]);
    let pieces = run("dialer --n=2", format!("id,piece\n{}", "n,knight\n".repeat(70))).stdout;
    assert_eq!(column(str::from_utf8(&pieces).unwrap(), b',', "count"), ["20"; 70]);
}

#[test]
fn a_separator_too_many_is_named_as_the_cause() {
    let text = String::from_utf8(run("dialer", "n,start\n2,4,\n").stdout).unwrap();
    assert!(column(&text, b',', "error")[0].contains("ends in a separator"), "{text}");
}

#[test]
fn columns_that_only_resemble_a_parameter_are_carried_through() {
    let output = run("probability --n=3 --k=2", "start,block,block_id,locked,state,weight\na1,1,2,3,4,5\n");
    assert_eq!(column(str::from_utf8(&output.stdout).unwrap(), b',', "probability"), ["0.0625"]);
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
    let files: [(&str, &[u8], &str); 20] = [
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
        ("dialer", b"// lengths\n{\"id\": 1, \"n\": 2}\n", "JSON has other text above it"),
        ("probability", b"n|k|start\n3|2|a1\n", "parted by `|`"),
        ("probability", b"# n k row column\n3 2 0 0\n", "parted by spaces"),
        ("probability", b"n,k,x,y\n3,2,0,0\n", "Did you mean `row` or `column`?"),
        ("probability", b"n,k,start,blokced\n3,2,a1,b3\n", "Did you mean `blocked`?"),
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
    let cells = ["=1+1", " @SUM(A1)", "+A1", "-1+1", "a;=1", "-1.5e-3", "-1,5", "-", "a=b", "＝1+1"];
    let table = format!("n,=note\n2,\"{}\"\n", cells.join("\"\n2,\""));
    let text = answered(&Server::start(&[]), "dialer", &table).await;
    assert_eq!(
        column(&text, b',', "'=note"),
        ["'=1+1", "' @SUM(A1)", "'+A1", "'-1+1", "a;=1", "-1.5e-3", "-1,5", "-", "a=b", "'＝1+1"]
    );
    assert!(text.contains("\"a;=1\""), "a spreadsheet that splits at semicolons must see one cell");
}
