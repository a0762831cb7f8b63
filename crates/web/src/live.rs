//! Tells open pages when what they show has changed.

use std::{convert::Infallible, time::Duration};

use axum::response::{IntoResponse, Sse, sse::Event};
use futures_util::stream;
use threshold_household::Right;

use crate::visit::{Answered, Visit};

/// A page that hears nothing for twice this long says that its connection is lost.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// Sends the household's version at once, on each change, and as a heartbeat.
pub async fn events(visit: Visit) -> Answered {
    visit.clone().answer(|visit| visit.read(Right::Member).map(|_| ().into_response())).await?;
    let mut changes = visit.service().watch();
    changes.mark_changed();
    let versions = stream::unfold((visit, changes), async |(visit, mut changes)| {
        _ = tokio::time::timeout(HEARTBEAT, changes.changed()).await;
        let (token, service) = (visit.token.clone(), visit.app.service.clone());
        // Checked each time, so that revoking a device ends its stream.
        let version = service.run(move |service| match service.data().authenticate(&token)? {
            Some(caller) => Ok(Some(service.version(&*service.read_as_member(&caller.actor)?))),
            None => Ok(None),
        });
        let event = Event::default().data(version.await.ok()??);
        Some((Ok::<_, Infallible>(event), (visit, changes)))
    });
    // Asks a proxy not to hold events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(versions)).into_response())
}
