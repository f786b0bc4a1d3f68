//! One answer as CSV, or as aligned text.

use crate::server::{BINARY, Server, command, header, problem};

fn printed(line: &str) -> (String, String) {
    let output = command(BINARY).args(line.split(' ')).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[tokio::test]
async fn csv_has_a_row_for_each_item_of_a_list_and_else_one_row() {
    let server = Server::start(&[]);
    let tables = [
        ("/dialer/sequence?n=3", "n,count,modulus\n1,10,1000000007\n2,20,1000000007\n3,46,1000000007\n"),
        ("/dialer/sequence?n=2&mod=7&exact=true", "n,count,exact,modulus\n1,3,10,7\n2,6,20,7\n"),
        ("/dialer?n=2&start=56&by=start&mod=2&exact=true", "key,count,exact,modulus\n5,0,0,2\n6,1,3,2\n"),
        ("/probability/sequence?n=3&k=1&start=a1&mod=7", "k,count,modulus\n0,1,7\n1,2,7\n"),
        ("/probability/reach?height=2&width=3&start=0:0", "column_0,column_1,column_2\n0,,\n,,1\n"),
        ("/probability/reach?height=2&width=1&start=0:0", "column_0\n0\n\"\"\n"),
        ("/probability/map?height=2&width=3&k=1&exact=true", "column_0,column_1,column_2\n1,0,1\n1,0,1\n"),
        (
            "/probability/distance?n=3&start=0:0&target=1:2&paths=true",
            "moves,paths,first_path,query\n1,1,0:0 1:2,n=3&row=0&column=0&target=1:2&paths=true\n",
        ),
        ("/dialer/numbers?n=2&start=0", "number\n04\n06\n"),
        ("/dialer/numbers?n=2&start=5", "number\n"),
        ("/probability/curve?n=1&k=1&start=a1", "k,probability,log10\n0,1.0,0.0\n1,0.0,\n"),
        (
            "/probability/map?height=2&width=3&k=1",
            "column_0,column_1,column_2\n0.125,0.0,0.125\n0.125,0.0,0.125\n",
        ),
        (
            "/dialer?n=2&piece=zebra,knight&method=memo",
            "count,modulus,method,query\n20,1000000007,memo,\"n=2&piece=knight,zebra&method=memo\"\n",
        ),
    ];
    for (url, table) in tables {
        let response = server.get(&format!("{url}&format=CSV")).await;
        assert_eq!(header(&response, "content-type"), "text/csv; charset=utf-8");
        assert_eq!(response.text().await.unwrap(), table, "{url}");
        let line = url[1..].replace('/', " ").replace(['?', '&'], " --");
        assert_eq!(printed(&format!("{line} --format csv")).0, table);
    }
}

#[tokio::test]
async fn a_page_of_csv_that_is_not_the_last_says_so() {
    let server = Server::start(&[]);
    let (mut next, mut lines) = (Some("/dialer/numbers?n=3&limit=20&format=csv".to_owned()), Vec::new());
    while let Some(url) = next {
        let response = server.get(&url).await;
        next = header(&response, "link").strip_suffix(r#">; rel="next""#).map(|link| link[1..].to_owned());
        lines.push(response.text().await.unwrap().lines().count() - 1);
    }
    assert_eq!(lines, [20, 20, 6]);
    assert!(printed("dialer numbers --n 9 --format csv").1.contains("--offset 100"));
    assert_eq!(printed("dialer numbers --n 3 --format csv").1, "");
}

#[tokio::test]
async fn every_question_gives_a_rectangle_of_csv() {
    let server = Server::start(&[]);
    for url in &server.example_urls().await {
        let text = server.get(&format!("{url}&format=csv")).await.text().await.unwrap();
        let rows: Result<Vec<_>, _> = csv::Reader::from_reader(text.as_bytes()).into_records().collect();
        assert!(!rows.unwrap().is_empty() && !text.contains(['{', '[']), "{url}: {text}");
    }
}

#[tokio::test]
async fn the_two_formats_share_a_solve_and_are_never_mistaken_for_each_other() {
    let server = Server::start(&[]);
    let (mut tags, mut sources) = (Vec::new(), Vec::new());
    for (format, media_type) in [("csv", "text/csv"), ("json", "application/json")].repeat(3) {
        let response = server.get(&format!("/dialer?n=2&format={format}")).await;
        assert!(header(&response, "content-type").starts_with(media_type));
        tags.push(header(&response, "etag").to_owned());
        sources.push(header(&response, "x-cache").to_owned());
        assert_eq!(response.text().await.unwrap().starts_with('{'), format == "json");
    }
    assert_eq!(sources, ["miss", "hit", "hit", "hit", "hit", "hit"]);
    assert_ne!(tags[0], tags[1]);
    let again = server.request("GET", "/dialer?n=2&format=csv").header("if-none-match", &tags[0]);
    assert_eq!(again.send().await.unwrap().status(), 304);

    for url in ["/dialer?n=0&format=csv", "/dialer?n=2&format=xml"] {
        assert_eq!(problem(server.get(url).await).await, (400, "invalid_parameter".into()));
    }
}

#[test]
fn the_table_format_aligns_grids_and_lists_and_words_a_refusal() {
    let grid = concat!(
        "          0  1         2\n",
        "0  0.125000  0  0.125000\n",
        "1  0.125000  0  0.125000\n",
        "\nquery  height=2&width=3&k=1\n",
    );
    assert_eq!(printed("probability map --height 2 --width 3 --k 1 --format table").0, grid);
    let list = "n  count\n1     10\n2     20\n\nmodulus  1000000007\nquery    n=2\n";
    assert_eq!(printed("dialer sequence --n 2 --format table").0, list);
    let sentence = "`n` is `0`, which is out of range. Send an integer from 1 to 10^18.\n";
    assert_eq!(printed("dialer --n 0 --format table"), (String::new(), sentence.to_owned()));
}
