//! Data in a released format must open for ever. Never regenerate the dump: add another for the next format.

use crate::*;

/// Both belong to the dump alone.
const KEY: &str = "5603d453f57c16d383c2f6ccf8480c64f5a2c2a2b003a9b8c6af096972550788";
const TOKEN: &str = "thr_Z8FDV22FGMM6F9PG5J4PK7HMJMQEQ661466BAW99GNMNC89Q";

#[test]
fn format_1_opens_verifies_reads_and_takes_a_change() {
    let folder = TempDir::new().unwrap();
    let db = rusqlite::Connection::open(folder.path().join("threshold.db")).unwrap();
    db.execute_batch(include_str!("format-1.sql")).unwrap();
    let key: Vec<_> = (0..64).step_by(2).map(|at| u8::from_str_radix(&KEY[at..at + 2], 16).unwrap()).collect();
    std::fs::write(folder.path().join("secret.key"), key).unwrap();
    let service = open(&folder);
    service.set_clock("2027-01-04T07:05:00Z".parse().unwrap());
    let head = service.data().verify().unwrap();
    let ida = service.data().authenticate(TOKEN).unwrap().unwrap().actor;

    let snapshot = service.read(&ida).unwrap();
    let history = service.history(&ida, &snapshot, None, 99).unwrap();
    assert_eq!(history.len() as u64, head.sequence);
    let (home, today) = (&snapshot.household, "2027-01-04".parse().unwrap());
    let events: Vec<_> = home.commitments(home.setup().days(today, 7)).into_iter().map(|event| event.title).collect();
    assert_eq!(events, ["Meeting", "Swim"]);
    assert!(home.still_holds(home.proposals().next().unwrap().1) && !snapshot.raised().is_empty());
    assert_eq!((home.todos().len(), home.visits(snapshot.now).count(), service.errands().unwrap().len()), (1, 1, 1));
    assert_eq!(home.statuses(&ida, snapshot.now)[0].state.as_str(), "ok");
    assert_eq!(service.trail(&"gran".into(), today).unwrap().last().unwrap().kind, "ok");
    let letters = service.letters(today).unwrap();
    assert!(letters.iter().any(|sent| sent.letter.kind.as_str() == "all_clear" && sent.is_delivered()));
    // A stored address is refused for someone else unless its secret can be opened.
    let mut setup = home.setup().clone();
    setup.people["jon"].notify = setup.people["ida"].notify.clone();
    service.as_stored(setup).unwrap();
    let tasks: Vec<_> = snapshot.plan().unwrap().tasks.iter().map(|it| (&*it.id, it.status.as_str())).collect();
    assert_eq!(tasks, [("wash", "done"), ("cat", "skipped"), ("bag", "paused"), ("go", "waiting")]);

    let arguments = serde_json::json!({ "taskId": "bag", "note": "inhaler" });
    let first = Request::new("update_task", "first", &arguments, Freshness::Current(2), note("bag", "inhaler"));
    let retry = service.write(&ida, &first).unwrap();
    assert!(retry.replay);
    write(&service, &ida, Intent::Undo(retry.receipt.id)).unwrap();
    write(&service, &ida, tick("bag", "jon")).unwrap();
    assert_eq!(service.data().verify().unwrap().sequence, head.sequence + 2);
}
