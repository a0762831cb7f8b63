//! Linking, tokens and the rate limit.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use threshold_connectors::Failure;
use threshold_connectors::home::ring::{Client, Device, Keeper, Tokens, exchange_code};

use super::cloud::{Cloud, tokens};
use super::{DOOR, Drawer};
use crate::home::fails;
use crate::server::reply;

fn expired() -> Cloud {
    let cloud = Cloud::start();
    cloud.world().is_expired = true;
    cloud
}

#[test]
fn an_account_is_linked_and_lists_its_devices() {
    let cloud = Cloud::start();
    let (tokens, account) = exchange_code(&cloud.app, "s3cret-code").unwrap();
    assert_eq!(account, "ava1.ring.account.WALTER");
    assert!(!format!("{tokens:?}").contains("s3cret"));
    cloud.drawer.save(&tokens).unwrap();
    fails(exchange_code(&cloud.app, "s3cret-code"), "repair", "Start again");
    fails(cloud.client().finish_link("Walter's home", "stale"), "repair", "Start again");

    assert_eq!(cloud.client().finish_link("Walter's home", "good"), Ok(()));
    assert_eq!(cloud.world().link_status, "completed");
    let device = |id: &str, name: &str, online| Device { id: id.into(), name: name.into(), online };
    assert_eq!(cloud.client().devices(), Ok(vec![device(DOOR, "Front door", true), device("shed", "Shed", false)]));
}

#[test]
fn callers_at_the_same_moment_share_one_renewal() {
    let cloud = expired();
    cloud.world().latency = Duration::from_millis(50);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| cloud.client().devices().unwrap());
        }
    });
    assert_eq!(cloud.oauth.seen().len(), 1);
    assert_eq!(cloud.drawer.load(), Ok(tokens(1)));
}

#[test]
fn new_tokens_are_not_used_until_saved_and_outlast_a_failed_save() {
    let cloud = expired();
    cloud.drawer.is_full.store(true, Ordering::SeqCst);
    fails(cloud.client().devices(), "later", "disk is full");
    assert_eq!(cloud.api.seen().len(), 1);

    cloud.drawer.is_full.store(false, Ordering::SeqCst);
    cloud.client().devices().unwrap();
    assert_eq!((cloud.oauth.seen().len(), cloud.drawer.load()), (1, Ok(tokens(1))));
}

#[test]
fn losing_a_renewal_to_another_process_keeps_the_link() {
    /// The other process saves its pair while this one is being refused.
    struct Raced<'a>(&'a Cloud);

    impl Keeper for Raced<'_> {
        fn load(&self) -> Result<Tokens, Failure> {
            Ok(tokens(u32::from(!self.0.oauth.seen().is_empty())))
        }

        fn save(&self, _: &Tokens) -> Result<(), Failure> {
            panic!("the other process may have saved a newer pair by now")
        }
    }

    let cloud = Cloud::start();
    cloud.world().generation = 1;
    Client::new(&cloud.app, &Raced(&cloud)).devices().unwrap();
}

#[test]
fn trouble_at_the_token_service_keeps_the_link() {
    let cloud = expired();
    cloud.surprise("/token", reply(503, "", ""));
    fails(cloud.client().devices(), "later", "503");
    cloud.client().devices().unwrap();
}

#[test]
fn each_kind_of_lapse_names_its_repair() {
    let mut cloud = Cloud::start();
    cloud.world().generation = 7;
    fails(cloud.client().devices(), "repair", "Link the Ring account again");

    let playground = Drawer::holding(Tokens { refresh: None, ..tokens(0) });
    fails(Client::new(&cloud.app, &playground).devices(), "repair", "Playground");

    cloud.app.client_secret = "s3cret-old".into();
    fails(cloud.client().devices(), "repair", "client ID and secret");

    cloud.app.hardware_id.clear();
    fails(cloud.client().devices(), "repair", "turned this server away");
}

#[test]
fn a_token_is_renewed_once_for_each_request() {
    let cloud = Cloud::start();
    (0..3).for_each(|_| cloud.surprise("/devices", reply(401, "", "")));
    fails(cloud.client().devices(), "repair", "Link the Ring account again");
    assert_eq!(cloud.oauth.seen().len(), 1);
}

#[test]
fn a_short_wait_is_honoured() {
    let cloud = Cloud::start();
    cloud.surprise("/devices", reply(429, "retry-after: 1\r\n", ""));
    let start = Instant::now();
    cloud.client().devices().unwrap();
    assert!(start.elapsed() >= Duration::from_secs(1));
}

#[test]
fn long_or_endless_waits_are_left_to_the_caller() {
    for (wait, requests) in [("60", 1), ("18446744073709551615", 1), ("Fri, 01 Jan 2100 00:00:00 GMT", 1), ("0", 4)] {
        let cloud = Cloud::start();
        (0..9).for_each(|_| cloud.surprise("/devices", reply(429, &format!("retry-after: {wait}\r\n"), "")));
        fails(cloud.client().devices(), "later", "too often");
        assert_eq!(cloud.api.seen().len(), requests, "{wait}");
    }
}
