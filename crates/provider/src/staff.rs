//! The staff page, behind the organisation's password.

use std::{fmt::Display, sync::Arc};

use askama::Template;
use axum::{
    Router,
    extract::{DefaultBodyLimit, Multipart, Path, Request, State},
    http::{StatusCode, header},
    middleware::{Next, from_fn_with_state},
    response::{Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use threshold_care::{HoldStatus, Moment, Offer};

use crate::{Error, HoldEntry, MAX_FILE_BYTES, OfferEntry, Provider, Terms, read_offers};

type Shared = State<Arc<Provider>>;

#[derive(Template)]
#[template(path = "staff.html")]
struct StaffPage<'a> {
    terms: &'a Terms,
    is_open: bool,
    waiting: Vec<HoldEntry>,
    others: Vec<HoldEntry>,
    offers: Vec<OfferEntry>,
    faults: &'a str,
}

pub fn routes(provider: Arc<Provider>) -> Router<Arc<Provider>> {
    let decide = |accept| {
        post(async move |State(provider): Shared, Path(reference): Path<String>| {
            change(provider, move |provider| provider.decide(&reference, accept)).await
        })
    };
    let set_open =
        |open| post(async move |State(provider): Shared| change(provider, move |it| it.set_open(open)).await);
    Router::new()
        .route("/staff", get(async |State(provider): Shared| provider.run(|provider| page(provider, "")).await))
        .route("/staff/offers", post(upload).layer(DefaultBodyLimit::max(MAX_FILE_BYTES + 4096)))
        .route("/staff/holds/{reference}/accept", decide(true))
        .route("/staff/holds/{reference}/decline", decide(false))
        .route("/staff/open", set_open(true))
        .route("/staff/close", set_open(false))
        .route_layer(from_fn_with_state(provider, authenticate))
}

async fn authenticate(State(provider): Shared, request: Request, next: Next) -> Result<Response, Error> {
    let encoded = request.headers().get(header::AUTHORIZATION).and_then(|it| it.to_str().ok()?.strip_prefix("Basic "));
    let login = encoded.and_then(|it| String::from_utf8(BASE64_STANDARD.decode(it).ok()?).ok()).unwrap_or_default();
    if provider.run(move |provider| provider.is_password(login.split_once(':').unwrap_or_default().1)).await? {
        return Ok(next.run(request).await);
    }
    let text = "Sign in with any name and the staff's password. \"threshold-provider password\" makes a new one.\n";
    Ok((StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic realm=\"Staff\"")], text).into_response())
}

async fn upload(State(provider): Shared, mut parts: Multipart) -> Result<Response, Error> {
    let file = async { parts.next_field().await.ok()??.bytes().await.ok() }.await;
    let unread = || Error::Refused(format!("Choose a CSV file of up to {} MiB.", MAX_FILE_BYTES >> 20));
    change(provider, move |provider| provider.load(&read_offers(&file.ok_or_else(unread)?)?)).await
}

async fn change(
    provider: Arc<Provider>,
    job: impl FnOnce(&Provider) -> Result<(), Error> + Send + 'static,
) -> Result<Response, Error> {
    let answer = move |provider: &Provider| match job(provider) {
        Ok(()) => Ok(Redirect::to("/staff").into_response()),
        Err(error) => Ok((StatusCode::UNPROCESSABLE_ENTITY, page(provider, &error.sentence())?).into_response()),
    };
    provider.run(answer).await
}

fn page(provider: &Provider, faults: &str) -> Result<Html<String>, Error> {
    let (waiting, others) = provider.holds()?.into_iter().partition(|hold| hold.status == HoldStatus::Referred);
    let mut offers = provider.offers()?;
    offers.sort_by_key(|entry| entry.offer.starts);
    let page = StaffPage { terms: &provider.terms, is_open: provider.is_open()?, waiting, others, offers, faults };
    page.render().map(Html).map_err(|error| Error::Internal(error.to_string()))
}

impl StaffPage<'_> {
    fn when(&self, moment: &Moment) -> String {
        moment.civil().strftime("%a %-d %b %Y, %H:%M").to_string()
    }

    fn describe(&self, offer: &Offer) -> String {
        let admission = offer.admits_until.map(|closes| closes.civil().strftime(", admission until %H:%M").to_string());
        let (starts, ends) = (self.when(&offer.starts), self.when(&offer.ends));
        format!("{}: {}, {starts} to {ends}{}", offer.id, offer.kind.label(), admission.unwrap_or_default())
    }

    fn reach(&self, offer: &Offer) -> String {
        fn listed(items: impl Iterator<Item = impl Display>) -> String {
            items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
        }
        let meets = listed(offer.meets.iter().map(|need| need.label()));
        format!("Serves {}. Meets: {}.", listed(offer.areas.iter()), if meets.is_empty() { "no needs" } else { &meets })
    }

    fn standing(&self, hold: &HoldEntry) -> &'static str {
        match hold.status {
            HoldStatus::Held => "Held, with no name yet",
            HoldStatus::Referred => "Waiting for your answer",
            HoldStatus::Accepted => "Accepted",
            HoldStatus::Refused | HoldStatus::Declined => "Declined",
            HoldStatus::Lapsed => "Lapsed",
            HoldStatus::Released => "Given back by the family",
        }
    }
}
