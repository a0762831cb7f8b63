use tempfile::TempDir;
use threshold_store::{Error, Store};

use crate::{by_hand, three_receipts};

#[test]
fn data_from_a_newer_version_or_another_program_is_refused_untouched() {
    let (newer, store, _) = three_receipts();
    drop(store);
    by_hand(&newer, "PRAGMA user_version = 2");
    assert!(matches!(Store::open(newer.path()), Err(Error::TooNew(2))));
    let text = TempDir::new().unwrap();
    std::fs::write(text.path().join("threshold.db"), "a shopping list".repeat(99)).unwrap();
    for folder in [newer, text] {
        let bytes = || std::fs::read(folder.path().join("threshold.db")).unwrap();
        let before = bytes();
        assert!(Store::create(folder.path()).is_err());
        assert_eq!(bytes(), before);
    }
}

#[test]
fn opening_a_folder_with_no_data_creates_nothing() {
    let folder = TempDir::new().unwrap();
    assert!(matches!(Store::open(folder.path()), Err(Error::NoData(_))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn several_can_create_one_folder_at_once() {
    for _ in 0..20 {
        let folder = TempDir::new().unwrap();
        let create = |name| Store::create(folder.path()).unwrap().setting_or("first", name).unwrap();
        let firsts = std::thread::scope(|scope| {
            ["a", "b", "c", "d"].map(|name| scope.spawn(move || create(name))).map(|it| it.join().unwrap())
        });
        assert!(firsts.iter().all(|first| *first == firsts[0]));
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_data() {
    use std::os::unix::fs::PermissionsExt;
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("data");
    let _store = Store::create(&folder).unwrap();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).chain([folder]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}
