//! The playground and the spec's viewer, served from the binary as they stand in `pages/`.
//!
//! `assets/vendor/` holds the viewer and its licences, unchanged from the npm package `rapidoc` 12.3.0.

use std::sync::{Arc, OnceLock};

use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{
        HeaderMap, HeaderValue,
        header::{
            ACCEPT, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, VARY, X_CONTENT_TYPE_OPTIONS,
        },
    },
    response::{IntoResponse, Response},
    routing::{MethodRouter, get},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{App, Problem, reply, service};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";
const TEXT: &str = "text/plain; charset=utf-8";

/// With trusted types required and none allowed, the browser refuses to turn any string into markup.
const STRICT: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

/// The viewer builds markup, with `style` attributes, from the spec.
const VIEWER: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      style-src-attr 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Embeds the file at a path below `pages/`.
macro_rules! embed {
    ($path:literal, $media_type:expr) => {
        embed!($path, $media_type, STRICT)
    };
    ($path:literal, $media_type:expr, $policy:expr) => {
        File {
            paths: [concat!("/", $path), concat!("/docs/", $path)],
            media_type: $media_type,
            policy: $policy,
            bytes: include_bytes!(concat!("pages/", $path)),
            hash: OnceLock::new(),
        }
    };
}

static PLAYGROUND: File = embed!("playground.html", HTML);
static DOCS: File = embed!("docs.html", HTML, VIEWER);
static ASSETS: [File; 24] = [
    embed!("assets/address.js", SCRIPT),
    embed!("assets/api.js", SCRIPT),
    embed!("assets/board/board.css", CSS),
    embed!("assets/board/curve.js", SCRIPT),
    embed!("assets/board/heat-map.js", SCRIPT),
    embed!("assets/board/view.js", SCRIPT),
    embed!("assets/docs.css", CSS),
    embed!("assets/docs.js", SCRIPT),
    embed!("assets/dom.js", SCRIPT),
    embed!("assets/form.css", CSS),
    embed!("assets/form.js", SCRIPT),
    embed!("assets/icon.svg", SVG),
    embed!("assets/keypad/graph.js", SCRIPT),
    embed!("assets/keypad/keypad.css", CSS),
    embed!("assets/keypad/layout.js", SCRIPT),
    embed!("assets/keypad/view.js", SCRIPT),
    embed!("assets/notation.js", SCRIPT),
    embed!("assets/page.css", CSS),
    embed!("assets/panel.js", SCRIPT),
    embed!("assets/theme.css", CSS),
    embed!("assets/view.js", SCRIPT),
    embed!("assets/vendor/LICENSE.txt", TEXT),
    embed!("assets/vendor/rapidoc-min.js", SCRIPT),
    embed!("assets/vendor/rapidoc-min.js.LICENSE.txt", TEXT),
];

/// `/`, `/docs`, and what they load.
pub fn routes() -> Router<Arc<App>> {
    let pages = Router::new().route("/", get(home)).route("/docs", DOCS.handler());
    ASSETS.iter().fold(pages, |router, asset| {
        asset.paths.iter().fold(router, |router, path| router.route(path, asset.handler()))
    })
}

pub fn asset_paths() -> impl Iterator<Item = &'static str> {
    ASSETS.iter().flat_map(|asset| asset.paths)
}

async fn home(State(app): State<Arc<App>>, request: HeaderMap) -> Response {
    let mut response = if prefers_html(&request) {
        PLAYGROUND.respond(&app, &request).into_response()
    } else {
        service::index(&app).into_response()
    };
    response.headers_mut().append(VARY, HeaderValue::from_static("accept"));
    response
}

/// A browser names HTML and not JSON. Wildcards count for neither, and a tie goes to JSON.
fn prefers_html(request: &HeaderMap) -> bool {
    let weight = |media_type: &str| {
        let weigh = |range: &str| {
            let mut parts = range.split(';').map(str::trim);
            let named = parts.next()?.eq_ignore_ascii_case(media_type);
            named.then(|| parts.find_map(|part| part.strip_prefix("q=")?.parse().ok()).unwrap_or(1.0))
        };
        reply::tokens(request, ACCEPT).find_map(weigh).unwrap_or(0.0_f32)
    };
    weight("text/html") > weight("application/json")
}

struct File {
    /// The pages' links are relative, so that they work behind a path prefix. At `/docs/` they lead below it.
    paths: [&'static str; 2],
    media_type: &'static str,
    /// Its Content-Security-Policy.
    policy: &'static str,
    bytes: &'static [u8],
    /// Found at the first request, so that a file nobody asks for is never paged in.
    hash: OnceLock<u64>,
}

impl File {
    fn handler(&'static self) -> MethodRouter<Arc<App>> {
        get(async move |State(app): State<Arc<App>>, request: HeaderMap| self.respond(&app, &request))
    }

    fn respond(&self, app: &App, request: &HeaderMap) -> Result<Response, Problem> {
        let tag = reply::entity_tag(*self.hash.get_or_init(|| xxh3_64(self.bytes)), true);
        let response = if let Some(unchanged) = reply::not_modified(request, &tag) {
            unchanged
        } else {
            // The outbox paces a large file, so that compressing it holds up no other request.
            let sent = app.outbox.send(Bytes::from_static(self.bytes))?;
            ([(CONTENT_TYPE, self.media_type)], sent).into_response()
        };
        let headers = [
            // The URLs carry no version, so a browser must ask each time.
            (CACHE_CONTROL, "no-cache"),
            (CONTENT_SECURITY_POLICY, self.policy),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        Ok((headers, [(ETAG, tag)], response).into_response())
    }
}
