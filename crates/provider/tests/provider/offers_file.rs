use proptest::{prelude::*, test_runner::RngSeed};
use threshold_provider::{MAX_FILE_BYTES, read_offers};

use crate::BEDS;

#[test]
fn a_file_as_people_save_it_gives_the_same_offers() {
    let expected = read_offers(BEDS.as_bytes()).unwrap();
    assert_eq!(expected[0].admits_until.unwrap().to_string(), "2027-01-07T06:40");
    for saved in [
        BEDS.replace(',', ";").replace('\n', "\r\n"),
        BEDS.replace(',', "\t"),
        format!("\u{feff}Beds, January\n\n{}\n,,,\n", BEDS.replace('\n', "\n\n")),
        BEDS.to_uppercase(),
        BEDS.replace("until date", "Until_Date").replace('\n', ",Notes\n"),
        BEDS.replace("2027-01-07", "7 Jan 2027").replace("2027-01-14", "14.01.2027").replace("2027-01-21", "1/21/2027"),
        BEDS.replace("06:40", "6.40").replace("16:00", "4:00 PM").replace("12:00", "12:00:00"),
        BEDS.replace("LS6 LS7 LS16", "\"LS6, LS7, LS16\""),
    ] {
        assert_eq!(read_offers(saved.as_bytes()).unwrap(), expected, "{saved}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    for (old, new, said) in [
        ("2027-01-07", "07/01/2027", "Line 2: date is \"07/01/2027\"; that could be two dates"),
        ("2027-01-07", "13/01/27", "whole year"),
        ("06:40", "6.4", "Line 2: admission closes is \"6.4\""),
        ("06:40", "", "Line 2: a bed needs the time that admission closes"),
        ("hoist", "hoists", "Line 2: meets is"),
        ("BED-2", "bed-1", "Line 3: BED-1 is on line 2 too"),
        ("medication,1", "medication,1.000", "Line 2: places is"),
        ("medication,1", "medication,1,000", "Line 2: it has more cells"),
        ("meets", "needs", "lacks these columns: meets"),
    ] {
        let fault = read_offers(BEDS.replacen(old, new, 1).as_bytes()).unwrap_err().to_string();
        assert!(fault.contains(said), "{fault}");
    }
    assert!(read_offers(&vec![b'\n'; MAX_FILE_BYTES + 1]).unwrap_err().to_string().contains("larger than 2 MiB"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_gives_sound_offers_or_a_message(at in 0..BEDS.len(), bytes: [u8; 2]) {
        let mut file = BEDS.as_bytes().to_vec();
        file.splice(at..=at, bytes);
        match read_offers(&file) {
            Ok(offers) => prop_assert!(offers.iter().all(|offer| offer.fault().is_none())),
            Err(fault) => prop_assert!(["Line ", "The "].iter().any(|start| fault.to_string().starts_with(start))),
        }
    }
}
