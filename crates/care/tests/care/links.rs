use serde_json::{Value, json};
use threshold_care::{Combination, Kind, Wanted};

use crate::{fitting_offers, offer, wanted};

/// The links that fail, with whom to go back to, once one field of one offer is changed.
fn gaps(wanted: &Wanted, part: Kind, field: &str, value: Value) -> Vec<(&'static str, Kind)> {
    let mut offers = fitting_offers();
    offers[part as usize][field] = value;
    let offers = offers.map(offer);
    let links = Combination::of(offers.iter().filter(|it| wanted.query.kinds.contains(&it.kind))).links(wanted);
    links.into_iter().filter(|link| !link.holds).map(|link| (link.rule.code(), link.part)).collect()
}

#[test]
fn each_link_fails_alone_and_names_one_part() {
    use Kind::{Bed, Cover, Transport};
    for (part, field, value, link) in [
        (Transport, "ends", json!("2027-01-07T06:41"), "arrival_before_admission"),
        (Transport, "ends", json!("2027-01-07T05:59"), "arrival_after_opening"),
        (Transport, "areas", json!(["LS6"]), "destination_served"),
        (Transport, "meets", json!(["wheelchair"]), "hoist_at_pickup"),
        (Bed, "meets", json!(["wheelchair"]), "hoist_at_arrival"),
        (Bed, "ends", json!("2027-01-09T16:59"), "stay_long_enough"),
        (Bed, "areas", json!(["LS60"]), "area_served"),
        (Cover, "ends", json!("2027-01-07T05:54"), "cover_until_collection"),
        (Cover, "starts", json!("2027-01-07T05:31"), "starts_in_time"),
        (Cover, "meets", json!([]), "need_met"),
    ] {
        assert_eq!(gaps(&wanted(), part, field, value), [(link, part)]);
    }
    assert_eq!(gaps(&wanted(), Transport, "starts", json!("2027-01-07T04:59")), [("cover_before_leaving", Cover)]);
    assert_eq!(
        gaps(&wanted(), Transport, "starts", json!("2027-01-06T05:55")),
        [("cover_before_leaving", Cover), ("dates_agree", Transport)]
    );
}

#[test]
fn a_handover_on_the_very_minute_holds() {
    assert_eq!(gaps(&wanted(), Kind::Transport, "ends", json!("2027-01-07T06:40")), []);
    assert_eq!(gaps(&wanted(), Kind::Cover, "ends", json!("2027-01-07T05:55")), []);
}

#[test]
fn the_house_can_have_its_own_hoist() {
    let wanted = Wanted { hoist_at_home: true, ..wanted() };
    assert_eq!(gaps(&wanted, Kind::Transport, "meets", json!(["wheelchair"])), []);
}

#[test]
fn with_no_cover_the_van_must_come_before_the_carer_leaves() {
    let mut wanted = wanted();
    wanted.query.kinds.remove(0);
    assert_eq!(gaps(&wanted, Kind::Bed, "left", json!(1)), [("starts_in_time", Kind::Transport)]);
}

#[test]
fn the_covers_hoist_counts_only_once_the_cover_has_come() {
    let [mut cover, mut van, bed] = fitting_offers().map(offer);
    std::mem::swap(&mut cover.meets, &mut van.meets);
    assert!(Combination::of([&cover, &van, &bed]).works(&wanted()));
    van.starts = cover.starts.plus(-1);
    assert!(!Combination::of([&cover, &van, &bed]).works(&wanted()));
}
