//! Searches every combination of offers.
//!
//! Cover and a bed are linked only through the van. So each van's best cover and best bed are found apart, and a
//! billion combinations take two million comparisons.

use crate::{
    Combination, Kind, Link, Offer, Rule, Wanted,
    links::{from_house, own, to_bed},
};

/// One failing link outweighs any number of minutes.
const MISS: u64 = 1 << 40;
/// A need or an area cannot be mended by moving a time, so it counts as a whole day out.
const UNMET_MINUTES: u64 = 24 * 60;
/// A handover with less than this to spare works, but ranks lower.
const COMFORT_MINUTES: i64 = 15;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fit<'a> {
    /// How many combinations work.
    pub working: u64,
    /// The best that work or, when none does, the nearest misses: fewest failing links, then fewest minutes out.
    pub best: Vec<Combination<'a>>,
    /// The kinds that are wanted and not offered at all. With any, there is no combination.
    pub missing: Vec<Kind>,
}

/// An offer, or none where its kind is not wanted, with the cost of its own links.
type Choice<'a> = (u64, Option<&'a Offer>);

/// Gives up to `most` combinations, the same ones for the same input.
pub fn fit<'a>(wanted: &Wanted, offers: impl IntoIterator<Item = &'a Offer>, most: usize) -> Fit<'a> {
    let offers: Vec<_> = offers.into_iter().collect();
    let choices = |kind| -> Vec<Choice<'a>> {
        if !wanted.query.kinds.contains(&kind) {
            return vec![(0, None)];
        }
        let costed = |offer: &'a Offer| {
            let mut sum = 0;
            own(wanted, offer, &mut |link| sum += cost(link));
            (sum, Some(offer))
        };
        offers.iter().copied().filter(|offer| offer.kind == kind).map(costed).collect()
    };
    let (covers, vans, beds) = (choices(Kind::Cover), choices(Kind::Transport), choices(Kind::Bed));
    let kinds = [(Kind::Cover, &covers), (Kind::Transport, &vans), (Kind::Bed, &beds)];
    let missing: Vec<_> = kinds.into_iter().filter(|(_, found)| found.is_empty()).map(|(kind, _)| kind).collect();
    if !missing.is_empty() {
        return Fit { missing, ..Fit::default() };
    }

    // With no van, the bed takes its place as the part that the rest hang on.
    let has_van = wanted.query.kinds.contains(&Kind::Transport);
    let (pivots, beds) = if has_van { (vans, beds) } else { (beds, vans) };
    let with_cover = |pivot: Option<&Offer>, &(mut sum, cover): &Choice<'a>| {
        let (van, bed) = if has_van { (pivot, None) } else { (None, pivot) };
        from_house(wanted, cover, van, bed, &mut |link| sum += cost(link));
        (sum, cover)
    };
    let with_bed = |pivot: Option<&Offer>, &(mut sum, bed): &Choice<'a>| {
        to_bed(pivot, bed, &mut |link| sum += cost(link));
        (sum, bed)
    };

    let mut working = 0;
    let ranked = pivots.iter().map(|&(own, pivot)| {
        let (best_cover, good_covers) = tally(covers.iter().map(|cover| with_cover(pivot, cover).0));
        let (best_bed, good_beds) = tally(beds.iter().map(|bed| with_bed(pivot, bed).0));
        working += u64::from(own < MISS) * good_covers * good_beds;
        (own + best_cover + best_bed, (own, pivot))
    });
    let mut found = Vec::new();
    for (_, (own, pivot)) in cheapest(ranked, most) {
        let beds = cheapest(beds.iter().map(|bed| with_bed(pivot, bed)), most);
        for (cover_cost, cover) in cheapest(covers.iter().map(|cover| with_cover(pivot, cover)), most) {
            found.extend(beds.iter().map(|&(bed_cost, bed)| {
                (own + cover_cost + bed_cost, Combination::of([cover, pivot, bed].into_iter().flatten()))
            }));
        }
    }
    let best = cheapest(found.into_iter().filter(|(cost, _)| working == 0 || *cost < MISS), most);
    Fit { working, best: best.into_iter().map(|(_, combination)| combination).collect(), missing }
}

#[inline]
fn cost(link: Link) -> u64 {
    let is_handover = matches!(link.rule, Rule::ArrivalBeforeAdmission | Rule::CoverUntilCollection);
    match link.slack() {
        slack if !link.holds => MISS + 64 * slack.map_or(UNMET_MINUTES, i64::unsigned_abs),
        Some(slack) if is_handover => (COMFORT_MINUTES - slack).max(0).unsigned_abs(),
        _ => 0,
    }
}

/// The least cost, and how many have no failing link.
fn tally(costs: impl Iterator<Item = u64>) -> (u64, u64) {
    costs.fold((u64::MAX, 0), |(least, good), cost| (least.min(cost), good + u64::from(cost < MISS)))
}

fn cheapest<T>(items: impl Iterator<Item = (u64, T)>, most: usize) -> Vec<(u64, T)> {
    let mut items: Vec<_> = items.collect();
    items.sort_by_key(|(cost, _)| *cost);
    items.truncate(most);
    items
}
