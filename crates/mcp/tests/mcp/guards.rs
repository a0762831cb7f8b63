use crate::*;

#[tokio::test]
async fn host_origin_token_and_size_are_checked() {
    let client = Client::cedar().await;
    let list = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" }).to_string();
    for (headers, status) in [
        (&[("origin", "http://localhost:4318")][..], 200),
        (&[("host", "[::1]:4318")], 200),
        (&[("host", "home.example"), ("origin", "https://home.example")], 200),
        (&[("host", "other.example")], 403),
        (&[("host", "localhost.other.example")], 403),
        (&[("host", "other.example@localhost")], 403),
        (&[("host", "")], 403),
        (&[("origin", "https://other.example")], 403),
        (&[("origin", "http://home.example")], 403),
        (&[("origin", "http://127.0.0.1:8000")], 403),
        (&[("origin", "null")], 403),
        (&[("authorization", "")], 401),
        (&[("authorization", "Bearer thr_WRONG")], 401),
    ] {
        assert_eq!(client.post(headers, list.clone()).await.0, status, "{headers:?}");
    }
    assert_eq!(client.post(&[], list + &" ".repeat(threshold_mcp::MAX_REQUEST_BYTES)).await.0, 413);
    assert!(client.post(&[], "{".into()).await.0.is_client_error());
}

#[tokio::test]
async fn a_credential_is_shown_its_own_tools_and_refused_the_rest() {
    let client = Client::cedar().await;
    for (member, kind, count) in
        [("alex", Kind::Assistant, 18), ("jo", Kind::Person, 10), ("alex", Kind::Shared, 7), ("alex", Kind::Drafter, 6)]
    {
        let client = client.of(member, kind);
        assert_eq!(client.request("tools/list", json!({})).await["tools"].as_array().unwrap().len(), count);
        assert!(client.refusal("export_household", json!({})).await.ends_with("[not_allowed]"));
        assert!(client.refusal("apply_household", json!({ "file": "x" })).await.ends_with("[not_allowed]"));
    }
    assert_eq!(client.of("alex", Kind::Shared).answer("get_household", json!({})).await["receipts"], json!([]));
}
