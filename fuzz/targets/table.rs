//! A table in any format, on every route. It must come back as a well-formed table with the same rows, in
//! either format.

#![no_main]

use knightwalk::internals::{
    api::ENDPOINTS,
    http::write_problem,
    table::{self, CSV_MEDIA_TYPE, Table, TableFormat, Template},
};
use knightwalk_fuzz::{check, check_refusal};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // A seed is one line, so `|` stands for a line end.
    let file: Vec<u8> = file.iter().map(|&byte| if byte == b'|' { b'\n' } else { byte }).collect();
    for endpoint in ENDPOINTS {
        for format in [TableFormat::Json, TableFormat::Csv] {
            let template = Template { format: Some(format), ..Template::new(endpoint, write_problem) };
            match table::read_file(file.as_slice(), template) {
                Ok(table) => check_rows(table),
                Err(refusal) => check_refusal(&refusal),
            }
        }
    }
});

fn check_rows(Table { report, rows }: Table) {
    let head = report.head();
    for row in rows.map_while(|row| row.inspect_err(check_refusal).ok()) {
        let (question, mut written) = (report.question(&row), Vec::new());
        let outcome = question.as_ref().map(|_| br#"{"query":""}"#.as_slice());
        report.entry(0, &row, outcome).write_line(0, &mut written);
        if report.media_type() == CSV_MEDIA_TYPE {
            // The header ends with its separator and the name of the last column.
            let separator = *head.iter().rfind(|byte| b",;\t".contains(byte)).expect("a header has columns");
            let text = [head.as_slice(), &written].concat();
            let records = csv::ReaderBuilder::new().delimiter(separator).from_reader(&*text).into_records();
            let records: Vec<_> = records.collect::<Result<_, _>>().expect("a row is as wide as the header");
            assert_eq!(records.len(), 1);
        } else {
            serde_json::from_slice::<serde::de::IgnoredAny>(&written).expect("a row is JSON");
        }
        check(question);
    }
}
