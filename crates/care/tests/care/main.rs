//! Offers, their links and the firewall, as another program would use them.

mod firewall;
mod fitting;
mod links;

use serde_json::{Value, json};
use threshold_care::{Offer, Wanted};

fn wanted() -> Wanted {
    let query = json!({ "kinds": ["cover", "transport", "bed"], "from": "2027-01-07T05:30", "until": "2027-01-09T17:00",
        "area": "LS6", "needs": ["wheelchair", "hoist"] });
    Wanted { query: serde_json::from_value(query).unwrap(), hoist_at_home: false }
}

/// Cover, a van and a bed that fit together.
fn fitting_offers() -> [Value; 3] {
    [
        json!({ "id": "SIT-1", "kind": "cover", "starts": "2027-01-07T05:00", "ends": "2027-01-07T06:45",
            "areas": ["LS6"], "meets": ["wheelchair"], "left": 1 }),
        json!({ "id": "VAN-1", "kind": "transport", "starts": "2027-01-07T05:55", "ends": "2027-01-07T06:25",
            "areas": ["LS6", "LS16"], "meets": ["wheelchair", "hoist"], "left": 1 }),
        json!({ "id": "BED-1", "kind": "bed", "starts": "2027-01-07T06:00", "ends": "2027-01-10T12:00",
            "admitsUntil": "2027-01-07T06:40", "location": "LS16", "areas": ["LS6"], "meets": ["wheelchair", "hoist"],
            "left": 1 }),
    ]
}

fn offer(value: Value) -> Offer {
    serde_json::from_value(value).unwrap()
}
