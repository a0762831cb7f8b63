//! One real care provider, in memory.

use serde_json::Value;
use threshold_care::{Transport, Trouble};
use threshold_household::respite::Source;
use threshold_provider::{Provider, Terms, read_offers};
use threshold_service::Providers;

pub const LISTED: &str = r#"
[providers.northgate]
label = "Northgate"
address = "https://northgate.example"
"#;

pub struct Northgate(Provider);

impl Default for Northgate {
    fn default() -> Self {
        let provider = Provider::in_memory(Terms::new("Northgate", jiff::tz::TimeZone::UTC)).unwrap();
        let provider = provider.with_clock(|| "2027-01-04T07:12:00Z".parse().unwrap());
        provider.load(&read_offers(include_bytes!("../../../../fixtures/providers/northgate.csv")).unwrap()).unwrap();
        Self(provider)
    }
}

impl Providers for Northgate {
    fn call(&self, _: &Source, tool: &'static str, input: &Value) -> (Transport, Result<Vec<u8>, Trouble>) {
        (Transport::Rehearsal, Ok(self.0.call(tool, input.clone()).unwrap().to_string().into_bytes()))
    }
}
