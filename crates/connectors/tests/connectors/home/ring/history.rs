use jiff::Timestamp;
use threshold_connectors::home::ring::Kind::{self, Doorbell, Motion};

use super::DOOR;
use super::cloud::Cloud;
use crate::home::fails;
use crate::server::reply;

/// Newest first, each named after its time.
fn door_with(events: impl IntoIterator<Item = (&'static str, i64)>) -> Cloud {
    let cloud = Cloud::start();
    cloud.world().events = events.into_iter().map(|(kind, at)| (format!("event-{at}"), kind, at)).collect();
    cloud
}

fn activity_since(cloud: &Cloud, since: i64) -> Vec<(Kind, i64)> {
    let found = cloud.client().activity(DOOR, Timestamp::from_millisecond(since).unwrap()).unwrap();
    found.iter().map(|activity| (activity.kind, activity.at.as_millisecond())).collect()
}

#[test]
fn pages_are_read_until_an_empty_one_and_live_views_are_left_out() {
    let cloud = door_with([("ding", 9), ("motion", 8), ("on_demand", 7), ("new_kind", 6), ("motion.human", 5)]);
    assert_eq!(activity_since(&cloud, 0), [(Motion, 5), (Motion, 8), (Doorbell, 9)]);
    assert_eq!(cloud.api.seen().len(), 4);
    assert!(cloud.api.seen().iter().all(|request| request.query["event_types"] == "motion,ding"));
}

#[test]
fn an_event_that_slips_onto_the_next_page_counts_once() {
    let cloud = door_with([("ding", 9), ("motion", 8), ("motion", 8)]);
    assert_eq!(activity_since(&cloud, 0), [(Motion, 8), (Doorbell, 9)]);
}

#[test]
fn reading_stops_at_older_events_or_after_twenty_pages() {
    let cloud = door_with((1..=100).rev().map(|at| ("motion", at)));
    assert_eq!(activity_since(&cloud, 98), [(Motion, 98), (Motion, 99), (Motion, 100)]);
    assert_eq!(cloud.api.seen().len(), 2);
    assert_eq!(activity_since(&cloud, 0).len(), 40);
}

#[test]
fn a_link_to_another_origin_gives_only_its_cursor() {
    let cloud = door_with([("ding", 3), ("ding", 2), ("ding", 1)]);
    cloud.world().link_origin = cloud.media.address.clone();
    assert_eq!(activity_since(&cloud, 0).len(), 3);
    assert!(cloud.media.seen().is_empty());
}

#[test]
fn an_unreadable_page_is_not_a_quiet_door() {
    let cloud = Cloud::start();
    for (status, body) in [(500, ""), (200, "<html>"), (200, "{}")] {
        cloud.surprise("/events", reply(status, "", body));
        fails(cloud.client().activity(DOOR, Timestamp::UNIX_EPOCH), "later", "Ring");
    }
}

#[test]
fn a_malformed_device_is_never_sent() {
    let cloud = Cloud::start();
    for id in ["", "..", "a/../../users/me", "a?b", "a%2Fb", "s3cret token"] {
        fails(cloud.client().activity(id, Timestamp::UNIX_EPOCH), "repair", "not the ID");
        fails(cloud.client().picture(id), "repair", "not the ID");
    }
    assert!(cloud.api.seen().is_empty());
}
