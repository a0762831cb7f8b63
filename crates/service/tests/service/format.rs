//! Data in a released format must open for ever. Never regenerate the dump: add another for the next format.

use std::collections::BTreeSet;

use crate::*;

#[test]
fn format_1_opens_verifies_reads_and_takes_a_change() {
    let folder = TempDir::new().unwrap();
    let db = rusqlite::Connection::open(folder.path().join("threshold.db")).unwrap();
    db.execute_batch(include_str!("format-1.sql")).unwrap();
    let service = open(&folder);
    let head = service.data().verify().unwrap();
    let ida = service.data().authenticate("thr_format_1").unwrap().unwrap().actor;

    let snapshot = service.read(&ida).unwrap();
    let history = service.history(&ida, &snapshot, None, 99).unwrap();
    assert_eq!(history.len() as u64, head.sequence);
    let events = history.iter().flat_map(|entry| &entry.receipt.change.events);
    let kinds: BTreeSet<_> = events.map(|event| format!("{event:?}").split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(kinds.len(), 16, "{kinds:?}");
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
