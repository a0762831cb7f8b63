use std::time::{Duration, Instant};

use jiff::Timestamp;
use threshold_connectors::Failure;
use threshold_connectors::home::ring::Pace;
use threshold_service::Picture;

use super::DOOR;
use super::cloud::Cloud;
use crate::home::{JPEG, fails};
use crate::server::reply;

/// At a quick pace, but patient enough for a busy machine.
fn look(cloud: &Cloud) -> Result<Picture, Failure> {
    look_within(cloud, 10_000)
}

fn look_within(cloud: &Cloud, limit: u64) -> Result<Picture, Failure> {
    let [first_frame, lag, step, limit, ending] = [300, 10, 50, limit, 2000].map(Duration::from_millis);
    cloud.client().with_pace(Pace { first_frame, lag, step, limit, ending }).picture(DOOR)
}

#[test]
fn a_live_view_gives_a_fresh_picture_and_is_ended() {
    let cloud = Cloud::start();
    cloud.world().records_after = 400;
    cloud.world().is_expired = true;
    let before = Timestamp::now();
    let picture = look(&cloud).unwrap();
    assert_eq!((&picture.bytes[..], picture.media_type), (JPEG, "image/jpeg"));
    assert!((before..Timestamp::now()).contains(&picture.taken_at.unwrap()));
    assert!(!cloud.world().is_live);

    let downloads = cloud.media.seen();
    assert!(downloads.len() > 1, "the first frame is from before the recording");
    assert!(downloads.iter().all(|request| request.header("authorization").is_empty()));
}

#[test]
fn a_frame_that_is_not_ready_is_asked_for_again() {
    let cloud = Cloud::start();
    cloud.surprise("/frame", reply(425, "", ""));
    cloud.surprise("/download", reply(425, "", ""));
    cloud.surprise("/download", reply(502, "", ""));
    look(&cloud).unwrap();
    let downloads = cloud.media.seen();
    assert_eq!(downloads[0].query["at"], downloads[1].query["at"]);
}

#[test]
fn a_camera_that_never_records_is_given_up_on() {
    let cloud = Cloud::start();
    cloud.world().records_after = 60_000;
    fails(look_within(&cloud, 1000), "later", "no picture in time");
    assert!(!cloud.world().is_live);
}

#[test]
fn a_stalled_service_does_not_outlast_the_limit() {
    let cloud = Cloud::start();
    cloud.world().latency = Duration::from_secs(30);
    let start = Instant::now();
    fails(look_within(&cloud, 200), "later", "no picture in time");
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn an_encrypted_camera_is_named_as_such() {
    let cloud = Cloud::start();
    cloud.world().is_encrypted = true;
    fails(look(&cloud), "repair", "encrypted");
    assert!(cloud.media.seen().is_empty() && !cloud.world().is_live);

    cloud.surprise("/sessions", reply(403, "", ""));
    fails(look(&cloud), "repair", "encrypted");
}

#[test]
fn other_troubles_are_told_plainly() {
    for (path, answer, kind, words) in [
        ("/sessions", reply(503, "", ""), "later", "offline"),
        ("/sessions", reply(403, "", ""), "repair", "Ring plan"),
        ("/download", reply(429, "retry-after: 60\r\n", ""), "later", "too often"),
        ("/frame", reply(200, "content-type: image/jpeg\r\n", "<svg/>"), "later", "cannot be read"),
        ("/frame", reply(403, "", ""), "later", "did not hand over"),
    ] {
        let cloud = Cloud::start();
        cloud.surprise(path, answer);
        fails(look(&cloud), kind, words);
        assert!(!cloud.world().is_live);
    }
}

#[test]
fn side_requests_that_fail_do_not_cost_the_picture() {
    let cloud = Cloud::start();
    cloud.surprise("/configurations", reply(500, "", ""));
    cloud.surprise("/sessions/1", reply(404, "", ""));
    look(&cloud).unwrap();
}

#[test]
fn a_session_at_another_origin_gets_no_token() {
    let cloud = Cloud::start();
    cloud.world().link_origin = cloud.media.address.clone();
    look(&cloud).unwrap();
    assert!(cloud.media.seen_with("DELETE").is_empty());
}

#[test]
#[ignore = "takes 25 seconds"]
fn with_the_documented_timings_the_answer_takes_under_ten_seconds() {
    // Ready as soon as it is asked for, as slow as the report from the Playground, and never.
    for (ready_after, gives_picture) in [(0, true), (8_500, true), (60_000, false)] {
        let cloud = Cloud::start();
        cloud.world().records_after = 2_300;
        cloud.world().ready_after = ready_after;
        cloud.world().latency = Duration::from_millis(150);
        let start = Instant::now();
        let picture = cloud.client().picture(DOOR);
        let took = start.elapsed();
        println!("ready after {ready_after} ms: answered in {took:.2?}");
        assert_eq!(picture.is_ok(), gives_picture);
        assert!(took < Duration::from_secs(10) && !cloud.world().is_live);
    }
}
