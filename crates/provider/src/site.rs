//! A provider's origin: its tools, the frame that offers them to a household's page, and the staff page.

use std::{io, str::FromStr, sync::Arc, time::Duration};

use askama::Template;
use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, Query, Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::{Next, from_fn},
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::Value;
use threshold_care::contract;
use tokio::net::TcpListener;
use url::Url;

use crate::{Error, Provider, mcp, staff};

pub(crate) const MAX_CALL_BYTES: usize = 16 * 1024;
const SWEEP_EVERY: Duration = Duration::from_secs(30);
const POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'";

/// Such as `https://threshold.example`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()) && url.path() == "/");
        let origin = url.map(|url| url.origin().ascii_serialization());
        // It goes into a content security policy, where other characters have meanings.
        let plain = origin.filter(|it| it.chars().all(|c| c.is_ascii_alphanumeric() || "-.:/[]".contains(c)));
        plain.map(Self).ok_or_else(|| Error::Refused("write an origin like https://threshold.example".to_owned()))
    }
}

/// Answers requests, and erases referrals on time, for as long as the future is polled. Only pages at `hubs` may
/// frame it.
///
/// # Errors
/// When connections can no longer be accepted.
pub async fn serve(listener: TcpListener, provider: Arc<Provider>, hubs: Vec<Origin>) -> io::Result<()> {
    let asset = |kind, text: &'static str| get(([(header::CONTENT_TYPE, kind)], text));
    let app = Router::new()
        .route("/", get(Redirect::to("/staff")))
        .route("/healthz", get("ok\n"))
        .route("/contract.json", get(Json(contract())))
        .route("/frame", get(frame).with_state(Arc::new(hubs)))
        .route("/frame.js", asset("text/javascript", include_str!("../assets/frame.js")))
        .route("/staff.css", asset("text/css", include_str!("../assets/staff.css")))
        .route("/tools/{tool}", post(call).layer(DefaultBodyLimit::max(MAX_CALL_BYTES)))
        .route_service("/mcp", mcp::endpoint(provider.clone()))
        .merge(staff::routes(provider.clone()))
        .layer(from_fn(protect))
        .with_state(provider.clone());
    let sweep = async {
        loop {
            if let Err(error) = provider.run(Provider::sweep).await {
                tracing::error!("referrals could not be erased: {error}");
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    };
    tokio::select! {
        served = axum::serve(listener, app) => served,
        never = sweep => never,
    }
}

#[derive(Deserialize, Template)]
#[template(path = "frame.html")]
struct Frame {
    hub: String,
}

async fn frame(State(hubs): State<Arc<Vec<Origin>>>, Query(frame): Query<Frame>) -> Response {
    match frame.render() {
        Ok(page) if hubs.iter().any(|hub| hub.0 == frame.hub) => {
            let policy = format!("{POLICY}; frame-ancestors {}", frame.hub);
            ([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response()
        }
        _ => (StatusCode::FORBIDDEN, "That hub is not listed here. It can use /mcp instead.\n").into_response(),
    }
}

/// For the frame.
async fn call(State(provider): State<Arc<Provider>>, Path(tool): Path<String>, Json(input): Json<Value>) -> Response {
    match provider.run(move |provider| provider.call(&tool, input)).await {
        Ok(reply) => Json(reply).into_response(),
        Err(error) => error.into_response(),
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let is_refusal = matches!(self, Self::Refused(_));
        let status = if is_refusal { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::SERVICE_UNAVAILABLE };
        (status, self.sentence()).into_response()
    }
}

async fn protect(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // A browser sends the staff's password with any site's form. Behind a proxy, Host may not be the public one.
    let is_own = match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => site == "same-origin",
        (None, Some(origin)) => origin.split_once("://").is_some_and(|(_, host)| Some(host) == text("host")),
        (None, None) => true,
    };
    if !is_own && !request.method().is_safe() {
        return (StatusCode::FORBIDDEN, "Requests from other web sites are refused.\n").into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    if let Ok(policy) = HeaderValue::try_from(format!("{POLICY}; frame-ancestors 'none'")) {
        headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(policy);
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}
