//! Accepts connections, with or without TLS, until the process is asked to stop.

use std::{net::TcpListener, time::Duration};

use anyhow::{Context, Result};
use axum::Router;
use axum_server::{
    Handle,
    accept::NoDelayAcceptor,
    tls_rustls::{RustlsAcceptor, RustlsConfig},
};

use crate::options::Options;

/// Open pages never finish their event streams, so requests get only this long.
const GRACE: Duration = Duration::from_secs(1);
const CERTIFICATE_CHECK: Duration = Duration::from_secs(3600);

/// Loads the certificate, and keeps loading it so that a renewed one needs no restart.
pub async fn tls(options: &Options) -> Result<Option<RustlsConfig>> {
    let Some((certificate, key)) = options.tls_cert.clone().zip(options.tls_key.clone()) else { return Ok(None) };
    let config = (RustlsConfig::from_pem_file(&certificate, &key).await).with_context(|| {
        format!("cannot use the certificate {} with the key {}", certificate.display(), key.display())
    })?;
    let renewed = config.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(CERTIFICATE_CHECK).await;
            if let Err(error) = renewed.reload_from_pem_file(&certificate, &key).await {
                tracing::warn!("the certificate could not be read again, so the old one stays in use: {error}");
            }
        }
    });
    Ok(Some(config))
}

pub async fn until_stopped(listener: TcpListener, tls: Option<RustlsConfig>, app: Router) -> Result<()> {
    let handle = Handle::new();
    let stopper = handle.clone();
    tokio::spawn(async move {
        match stop_signal().await {
            Ok(()) => stopper.graceful_shutdown(Some(GRACE)),
            Err(error) => tracing::warn!("cannot listen for a signal to stop: {error}"),
        }
    });
    listener.set_nonblocking(true)?;
    let (server, app) = (axum_server::from_tcp(listener)?.handle(handle), app.into_make_service());
    match tls {
        Some(config) => server.acceptor(RustlsAcceptor::new(config).acceptor(NoDelayAcceptor)).serve(app).await?,
        None => server.acceptor(NoDelayAcceptor).serve(app).await?,
    }
    Ok(())
}

#[cfg(unix)]
async fn stop_signal() -> std::io::Result<()> {
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}
