use threshold_store::{Base, Commit, Request, Store};

use crate::{by_hand, commit, three_receipts};

#[test]
fn a_commit_on_an_old_head_stores_nothing() {
    let (folder, store, head) = three_receipts();
    let newer = Store::open(folder.path()).unwrap().commit(&commit(Base::Head(&head), "r4")).unwrap();
    assert_eq!(store.commit(&commit(Base::Head(&head), "late")).unwrap(), None);
    assert_eq!(store.commit(&commit(Base::Nothing, "again")).unwrap(), None);
    assert_eq!(store.verify("elm").unwrap(), newer);
}

#[test]
fn a_commit_that_fails_at_its_last_step_leaves_nothing_behind() {
    let (_folder, store, head) = three_receipts();
    let request = Some(Request { key: "key", fingerprint: "print" });
    let head = store.commit(&Commit { request, ..commit(Base::Head(&head), "r4") }).unwrap().unwrap();
    assert!(store.commit(&Commit { request, ..commit(Base::Head(&head), "r5") }).is_err());
    assert_eq!(store.load("elm").unwrap(), Some((head, b"r4".to_vec())));
    assert_eq!(store.receipt("elm", "r5").unwrap(), None);
    assert_eq!(store.request("elm", "key").unwrap(), Some(("print".into(), "r4".into())));

    store.commit(&commit(Base::Wiped, "r1")).unwrap();
    assert_eq!((store.verify("elm").unwrap().unwrap().sequence, store.request("elm", "key").unwrap()), (1, None));
}

#[test]
fn verify_names_the_first_altered_receipt_for_each_column() {
    for edit in [
        "household = 'oak'",
        "sequence = sequence + 10",
        "sequence = -sequence",
        "sequence = 'x' || sequence",
        "id = id || 'x'",
        "header = 'x'",
        "header = 7",
        "hash = 'x'",
        "hash = x'ff'",
        "salt = x'00'",
        "salt = NULL",
        "body = 'x'",
        "body = NULL",
    ] {
        let (folder, store, _) = three_receipts();
        by_hand(&folder, &format!("UPDATE receipts SET {edit} WHERE sequence >= 2"));
        let broken = store.verify("elm").unwrap_err().to_string();
        assert!(broken.starts_with("receipt 2 "), "{edit}: {broken}");
    }
}

#[test]
fn an_altered_state_or_head_is_neither_verified_nor_loaded() {
    for edit in [
        "UPDATE households SET state = 'x'",
        "UPDATE households SET hash = 'x'",
        "UPDATE households SET sequence = 2",
        "DELETE FROM receipts WHERE sequence = 3",
    ] {
        let (folder, store, _) = three_receipts();
        by_hand(&folder, edit);
        assert!(store.verify("elm").is_err() && store.load("elm").is_err(), "{edit}");
    }
}
