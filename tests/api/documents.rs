//! The spec and the docs say what the program does.

use std::{fs, path::Path};

use serde_json::Value;

use crate::server::{BINARY, Server, command};

/// Instruction sets may round the last digits differently.
fn is_close(want: f64, got: f64) -> bool {
    (want - got).abs() <= 1e-12 * want.abs()
}

fn is_same(want: &Value, got: &Value) -> bool {
    match (want, got) {
        (Value::Array(want), Value::Array(got)) => {
            want.len() == got.len() && want.iter().zip(got).all(|(want, got)| is_same(want, got))
        }
        (Value::Object(want), Value::Object(got)) => {
            want.keys().eq(got.keys())
                && want.values().zip(got.values()).all(|(want, got)| is_same(want, got))
        }
        _ if want.is_f64() && got.is_f64() => is_close(want.as_f64().unwrap(), got.as_f64().unwrap()),
        _ => want == got,
    }
}

#[tokio::test]
async fn the_committed_spec_is_the_one_that_is_served() {
    let served = Server::start(&[]).get("/openapi.yaml").await.text().await.unwrap();
    assert_eq!(command(BINARY).arg("openapi").output().unwrap().stdout, served.as_bytes());

    let committed = fs::read_to_string("openapi.yaml").unwrap();
    let advice = "run `cargo run -- openapi > openapi.yaml`";
    for (want, got) in committed.lines().zip(served.lines()).filter(|(want, got)| want != got) {
        let float = |line: &str| {
            let (name, number) = line.rsplit_once(' ').filter(|(_, number)| number.contains('.'))?;
            Some((name.to_owned(), number.parse().ok()?))
        };
        let close =
            float(want).zip(float(got)).is_some_and(|(want, got)| want.0 == got.0 && is_close(want.1, got.1));
        assert!(close, "{want:?} is now {got:?}: {advice}");
    }
    assert_eq!(committed.lines().count(), served.lines().count(), "{advice}");
}

#[tokio::test]
async fn each_example_in_the_spec_is_what_its_route_answers() {
    let server = Server::start(&[]);
    let (spec, index) = (server.json("/openapi.json").await, server.json("/").await);
    let questions: Vec<_> =
        index["routes"].as_array().unwrap().iter().filter(|route| route["example"].is_string()).collect();
    assert!(!questions.is_empty());
    for route in questions {
        let path = route["path"].as_str().unwrap();
        let post = &spec["paths"][path]["post"];
        let shown = &post["responses"]["200"]["content"]["application/json"];
        let body = &post["requestBody"]["content"]["application/json"]["example"];
        let answer: Value =
            server.request("POST", path).json(body).send().await.unwrap().json().await.unwrap();
        assert_eq!(answer, shown["example"], "{path}");
        assert_eq!(answer, server.json(route["example"].as_str().unwrap()).await, "{path}");

        let schema = spec.pointer(&shown["schema"]["$ref"].as_str().unwrap()[1..]).unwrap();
        for name in answer.as_object().unwrap().keys() {
            assert!(schema["properties"].get(name).is_some(), "the schema of {path} lacks {name}");
        }
    }
}

#[tokio::test]
async fn the_readme_shows_real_output() {
    check_examples("README.md").await;
}

#[tokio::test]
async fn the_api_guide_shows_real_output() {
    check_examples("docs/api.md").await;
}

#[test]
fn the_architecture_page_quotes_the_code_as_it_is() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let blocks: Vec<&str> = page.split("```").collect();
    let mut source = String::new();
    for pair in blocks.chunks_exact(2) {
        // A block comes from the last file that the text before it names.
        if let Some(path) = pair[0].split('`').rfind(|word| word.starts_with("src/") && word.contains('.')) {
            source = fs::read_to_string(path).unwrap();
        }
        for quoted in pair[1].strip_prefix("rust").unwrap().split("// …") {
            assert!(source.contains(quoted.trim()), "this is not in the source:{quoted}");
        }
    }
    assert!(blocks.len() > 4);
}

/// Runs each `$ curl` and `$ knightwalk` line in the `console` blocks of a page. A `$ cat` line makes the
/// file that it shows, for the lines after it.
async fn check_examples(page: &str) {
    let server = Server::start(&["--workers=2"]);
    let text = fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(page);
    fs::create_dir_all(&folder).unwrap();
    let mut checked = 0;
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
        let words = shlex::split(line).unwrap();
        let printed = match words[0].as_str() {
            "cat" => {
                fs::write(folder.join(&words[1]), shown).unwrap();
                continue;
            }
            "curl" => curl(&server, &words[1..], &folder).await,
            "knightwalk" if !shown.trim().is_empty() => {
                let output = command(BINARY).current_dir(&folder).args(&words[1..]).output().unwrap();
                String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
            }
            _ => continue,
        };
        let same = match (serde_json::from_str(shown), serde_json::from_str(&printed)) {
            (Ok(shown), Ok(printed)) => is_same(&shown, &printed),
            _ => shown.trim_end() == printed.trim_end(),
        };
        assert!(same, "{line}\nprints {printed}");
        checked += 1;
    }
    assert!(checked > 0, "{page} has no examples");
}

/// As much of curl as the docs use.
async fn curl(server: &Server, words: &[String], folder: &Path) -> String {
    let (mut path, mut method, mut data, mut in_query) = (None, None, Vec::new(), false);
    let mut headers = reqwest::header::HeaderMap::new();
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        match word {
            "-s" | "-sS" | "-g" | "--compressed" => {}
            "-G" => in_query = true,
            "-X" => method = words.next(),
            "-d" | "--data" | "--json" => data.push(words.next().unwrap().to_owned()),
            "--data-binary" => {
                data.push(fs::read_to_string(folder.join(&words.next().unwrap()[1..])).unwrap());
            }
            "--data-urlencode" => {
                let pair = words.next().unwrap().split_once('=').unwrap();
                data.push(form_urlencoded::Serializer::new(String::new()).extend_pairs([pair]).finish());
            }
            "-H" => {
                let (name, value) = words.next().unwrap().split_once(": ").unwrap();
                headers.insert(name.parse::<reqwest::header::HeaderName>().unwrap(), value.parse().unwrap());
            }
            _ => {
                path = Some(word.split_once(":8080").unwrap_or_else(|| panic!("cannot run curl's {word}")).1);
            }
        }
    }
    let (path, data) = (path.unwrap(), data.join("&"));
    let request = match method {
        _ if in_query => {
            server.request("GET", &format!("{path}{}{data}", if path.contains('?') { '&' } else { '?' }))
        }
        None if data.is_empty() => server.request("GET", path),
        _ => server.request(method.unwrap_or("POST"), path).body(data),
    };
    request.headers(headers).send().await.unwrap().text().await.unwrap()
}
