//! Times the search of three providers with 1,000 offers each: `cargo run --release -p threshold-care --example combinations`.

use std::{error::Error, time::Instant};

use threshold_care::{Area, Kind, Moment, Need, Offer, Offers, Query, Wanted, admit, fit};

const RUNS: usize = 21;

fn main() -> Result<(), Box<dyn Error>> {
    let from: Moment = "2027-01-07T05:30".parse()?;
    let areas: Vec<Area> = (1..=8).map(|number| format!("LS{number}").parse()).collect::<Result<_, _>>()?;
    let mut seed = 7_u64;
    let mut below = |bound: i64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33).cast_signed() % bound
    };
    let mut replies = Vec::new();
    for &kind in Kind::ALL {
        let mut offers = Vec::new();
        for number in 0..1000 {
            let (starts, is_bed) = (from.plus(below(360) - 120), kind == Kind::Bed);
            offers.push(Offer {
                id: format!("X-{number}").parse()?,
                kind,
                starts,
                ends: starts.plus(if is_bed { 2000 + below(4000) } else { 20 + below(180) }),
                admits_until: is_bed.then(|| starts.plus(below(120))),
                location: is_bed.then(|| areas[below(8) as usize]),
                areas: areas.iter().enumerate().filter(|(at, _)| *at == 0 || below(4) > 0).map(|(_, it)| *it).collect(),
                meets: Need::ALL.iter().copied().filter(|_| below(4) > 0).collect(),
                left: 1,
            });
        }
        replies.push(serde_json::to_vec(&Offers { open: true, offers, more: false })?);
    }
    let needs = vec![Need::Wheelchair, Need::Hoist];
    let query = Query { kinds: Kind::ALL.to_vec(), from, until: from.plus(3000), area: areas[5], needs };
    let wanted = Wanted { query, hoist_at_home: false };

    let (mut admitting, mut searching, mut working) = (Vec::new(), Vec::new(), 0);
    for _ in 0..RUNS {
        let began = Instant::now();
        let admitted = replies.iter().map(|reply| admit::<Offers>(reply)).collect::<Result<Vec<_>, _>>()?;
        admitting.push(began.elapsed());
        let began = Instant::now();
        working = fit(&wanted, admitted.iter().flat_map(|reply| &reply.offers), 5).working;
        searching.push(began.elapsed());
    }
    println!("{working} of 1000000000 combinations work");
    for (what, mut times) in [("firewall", admitting), ("search", searching)] {
        times.sort();
        println!("{what}: median {:.1?}, slowest {:.1?} of {RUNS} runs", times[RUNS / 2], times[RUNS - 1]);
    }
    Ok(())
}
