//! An answer that holds a list gives a row for each of its items.

use serde_json::Value;

use super::{answered, column, outcomes, post, printed, run};
use crate::server::Server;

#[tokio::test]
async fn each_point_number_length_key_or_cell_gets_a_row_with_the_rows_own_columns() {
    let server = Server::start(&[]);
    let tables = [
        (
            "probability curve --start=a1",
            "n,k\n1,1\n",
            "n,k,answer.k,probability,log10|1,1,0,1.0,0.0|1,1,1,0.0,",
        ),
        (
            "probability map --height=1 --piece=wazir --k=1",
            "width\n2\n",
            "width,cell.row,cell.column,probability|2,0,0,0.25|2,0,1,0.25",
        ),
        (
            "probability distribution --width=1 --k=0 --start=a1",
            "height\n2\n",
            "height,cell.row,cell.column,probability,total.probability,total.log10|2,0,0,0.0,1.0,0.0|2,1,0,1.0,1.0,0.0",
        ),
        (
            "probability map --height=1 --piece=wazir --k=1 --exact",
            "width\n2\n",
            "width,cell.row,cell.column,probability,walks|2,0,0,0.25,1|2,0,1,0.25,1",
        ),
        (
            "probability reach --height=1 --start=a1",
            "width\n2\n",
            "width,cell.row,cell.column,moves|2,0,0,0|2,0,1,",
        ),
        (
            "probability sequence --n=3 --start=a1 --modulus=7",
            "k\n1\n",
            "k,answer.k,count,modulus|1,0,1,7|1,1,2,7",
        ),
        (
            "probability distance --n=3 --start=0:0 --paths",
            "target\n1:2\n1:1\n",
            "target,moves,paths,first_path|1:2,1,1,0:0 1:2|1:1,,0,",
        ),
        (
            "dialer sequence --modulus=7 --exact",
            "n\n2\n",
            "n,answer.n,count,exact,modulus|2,1,3,10,7|2,2,6,20,7",
        ),
        (
            "dialer numbers --n=2 --limit=2",
            "start\n4\n5\n",
            "start,number,total,next_offset|4,40,3,2|4,43,3,2|5,,0,",
        ),
        (
            "dialer --n=2 --start=56 --modulus=7 --method=memo",
            "id,by\na,start\nb,\n",
            "id,by,key,count,modulus,method|a,start,5,0,7,memo|a,start,6,3,7,memo|b,,,3,7,memo",
        ),
    ];
    for (question, table, expected) in tables {
        let text = answered(&server, question, table).await;
        let before_query: Vec<_> = text.lines().map(|line| line.rsplitn(3, ',').last().unwrap()).collect();
        assert_eq!(before_query.join("|"), expected);
    }
}

/// The columns come from the schema, and the cells from the answer. This holds the two together.
#[tokio::test]
async fn every_route_fills_its_columns_with_what_it_answers_alone() {
    let server = Server::start(&[]);
    for url in &server.example_urls().await {
        let (path, query) = url.split_once('?').unwrap();
        let table = server.get(&format!("/batch?path={path}&{query}&format=csv")).await.text().await.unwrap();
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let names = reader.headers().unwrap().clone();
        for name in names.iter().filter(|name| !["error", "next_offset", "reason"].contains(name)) {
            assert!(column(&table, b',', name).iter().any(|cell| !cell.is_empty()), "{url}: {name}");
        }
        let cells: Vec<_> = reader.records().map(Result::unwrap).collect();
        let words: Vec<_> = cells.iter().flatten().flat_map(|cell| cell.split([' ', ':', '\''])).collect();
        let mut answer = server.json(url).await;
        // A grid's cells say all that the totals of `reach` do.
        answer.as_object_mut().unwrap().retain(|name, _| name != "query" && name != "squares");
        for value in leaves(&answer) {
            assert!(value.split([' ', ':']).all(|word| words.contains(&word)), "{url}: {value} in {table}");
        }
    }
}

fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(members) => members.values().flat_map(leaves).collect(),
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

#[test]
fn long_rows_keep_their_order_on_several_workers() {
    let table = format!("n\n{}", "3000\n2\n".repeat(12));
    let [together, alone] =
        ["--workers=4", "--workers=1"].map(|flag| run(&format!("dialer sequence {flag}"), &table));
    assert!(together.status.success() && together == alone);
    let lengths = column(str::from_utf8(&together.stdout).unwrap(), b',', "answer.n");
    assert!(lengths.into_iter().eq((0..12).flat_map(|_| (1..=3000).chain(1..=2)).map(|n| n.to_string())));
}

#[tokio::test]
async fn over_http_a_row_whose_lines_would_pass_the_size_limit_fails_alone() {
    let table = format!("n,note\n1,\n200,{}\n2,\n", "a".repeat(100_000));
    let text = post(&Server::start(&[]), "/dialer/sequence", &table).await.text().await.unwrap();
    assert_eq!(outcomes(&text, b',', "count"), ["10", "too_costly", "10", "20"]);
    assert_eq!(printed("dialer sequence", &table).lines().count(), 204);
}
