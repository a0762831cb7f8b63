//! Threshold's MCP endpoint, mounted in another program's web server.

use std::sync::Arc;

use axum::{Router, routing::get};
use serde_json::{Value, json};
use threshold_household::{Kind, Setup};
use threshold_mcp::{Site, endpoint};
use threshold_service::{Clock, Data, Pairing, Service};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let service = Arc::new(Service::new(Data::in_memory()?, Clock::Real)?);
    service.found(Setup::from_file(include_str!("../../../fixtures/households/cedar.toml"))?)?;
    let token = service.data().create_token(Pairing { member: "alex", kind: Kind::Assistant, label: "Example" })?;
    tokio::spawn(service.clone().keep_running());

    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let origin = format!("http://{}", listener.local_addr()?);
    let app = Router::new()
        .route("/", get(async || "The host's own page"))
        .route_service("/family/mcp", endpoint(service, Arc::new(Site::new(&origin)?)));
    tokio::spawn(axum::serve(listener, app).into_future());

    let call = move || -> Result<Value, ureq::Error> {
        let request = ureq::post(format!("{origin}/family/mcp")).config().proxy(None).build();
        (request.header("Authorization", format!("Bearer {token}")))
            .header("Accept", "application/json, text/event-stream")
            .send_json(
                json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "get_household" } }),
            )?
            .body_mut()
            .read_json()
    };
    let result = &tokio::task::spawn_blocking(call).await??["result"];
    println!("{}", result["content"][0]["text"]);
    assert_eq!(result["structuredContent"]["name"], "Cedar");
    Ok(())
}
