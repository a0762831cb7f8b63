//! One HTTP exchange, bounded in time, size and redirects.
//!
//! No library error's text is passed on, since it can hold the address.

use std::io::Read;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ureq::Agent;
use ureq::http::{self, HeaderName, header};
use ureq::tls::{RootCerts, TlsConfig};
use url::Url;

use crate::{Failure, address};

const MAX_BYTES: usize = threshold_calendar::MAX_BYTES;
const MAX_REDIRECTS: usize = 5;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// For a request, its redirects and its body together.
const TIMEOUT: Duration = Duration::from_secs(60);

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but it is the provider that the workspace builds"
    )]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("Threshold/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .allow_non_standard_methods(true)
        .http_status_as_error(false)
        // `send` follows them itself, to check each address.
        .max_redirects(0)
        // A proxy from the environment would see what is meant for the home network, unencrypted.
        .proxy(None)
        // A kept connection that the server has closed would fail the one attempt.
        .max_idle_connections(0)
        .build()
        .new_agent()
});

pub(crate) struct Request<'a> {
    pub method: &'static str,
    pub url: &'a Url,
    /// A user name and password, for `url`'s origin alone.
    pub login: Option<(&'a str, &'a str)>,
    pub headers: &'a [(&'static str, &'a str)],
    pub body: &'a str,
}

pub(crate) struct Reply {
    pub status: u16,
    /// Where the redirects ended.
    pub url: Url,
    pub body: Vec<u8>,
}

impl Request<'_> {
    pub fn send(&self) -> Result<Reply, Failure> {
        let deadline = Instant::now() + TIMEOUT;
        let mut url = self.url.clone();
        let mut login = self.login;
        for _ in 0..=MAX_REDIRECTS {
            // An address's own user name and password would be sent whatever `login` says. These fail only without a host.
            let _ = (url.set_username(""), url.set_password(None));
            let mut response = self.send_to(&url, login, deadline)?;
            let status = response.status().as_u16();
            let location = response.headers().get(header::LOCATION).map(|to| String::from_utf8_lossy(to.as_bytes()));
            let (301 | 302 | 303 | 307 | 308, Some(location)) = (status, location) else {
                return Ok(Reply { status, url, body: read(response.body_mut())? });
            };
            url = address::follow(&url, &location)?;
            if url.origin() != self.url.origin() {
                // A body is as private as a password.
                if self.method != "GET" {
                    return Err(elsewhere());
                }
                login = None;
            }
        }
        Err(Failure::repair("The server keeps pointing to other addresses. Check the calendar's address."))
    }

    fn send_to(
        &self,
        url: &Url,
        login: Option<(&str, &str)>,
        deadline: Instant,
    ) -> Result<http::Response<ureq::Body>, Failure> {
        let mut request = http::Request::builder().method(self.method).uri(url.as_str());
        for &(name, value) in self.headers {
            request = request.header(HeaderName::from_static(name), value);
        }
        if let Some((username, password)) = login {
            let encoded = BASE64_STANDARD.encode(format!("{username}:{password}"));
            request = request.header(header::AUTHORIZATION, format!("Basic {encoded}"));
        }
        if self.body.is_empty() { run(request.body(()), deadline) } else { run(request.body(self.body), deadline) }
    }
}

fn run(
    request: http::Result<http::Request<impl ureq::AsSendBody>>,
    deadline: Instant,
) -> Result<http::Response<ureq::Body>, Failure> {
    let request = request.map_err(|_| Failure::repair("The calendar's address cannot be used. Copy it again."))?;
    let time_left = deadline.saturating_duration_since(Instant::now());
    AGENT.run(AGENT.configure_request(request).timeout_global(Some(time_left)).build()).map_err(classify)
}

fn read(body: &mut ureq::Body) -> Result<Vec<u8>, Failure> {
    // Counted after decompression.
    let mut bytes = Vec::new();
    body.as_reader().take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| classify(error.into()))?;
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(Failure::NeedsRepair(format!("The calendar is larger than {limit} MiB. Share a smaller one.")));
    }
    Ok(bytes)
}

fn classify(error: ureq::Error) -> Failure {
    let tls = match &error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    match (tls, &error) {
        (Some(rustls::Error::InvalidCertificate(_)), _) => Failure::repair(
            "The server's certificate is not trusted or has expired. Check the address, or tell whoever runs the server.",
        ),
        (Some(_), _) => Failure::later("An encrypted connection to the server could not be made."),
        (_, ureq::Error::Timeout(_)) => Failure::later("The server took too long to answer."),
        (_, ureq::Error::HostNotFound) => Failure::later("The server could not be found."),
        _ => Failure::later("The server could not be reached, or stopped before it had answered in full."),
    }
}

pub(crate) fn elsewhere() -> Failure {
    Failure::repair(
        "The server pointed to a different server, and the password was not sent there. \
         Enter the address of the server that holds the calendar.",
    )
}

/// What a status means when it is not the one hoped for.
pub(crate) fn refusal(status: u16) -> Failure {
    match status {
        401 => Failure::repair("The server did not accept the sign-in. Check the address, user name and password."),
        403 => Failure::repair("The server does not allow this. Check how the calendar is shared."),
        404 | 410 => Failure::repair("There is no calendar at that address. Copy its address again."),
        507 => Failure::repair("The server is out of space, or the calendar is too large for it."),
        202 | 408 | 423 | 425 | 429 | 500 | 502..=599 => {
            Failure::TryLater(format!("The server is busy or having trouble (status {status})."))
        }
        _ => Failure::NeedsRepair(format!("The server did not answer as a calendar's does (status {status}).")),
    }
}
