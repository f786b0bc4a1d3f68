//! How the pages are served. `tests/browser/` tests what they do.

use std::{fs, path::Path};

use reqwest::Response;

use crate::server::{Server, header, problem};

const PAGES: &str = "src/http/pages";
const BROWSER: &str = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

async fn get_with(server: &Server, path: &str, headers: &[(&str, &str)]) -> Response {
    let request = server.request("GET", path);
    headers.iter().fold(request, |request, &(name, value)| request.header(name, value)).send().await.unwrap()
}

fn varies_with_accept(response: &Response) -> bool {
    response.headers().get_all("vary").iter().any(|name| name == "accept")
}

/// The path of each file below `folder`, from `PAGES`.
fn files(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(PAGES).join(folder)).unwrap().map(Result::unwrap);
    let below = entries.flat_map(|entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() { files(&path) } else { vec![path] }
    });
    below.collect()
}

#[tokio::test]
async fn the_root_is_a_page_only_for_callers_that_prefer_html() {
    let server = Server::start(&[]);
    for (accept, media_type) in [
        (BROWSER, "text/html"),
        ("TEXT/HTML; charset=utf-8", "text/html"),
        ("application/json;q=0.5, text/html", "text/html"),
        ("", "application/json"),
        ("*/*", "application/json"),
        ("text/html, application/json", "application/json"),
        ("text/html;q=0.5, application/json", "application/json"),
        ("text/html; q=0", "application/json"),
    ] {
        let response = get_with(&server, "/", &[("accept", accept)]).await;
        assert_eq!(response.status(), 200);
        assert!(header(&response, "content-type").starts_with(media_type), "{accept}");
        assert!(varies_with_accept(&response), "{accept}");
    }
}

#[tokio::test]
async fn every_asset_is_served_unchanged_with_its_media_type() {
    let (server, assets) = (Server::start(&[]), files("assets"));
    assert!(!assets.is_empty());
    for path in assets {
        let media_type = match path.rsplit('.').next().unwrap() {
            "js" => "text/javascript; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => "text/plain; charset=utf-8",
        };
        let response = server.get(&format!("/{path}")).await;
        assert_eq!(header(&response, "content-type"), media_type, "{path}");
        assert_eq!(header(&response, "x-content-type-options"), "nosniff");
        let unchanged = response.bytes().await.unwrap() == fs::read(Path::new(PAGES).join(&path)).unwrap();
        assert!(unchanged, "{path}");
    }
}

#[tokio::test]
async fn a_file_is_sent_again_only_if_the_callers_copy_differs() {
    let server = Server::start(&[]);
    let mut other = String::from("\"none\"");
    for path in ["/", "/docs", "/assets/api.js"] {
        let fresh = get_with(&server, path, &[("accept", BROWSER), ("if-none-match", &other)]).await;
        assert_eq!((fresh.status().as_u16(), header(&fresh, "cache-control")), (200, "no-cache"));

        let tag = header(&fresh, "etag");
        let tags = format!("{other}, {tag}");
        let held = get_with(&server, path, &[("accept", BROWSER), ("if-none-match", &tags)]).await;
        assert_eq!((held.status().as_u16(), header(&held, "etag")), (304, tag));
        assert_eq!(varies_with_accept(&held), path == "/");
        other = tag.to_owned();
    }
}

#[tokio::test]
async fn the_pages_may_load_only_from_the_service_and_run_no_inline_script() {
    let server = Server::start(&[]);
    for (path, allowance) in [("/", None), ("/docs", Some("style-src-attr 'unsafe-inline'"))] {
        let response = get_with(&server, path, &[("accept", BROWSER)]).await;
        let policy = header(&response, "content-security-policy");
        assert!(policy.starts_with("default-src 'none';"), "{policy}");
        for directive in policy.split("; ").filter(|&directive| Some(directive) != allowance) {
            let mut sources = directive.split(' ').skip(1);
            let local = sources.all(|source| ["'none'", "'self'", "'script'", "data:"].contains(&source));
            assert!(local, "{path} has {directive}");
        }
    }
}

#[tokio::test]
async fn what_is_no_page_is_refused_as_a_problem() {
    let server = Server::start(&[]);
    for path in ["/assets", "/assets/none.js", "/assets/..%2Fdocs.html"] {
        assert_eq!(problem(server.get(path).await).await, (404, "not_found".into()));
    }
    let posted = server.request("POST", "/docs").send().await.unwrap();
    assert_eq!(problem(posted).await, (405, "method_not_allowed".into()));
}
