//! The playground and the spec's viewer, embedded in the binary as they stand in `pages/`.
//!
//! `assets/vendor/` holds the viewer and its licences, unchanged from the npm package `rapidoc` 12.3.0.

use std::sync::OnceLock;

use axum::{
    body::Bytes,
    http::{
        HeaderMap, HeaderValue,
        header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, X_CONTENT_TYPE_OPTIONS},
    },
    response::{IntoResponse, Response},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{budget::responses::ResponseBudget, headers, problem::Problem, response::not_modified};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";
const TEXT: &str = "text/plain; charset=utf-8";

/// The Content-Security-Policy of every file but the viewer. It requires trusted types and allows
/// none, so the browser refuses to turn any string into markup.
const STRICT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

/// The viewer's policy is looser, because it builds markup with `style` attributes from the spec.
const VIEWER_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
                      style-src-attr 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Embeds the file at a path below `pages/`.
macro_rules! embed {
    ($path:literal, $media_type:expr) => {
        embed!($path, $media_type, STRICT_POLICY)
    };
    ($path:literal, $media_type:expr, $policy:expr) => {
        EmbeddedFile {
            paths: [concat!("/", $path), concat!("/docs/", $path)],
            media_type: $media_type,
            policy: $policy,
            bytes: include_bytes!(concat!("pages/", $path)),
            hash: OnceLock::new(),
        }
    };
}

pub static PLAYGROUND: EmbeddedFile = embed!("playground.html", HTML);
pub static DOCS: EmbeddedFile = embed!("docs.html", HTML, VIEWER_POLICY);
pub static ASSETS: [EmbeddedFile; 52] = [
    embed!("assets/address.js", SCRIPT),
    embed!("assets/api.js", SCRIPT),
    embed!("assets/board/board.css", CSS),
    embed!("assets/board/curve-panel.js", SCRIPT),
    embed!("assets/board/curve.js", SCRIPT),
    embed!("assets/board/facts.js", SCRIPT),
    embed!("assets/board/heat-map.js", SCRIPT),
    embed!("assets/board/map-panel.js", SCRIPT),
    embed!("assets/board/map-shapes.js", SCRIPT),
    embed!("assets/board/palette.js", SCRIPT),
    embed!("assets/board/paths.js", SCRIPT),
    embed!("assets/board/picker.js", SCRIPT),
    embed!("assets/board/squares.js", SCRIPT),
    embed!("assets/board/ticks.js", SCRIPT),
    embed!("assets/board/view.js", SCRIPT),
    embed!("assets/board/words.js", SCRIPT),
    embed!("assets/command.js", SCRIPT),
    embed!("assets/counts.js", SCRIPT),
    embed!("assets/docs.css", CSS),
    embed!("assets/docs.js", SCRIPT),
    embed!("assets/dom.js", SCRIPT),
    embed!("assets/field.js", SCRIPT),
    embed!("assets/files.js", SCRIPT),
    embed!("assets/form.css", CSS),
    embed!("assets/form.js", SCRIPT),
    embed!("assets/icon.svg", SVG),
    embed!("assets/keypad/facts.js", SCRIPT),
    embed!("assets/keypad/graph.js", SCRIPT),
    embed!("assets/keypad/hop-shapes.js", SCRIPT),
    embed!("assets/keypad/keypad.css", CSS),
    embed!("assets/keypad/layout.js", SCRIPT),
    embed!("assets/keypad/numbers.js", SCRIPT),
    embed!("assets/keypad/tables.js", SCRIPT),
    embed!("assets/keypad/view.js", SCRIPT),
    embed!("assets/keypad/words.js", SCRIPT),
    embed!("assets/link.js", SCRIPT),
    embed!("assets/memory.js", SCRIPT),
    embed!("assets/notation.js", SCRIPT),
    embed!("assets/page.css", CSS),
    embed!("assets/panel.css", CSS),
    embed!("assets/panel.js", SCRIPT),
    embed!("assets/picture.js", SCRIPT),
    embed!("assets/playground.js", SCRIPT),
    embed!("assets/spec.js", SCRIPT),
    embed!("assets/summary.js", SCRIPT),
    embed!("assets/theme.css", CSS),
    embed!("assets/vendor/LICENSE.txt", TEXT),
    embed!("assets/vendor/rapidoc-min.js", SCRIPT),
    embed!("assets/vendor/rapidoc-min.js.LICENSE.txt", TEXT),
    embed!("assets/view.js", SCRIPT),
    embed!("assets/viewer-fixes.js", SCRIPT),
    embed!("assets/wording.js", SCRIPT),
];

/// Every path at which one of the [`ASSETS`] is served.
pub fn asset_paths() -> impl Iterator<Item = &'static str> {
    ASSETS.iter().flat_map(|asset| asset.paths)
}

pub struct EmbeddedFile {
    /// The pages' links are relative, so that they work behind a path prefix. From `/docs/`, with its
    /// trailing slash, they lead below `/docs`, so each asset is served there too.
    pub paths: [&'static str; 2],
    media_type: &'static str,
    /// Its Content-Security-Policy.
    policy: &'static str,
    bytes: &'static [u8],
    /// The hash is computed at the first request, so that a file nobody asks for is never paged in.
    hash: OnceLock<u64>,
}

impl EmbeddedFile {
    /// The file, or a 304 if the `request` shows that the caller has it already.
    pub fn respond(&self, budget: &ResponseBudget, request: &HeaderMap) -> Result<Response, Problem> {
        let tag = headers::entity_tag(*self.hash.get_or_init(|| xxh3_64(self.bytes)), true);
        let response = if headers::has_current_copy(request, &tag) {
            not_modified()
        } else {
            // The budget sends a large file in slices, so that compressing it holds up no other request.
            budget.send(HeaderValue::from_static(self.media_type), Bytes::from_static(self.bytes))?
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
