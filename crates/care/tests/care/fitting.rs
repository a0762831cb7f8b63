use proptest::{collection::vec, prelude::*, sample::subsequence, test_runner::RngSeed};
use threshold_care::{Combination, Kind, Need, Offer, Wanted, fit};

use crate::{fitting_offers, offer, wanted};

fn offers(kind: Kind) -> impl Strategy<Value = Vec<Offer>> {
    let usual = offer(fitting_offers()[kind as usize].clone());
    let varied =
        (-40_i64..40, prop::bool::weighted(0.8), prop::bool::weighted(0.9)).prop_map(move |(shift, hoist, near)| {
            let mut offer = usual.clone();
            (offer.starts, offer.ends) = (offer.starts.plus(shift), offer.ends.plus(shift));
            offer.admits_until = offer.admits_until.map(|closes| closes.plus(shift));
            offer.meets.retain(|need| hoist || *need != Need::Hoist);
            offer.areas = if near { offer.areas } else { vec!["YO1".parse().unwrap()] };
            offer
        });
    vec(varied, 1..6)
}

fn misses(combination: Combination<'_>, wanted: &Wanted) -> usize {
    combination.links(wanted).iter().filter(|link| !link.holds).count()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 500, failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_search_agrees_with_trying_every_combination(
        kinds in subsequence(Kind::ALL, 1..=3),
        all in (offers(Kind::Cover), offers(Kind::Transport), offers(Kind::Bed)),
    ) {
        let (mut wanted, all) = (wanted(), [all.0, all.1, all.2].concat());
        wanted.query.kinds = kinds.clone();
        let every = kinds.iter().fold(vec![Combination::default()], |so_far, kind| {
            let offers = all.iter().filter(|offer| offer.kind == *kind);
            offers.flat_map(|offer| so_far.iter().map(move |combination| combination.with(offer))).collect()
        });
        let mut expected: Vec<_> = every.iter().map(|it| misses(*it, &wanted)).collect();
        expected.sort_unstable();
        let working = expected.iter().filter(|misses| **misses == 0).count();
        expected.truncate(if working == 0 { 4 } else { working.min(4) });

        let found = fit(&wanted, &all, 4);
        prop_assert_eq!(found.working, working as u64);
        prop_assert_eq!(found.best.iter().map(|it| misses(*it, &wanted)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_nearest_miss_is_the_fewest_minutes_out() {
    let [cover, van, bed] = fitting_offers().map(offer);
    let (late, later) = (Offer { ends: van.ends.plus(20), ..van.clone() }, Offer { ends: van.ends.plus(45), ..van });
    let found = fit(&wanted(), [&cover, &later, &late, &bed], 1);
    assert_eq!((found.working, found.best[0].transport), (0, Some(&late)));
    assert_eq!(fit(&wanted(), [&cover, &bed], 1).missing, [Kind::Transport]);
}
