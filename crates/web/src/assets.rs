//! Styles, scripts and icons, from inside the binary.

use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

/// A service worker controls only what is below its own address, so this one is served from the top.
pub async fn worker(headers: HeaderMap) -> Response {
    file(Path("worker.js".to_owned()), headers).await
}

pub async fn file(Path(name): Path<String>, headers: HeaderMap) -> Response {
    let Some(asset) = Assets::iter().find(|known| *known == name).and_then(|known| Assets::get(&known)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let tag = format!("\"{:.16}\"", blake3::Hash::from_bytes(asset.metadata.sha256_hash()).to_hex().as_str());
    let caching = [(header::ETAG, tag.as_str()), (header::CACHE_CONTROL, "no-cache")];
    if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, asset.metadata.mimetype().to_owned())], asset.data).into_response()
}
