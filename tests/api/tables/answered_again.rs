//! A table that has been answered can be fed in again, edited or not.

use super::{answered, column, json_lines, outcomes, printed};
use crate::server::Server;

#[tokio::test]
async fn an_unedited_table_comes_back_as_it_is() {
    let server = Server::start(&[]);
    let tables = [
        ("probability --exact", "n,k,start,method\n3,2,a1,\n0,2,a1,auto\n3,2,a1,recurrence\n"),
        ("probability", "id;probability;n;k;start;error\n=1+1;0,5;3;2;a1;none\n"),
        ("probability", "n,k,start,target\ninf,2,-8:3,-8:3\n"),
        ("probability curve", "n,k,start\n3,2,a1\n3,2,a1\n0,1,a1\n0,1,a1\n4,1,a1\n"),
        ("probability distribution --start=a1", "n,k\n2,1\n2,1\n3,1\n"),
        ("probability lifetime --exact", "n,start,percentile\n4,a1,50\n"),
        ("dialer --check=mine", "n,by,exact,mine\n2,start,true,20\n2,,,21\n"),
        ("dialer sequence", "n,modulus\n3,7\n2,\n"),
        ("dialer numbers", "n,start,sample\n2,5,\n1,,true\n2,4,\n"),
        ("dialer recurrence", "start\n6\n"),
        ("dialer check", "number,query\n604,x\n605,y\n"),
        (
            "dialer --check=ok",
            "{\"n\": 2, \"answer\": 20, \"input.answer\": 1, \"ok\": 20}\n{\"n\": 0, \"error\": 1}\n",
        ),
        ("dialer", r#"[{"n": 2, "ok": "mine"}, {"n": 0}]"#),
    ];
    for (question, table) in tables {
        let once = answered(&server, question, table).await;
        assert!(once.contains("n=") || once.contains("start=") || once.contains("number="), "{once}");
        assert_eq!(answered(&server, question, &once).await, once, "{question}");
    }
}

#[test]
fn an_edited_row_gets_new_answers_by_whatever_method_suits_it() {
    let once = printed("probability", "n,k,start\n8,3,a1\n");
    assert_eq!(column(&once, b',', "method"), ["stencil"]);
    // The deadline refuses the sweep that a forced `stencil` would make of this.
    let again = printed("probability --deadline=1min", &once.replace("8,3,a1", "100,1e9,a1"));
    assert_eq!(again.lines().next(), once.lines().next());
    assert_eq!(outcomes(&again, b',', "query"), ["n=100&k=1000000000&row=99&column=0"]);

    let exact = printed("dialer --exact", "n\n2\n").replace("\n2,", "\n3,");
    let expected = "n,count,modulus,method,query,error\n3,46,1000000007,recurrence,n=3,\n";
    assert_eq!(printed("dialer", &exact), expected);
}

#[test]
fn a_column_that_was_added_afterwards_is_the_tables_own() {
    let table = "n,count,modulus,method,query,error,start\n2,20,1000000007,memo,n=2,,6\n3\n";
    let text = printed("dialer", table);
    assert!(text.starts_with("n,start,count,"), "{text}");
    assert_eq!(outcomes(&text, b',', "query"), ["n=2&start=6", "n=3"]);
}

#[test]
fn the_earlier_modulus_holds_where_nothing_else_gives_one() {
    let csv = printed("dialer --modulus=7", "n\n3\n");
    assert_eq!(column(&printed("dialer", &csv), b',', "count"), ["4"]);
    assert_eq!(column(&printed("dialer --modulus=10", &csv), b',', "count"), ["6"]);

    let json = printed("dialer --modulus=7", r#"{"n": 3}"#);
    assert_eq!(printed("dialer", &json), json);
    let edited = json.replacen('{', r#"{"mod": 10, "error": null, "#, 1);
    let row = &json_lines(&printed("dialer", &edited))[0];
    assert_eq!((&row["answer"]["count"], row.as_object().unwrap().len()), (&6.into(), 3));
}

#[test]
fn a_long_table_that_has_gained_an_index_does_not_multiply() {
    let question = "probability curve --k=3 --start=a1";
    let first = printed(question, "n\n8\n9\n");
    let index = std::iter::once(String::new()).chain((0..8).map(|line| line.to_string()));
    let saved: Vec<_> = index.zip(first.lines()).map(|(index, line)| format!("{index},{line}")).collect();
    assert_eq!(printed(question, &saved.join("\n")).lines().count(), 1 + 8);
}
