//! Where every request enters: it is observed, and then answered by its URL alone, or routed.

use std::{convert::Infallible, future::ready, mem, sync::Arc};

use axum::{
    Router,
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::{Method, Version, header::ORIGIN},
    response::{IntoResponse, Response},
};
use tower::{Layer, ServiceExt, service_fn};
use tower_http::{cors::CorsLayer, normalize_path::NormalizePath};
use tracing::Instrument;

use super::{
    App, Problem, ask,
    intake::{URL_BYTES, url},
    observe::Record,
    routes,
    streams::{Account, Streams},
};

/// The whole service, as a function from a request to its response.
pub struct Front {
    app: Arc<App>,
    cors: Option<CorsLayer>,
    /// A router's own layers run after it has matched the path, so this one wraps it.
    router: NormalizePath<Router>,
    streams: Streams,
}

/// The service, as one connection uses it.
pub struct Peer {
    front: Arc<Front>,
    account: Account,
}

impl Front {
    pub fn new(app: &Arc<App>) -> Arc<Self> {
        Arc::new(Self {
            app: Arc::clone(app),
            cors: routes::cors(app),
            router: NormalizePath::trim_trailing_slash(routes::router(app)),
            streams: Streams::new(app.config.client_timeout.min(app.config.deadline)),
        })
    }

    pub fn connect(self: &Arc<Self>) -> Peer {
        Peer { front: Arc::clone(self), account: self.streams.open_account() }
    }
}

impl Peer {
    pub async fn respond<B>(&self, request: Request<B>) -> Response
    where
        B: HttpBody<Data = Bytes, Error: Into<axum::BoxError>> + Send + 'static,
    {
        let Front { app, router, .. } = &*self.front;
        let mut record = Record::open(&app.metrics, routes::name(app, request.uri().path()), &request);
        let url_bytes = url(request.uri()).len();
        if url_bytes <= URL_BYTES
            && let Some((response, handled)) = ask::recall(app, &request)
        {
            record.recalled(request.headers(), handled);
            return record.close(self.unrouted(request, response).await);
        }

        let span = record.span(request.headers());
        let route = async |request| {
            let Ok(response) = router.clone().oneshot(request).instrument(span).await;
            response
        };
        let response = if url_bytes > URL_BYTES {
            self.unrouted(request, Problem::url_too_long(url_bytes).into_response()).await
        } else if request.version() == Version::HTTP_2 {
            let outline = outline(&request);
            // Boxed, so that every request over HTTP/1 need not carry room for it.
            match Box::pin(self.account.serve(request, route)).await {
                Ok(response) => response,
                Err(refusal) => self.unrouted(outline, Problem::from(refusal).into_response()).await,
            }
        } else {
            route(request).await
        };
        record.close(response)
    }

    /// Does for `response` what the router does for its own.
    async fn unrouted<B>(&self, request: Request<B>, mut response: Response) -> Response {
        if request.method() == Method::HEAD {
            *response.body_mut() = Body::empty();
        }
        let Some(cors) = &self.front.cors else { return response };
        let give = service_fn(|_| ready(Ok::<_, Infallible>(mem::take(&mut response))));
        let Ok(response) = cors.layer(give).oneshot(request).await;
        response
    }
}

/// All of `request` that [`Peer::unrouted`] needs.
fn outline<B>(request: &Request<B>) -> Request<()> {
    let mut outline = Request::new(());
    outline.method_mut().clone_from(request.method());
    outline.headers_mut().extend(request.headers().get(ORIGIN).map(|origin| (ORIGIN, origin.clone())));
    outline
}
