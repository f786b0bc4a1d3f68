use super::*;
use crate::domain::{Code, Refusal};

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
enum Pace {
    FlatOut,
}

const SIZE: Param = Param::new("board_size", ParamType::Integer { min: 1, max: 1000 }, "").aliases(&["n"]);
const EXACT: Param = Param::new("exact", ParamType::Boolean, "");
const PACE: Param =
    Param::new("pace", ParamType::Keyword(<Pace as strum::VariantNames>::VARIANTS), "").default("auto");
const KEYS: Param = Param::new("keys", ParamType::List, "");
const PAD: Param = Param::new("pad", ParamType::Rows, "");
const HOME: Param = Param::new("home", ParamType::Square, "");
const LINKS: Param = Param::new("links", ParamType::Mapping, "");

fn read(body: impl AsRef<[u8]>) -> Result<Params, Refusal> {
    let mut params = Params::new(&[SIZE, EXACT, PACE, KEYS, PAD, HOME, LINKS]);
    params.add_body(body.as_ref()).map(|()| params)
}

fn size(body: impl AsRef<[u8]>) -> Result<u64, Code> {
    read(body).and_then(|params| params.integer(&SIZE)).map_err(|refusal| refusal.code)
}

fn pad(body: &str) -> Option<String> {
    read(body).unwrap().one(&PAD, |text| Ok(text.to_owned())).unwrap()
}

#[test]
fn names_ignore_case_space_and_the_kind_of_dash() {
    for body in ["n=8", "+Board-Size+=+8+", "n=&n=8\r\n", r#"{" N ": "8", "n": null}"#] {
        assert_eq!(size(body), Ok(8), "{body}");
    }
}

#[test]
fn repeats_must_mean_the_same() {
    assert_eq!(size("n=1000&board_size=1e3"), Ok(1000));
    assert_eq!(size(r#"{"n": 3, "n": 4}"#), Err(Code::ConflictingParameters));
    let pace = read("pace=auto&pace=flat-out").unwrap().keyword::<Pace>(&PACE);
    assert_eq!(pace.unwrap_err().code, Code::ConflictingParameters);
}

#[test]
fn a_boolean_named_alone_is_true_and_an_empty_one_is_absent() {
    for (body, expected) in
        [("exact", true), ("exact=", false), ("exact=ON", true), (r#"{"exact":0}"#, false)]
    {
        assert_eq!(read(body).unwrap().boolean(&EXACT), Ok(expected), "{body}");
    }
}

#[test]
fn a_list_adds_up_over_repeats_and_json_lists() {
    let params = read(r#"{"keys": [1.0, " 2, 3", null], "keys": "4,,"}"#).unwrap();
    assert_eq!(params.list(&KEYS).collect::<Vec<_>>(), ["1", "2", "3", "4"]);
}

#[test]
fn rows_keep_their_spaces() {
    assert_eq!(pad("pad=+1/2+").as_deref(), Some(" 1/2 "));
    assert_eq!(pad(r#"{"pad": ["AB", 12]}"#).as_deref(), Some("AB/12/"));
    assert_eq!(pad(r#"{"pad": []}"#), None);
}

#[test]
fn a_json_value_of_the_wrong_type_is_never_read_as_text() {
    for body in
        [r#"{"keys": true}"#, r#"{"keys": [[1]]}"#, r#"{"n": [8]}"#, r#"{"pad": 2.5}"#, r#"{"pad": {}}"#]
    {
        assert_eq!(size(body), Err(Code::InvalidParameter), "{body}");
    }
}

#[test]
fn every_unicode_encoding_is_read_with_or_without_its_mark() {
    for text in ["\u{feff}{\r\n\t\"n\": 8\r\n}\r\n", "{\"n\":8}", "n=8"] {
        let encodings: [Vec<u8>; 5] = [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(size(&bytes), Ok(8), "{bytes:?}");
        }
    }
}

#[test]
fn a_body_that_cannot_be_read_is_refused() {
    let bodies: [&[u8]; 7] = [
        b"{\"n\":8,}",
        b"{'n':8}",
        b"'{n:8}'",
        b"{\"n\":8}{\"n\":9}",
        b"[8]",
        b"\x1f\x8b\x08",
        b"--part\r\n",
    ];
    for body in bodies {
        assert_eq!(size(body), Err(Code::InvalidBody), "{body:?}");
    }
}

#[test]
fn a_flood_of_values_is_refused() {
    assert_eq!(size("n=8&".repeat(1000)), Ok(8));
    assert_eq!(size("n=8&".repeat(1001)), Err(Code::InvalidParameter));
    assert_eq!(size(format!(r#"{{"keys": [{}1]}}"#, "1,".repeat(1000))), Err(Code::InvalidParameter));
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    assert!(read("exatc=1").unwrap_err().detail.contains("Did you mean `exact`?"));
}

#[test]
fn a_canonical_query_drops_defaults_and_reads_back_the_same() {
    let query = Query::default().with(&PACE, "auto").with(&PAD, "1#/+ &").with_flag(&EXACT, false);
    assert_eq!(query.as_str(), "pad=1%23/%2B%20%26");
    assert_eq!(pad(query.as_str()).as_deref(), Some("1#/+ &"));
}

#[test]
fn a_json_number_among_text_is_never_expanded() {
    assert_eq!(read(r#"{"keys":[6, 7.0]}"#).unwrap().list(&KEYS).collect::<Vec<_>>(), ["6", "7"]);
    for body in [r#"{"keys":1e1}"#, r#"{"pad":[1e1999]}"#, r#"{"keys":-1}"#, r#"{"keys":1.5}"#] {
        assert_eq!(read(body).unwrap_err().code, Code::InvalidParameter, "{body}");
    }
}

#[test]
fn an_unknown_name_is_reported_before_a_wrong_type_and_may_be_near_an_alias() {
    let refusal = read(r#"{"n":true,"nn":1}"#).unwrap_err();
    assert_eq!(refusal.code, Code::UnknownParameter);
    assert!(refusal.detail.contains("Did you mean `board_size`?"), "{refusal}");
}

#[test]
fn a_json_literal_is_no_form() {
    assert_eq!(size("null\n"), Err(Code::InvalidBody));
}

#[test]
fn a_comma_or_a_line_end_parts_pairs_only_before_a_name_and_a_sign() {
    let forms = [
        "n=1,000&keys=a,b&pad=12\n34",
        "Input: n = 1,000, keys = a,b, pad = 12\n34\n",
        "INPUT:\r\nkeys = a,b\r\n\r\npad = 12\n34\r\nboard-size = 1,000\r\n",
        "pad=12\n34,\nn=1,000,keys=a, b",
    ];
    for form in forms {
        assert_eq!(size(form), Ok(1000), "{form}");
        assert_eq!(read(form).unwrap().list(&KEYS).collect::<Vec<_>>(), ["a", "b"], "{form}");
        assert_eq!(pad(form).as_deref(), Some("12\n34"), "{form}");
    }
    assert_eq!(size("n = 8, tpyo = 1"), Err(Code::UnknownParameter));
    assert_eq!(size("n = 8 exact = 1"), Err(Code::InvalidParameter));
}

#[test]
fn a_keypad_in_a_spaced_form_keeps_every_space_but_the_one_after_the_sign() {
    assert_eq!(pad("pad =  1/2 , n = 3").as_deref(), Some(" 1/2 "));
    assert_eq!(pad("pad= 1/2").as_deref(), Some(" 1/2"));
}

#[test]
fn json_lists_and_objects_become_the_text_that_means_the_same() {
    let texts = |body: &str, param| read(body).unwrap().list(param).map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(texts(r#"{"home": [4, "1e3"]}"#, &HOME), ["4:1e3"]);
    assert_eq!(
        texts(r#"{"pad": [[1, "a", 2.0], "BC", [], [null, -1, -1.0, "", " ", 0]]}"#, &PAD),
        ["1a2/BC//.....0/"]
    );
    assert_eq!(
        texts(r#"{"links": {"a": ["b", 1], "b": "a, 1", "1": null}}"#, &LINKS),
        ["a:b1", "b:a1", "1:"]
    );
}

#[test]
fn a_json_item_never_turns_into_two_keys_or_a_separator() {
    let bodies = [
        r#"{"pad": [[10]]}"#,
        r#"{"pad": [[1, "/", 2]]}"#,
        r#"{"pad": [[1, "\n", 2]]}"#,
        r#"{"pad": [[-2]]}"#,
        r#"{"pad": [[[1]]]}"#,
        r#"{"links": {"1": [10]}}"#,
        r#"{"links": {"1:2,3": "4"}}"#,
        r#"{"home": [1]}"#,
        r#"{"home": [1, 2, 3]}"#,
    ];
    for body in bodies {
        assert_eq!(read(body).unwrap_err().code, Code::InvalidParameter, "{body}");
    }
}
