use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use threshold_care::{Lease, MAX_OFFERS, MAX_REPLY_BYTES, Offers, TOOLS, Trouble, admit, contract};

use crate::fitting_offers;

fn reply() -> Value {
    json!({ "open": true, "more": false, "offers": fitting_offers() })
}

fn admitted(reply: &Value) -> Result<Offers, Trouble> {
    admit(reply.to_string().as_bytes())
}

/// Gives how many fields it has seen.
fn walk(path: &str, schema: &Value) -> usize {
    match schema["type"].as_str() {
        Some("object") => {
            assert_eq!(schema["additionalProperties"], false, "{path} is open");
            schema["properties"].as_object().unwrap().iter().map(|(name, it)| walk(&format!("{path}.{name}"), it)).sum()
        }
        Some("array") => {
            assert!(schema["maxItems"].is_u64(), "{path} has no end");
            walk(path, &schema["items"])
        }
        Some("integer") if schema["minimum"].is_u64() && schema["maximum"].is_u64() => 1,
        Some("boolean") => 1,
        Some("string") if schema["enum"].is_array() => 1,
        Some("string") => {
            let pattern = schema["pattern"].as_str().unwrap_or_else(|| panic!("{path} is free text"));
            let inner = pattern.strip_prefix('^').and_then(|it| it.strip_suffix('$')).expect("anchored");
            // No wildcard, negation, escape, space or small letter: nothing that could spell a sentence.
            assert!(inner.chars().all(|c| matches!(c, 'A'..='Z' | '0'..='9') || "[]{},-:?".contains(c)), "{path}");
            assert!(schema["maxLength"].as_u64().is_some_and(|most| most <= 16), "{path} is long");
            1
        }
        _ => panic!("{path} can be anything: {schema}"),
    }
}

#[test]
fn no_field_that_a_provider_returns_can_hold_a_sentence() {
    let fields: Vec<_> =
        TOOLS.iter().map(|tool| (tool.name, walk(tool.name, &tool.output_schema.clone().into()))).collect();
    assert_eq!(fields, [("search", 11), ("hold", 13), ("release", 1), ("refer", 13)]);
}

#[test]
fn the_published_contract_is_the_one_in_force() {
    let published: Value = serde_json::from_str(include_str!("../../../../docs/care-contract.json")).unwrap();
    assert_eq!(published, contract(), "write it again with: threshold-provider contract > docs/care-contract.json");
}

#[test]
fn one_bad_field_rejects_the_whole_answer() {
    assert_eq!(admitted(&reply()).unwrap().offers.len(), 3);
    for (field, value) in [
        ("note", json!("Call us")),
        ("id", json!("BED-1\n")),
        ("id", json!("VAN-1")),
        ("meets", json!(["a garden"])),
        ("left", json!(-1)),
        ("left", json!("1")),
        ("ends", json!("2027-02-30T10:00")),
        ("ends", json!("2027-01-06T10:00")),
        ("admitsUntil", Value::Null),
    ] {
        let mut reply = reply();
        reply["offers"][2][field] = value;
        assert_eq!(admitted(&reply), Err(Trouble::Rejected), "{field}");
    }
    assert_eq!(admit::<Lease>(br#"{"status": "held"}"#), Err(Trouble::Rejected));
}

#[test]
fn an_answer_past_its_limits_is_rejected() {
    let with = |count: usize| {
        let mut offers = vec![fitting_offers()[0].clone(); count];
        offers.iter_mut().enumerate().for_each(|(at, offer)| offer["id"] = format!("S-{at}").into());
        admitted(&json!({ "open": true, "more": true, "offers": offers })).map(|found| found.offers.len())
    };
    assert_eq!((with(MAX_OFFERS), with(MAX_OFFERS + 1)), (Ok(MAX_OFFERS), Err(Trouble::Rejected)));
    let padded = reply().to_string() + &" ".repeat(MAX_REPLY_BYTES);
    assert_eq!(admit::<Offers>(padded.as_bytes()), Err(Trouble::Rejected));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn words_get_through_in_no_field(at in 0_usize..9, words in "[A-Za-z]{1,6} [A-Za-z]{1,6}", listed: bool) {
        let mut reply = reply();
        let field = reply["offers"][2].as_object_mut().unwrap().values_mut().nth(at).unwrap();
        *field = if listed { json!([words]) } else { json!(words) };
        prop_assert_eq!(admitted(&reply), Err(Trouble::Rejected));
    }
}
