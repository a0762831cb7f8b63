use std::{sync::Arc, time::Duration};

use crate::*;

#[test]
fn overdue_timers_run_once_however_many_servers_look() {
    let (folder, one) = birch();
    let other = open(&folder);
    std::thread::scope(|scope| {
        for service in [&one, &other, &one, &other] {
            service.set_clock("2027-01-06T12:05:00Z".parse().unwrap());
            scope.spawn(|| service.catch_up().unwrap());
        }
    });
    assert_eq!(one.data().verify().unwrap().sequence, 4, "Monday closes and Wednesday starts");
}

#[test]
fn the_data_alone_never_runs_a_timer() {
    let folder = TempDir::new().unwrap();
    let service = open(&folder);
    service.set_clock("2001-01-01T12:00:00Z".parse().unwrap());
    service.found(Setup::from_file(RELAY).unwrap()).unwrap();
    let data = Data::open(folder.path()).unwrap();
    data.create_sign_in(None).unwrap();
    assert_eq!((data.household().unwrap().revision(), data.verify().unwrap().sequence), (2, 2));
}

#[test]
fn data_from_the_real_clock_refuses_a_held_one() {
    let folder = TempDir::new().unwrap();
    let data = || Data::create(folder.path()).unwrap();
    Service::new(data(), Clock::Real).unwrap().found(Setup::from_file(RELAY).unwrap()).unwrap();
    assert!(matches!(Service::new(data(), Clock::Held(jiff::Timestamp::UNIX_EPOCH)), Err(Error::RealClockData)));
}

#[tokio::test]
async fn a_routine_starts_with_nobody_looking() {
    let (_folder, service) = birch();
    let service = Arc::new(service);
    let mut changed = service.watch();
    wait(&service, 24 * 60);
    tokio::spawn(service.clone().keep_running());
    while service.data().household().unwrap().revision() < 4 {
        tokio::time::timeout(Duration::from_secs(30), changed.changed()).await.unwrap().unwrap();
    }
}
