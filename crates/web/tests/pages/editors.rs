use crate::*;

const SAMPLES: [&str; 5] = [
    include_str!("../../../../fixtures/households/cedar.toml"),
    include_str!("../../../../fixtures/households/maple.toml"),
    include_str!("../../../../fixtures/households/oak.toml"),
    include_str!("../../../../fixtures/households/relay.toml"),
    include_str!("../../../../fixtures/households/walter.toml"),
];

#[tokio::test]
async fn each_setting_in_the_samples_has_a_control() {
    for sample in SAMPLES {
        let browser = Browser::open(Some(sample));
        let mut entries = Vec::new();
        for (section, value) in browser.setup().to_value().as_object().unwrap() {
            match value.as_object() {
                Some(table) => {
                    entries.extend(table.iter().map(|(id, entry)| (format!("{section}/{id}"), entry.clone())))
                }
                None => entries.push(("household".to_owned(), serde_json::json!({ section: value }))),
            }
        }
        while let Some((address, mut entry)) = entries.pop() {
            let settings = entry.as_object_mut().unwrap();
            for task in settings.remove("tasks").iter().flat_map(|tasks| tasks.as_array().unwrap()) {
                entries.push((
                    format!("{}.{}", address.replace("routines/", "tasks/"), task["id"].as_str().unwrap()),
                    task.clone(),
                ));
            }
            let page = browser.get(&format!("/settings/{address}")).await;
            for key in settings.keys().filter(|key| *key != "id") {
                assert!(
                    page.contains(&format!("name=\"{key}\"")) || page.contains(&format!("name=\"{key}.")),
                    "{address}: {key}"
                );
            }
        }
    }
}

#[tokio::test]
async fn rows_and_tables_are_read_back() {
    let browser = Browser::open(Some(SAMPLES[0]));
    let person = [
        ("name", "Gran"),
        ("role", "adult"),
        ("away.0.from", "7.30am"),
        ("away.0.to", "8"),
        ("away.0.days", "tue"),
        ("notify.0.kind", "sms"),
        ("notify.0.to", "+44 (0)7700 900123"),
    ];
    browser.send("/settings/people", &person).await;
    let task =
        [("title", "Hoist"), ("minutes", "4"), ("any_of", "gran"), ("minutes_for.gran", "9"), ("when.rain", "false")];
    browser.send("/settings/tasks/library", &task).await;
    let household = browser.setup().to_value();
    let gran = serde_json::json!({
        "name": "Gran",
        "role": "adult",
        "away": [{ "from": "07:30", "to": "08:00", "days": ["tue"] }],
        "notify": [{ "sms": "+447700900123" }],
    });
    assert_eq!(household["people"]["gran"], gran);
    let hoist = &household["routines"]["library"]["tasks"][7];
    assert_eq!((&hoist["minutes_for"]["gran"], &hoist["when"]["rain"]), (&9.into(), &false.into()));
}

#[tokio::test]
async fn removing_a_task_keeps_the_order_that_ran_through_it() {
    let browser = Browser::open(Some(SAMPLES[0]));
    browser.send("/settings/tasks/library.bag", &[("action", "remove")]).await;
    let setup = browser.setup();
    let after = &setup.routines["library"].task(&"together".into()).unwrap().after;
    assert_eq!(*after, ["keys", "cover", "books", "bottle"].map(Into::into));
}

#[tokio::test]
async fn removing_a_person_names_only_the_jobs_that_nobody_else_does() {
    let browser = Browser::open(Some(SAMPLES[3]));
    let (_, page) = browser.send("/settings/people/sam", &[("action", "remove")]).await;
    assert!(page.contains("still needed by &#34;Pack the lunches&#34;."), "{page}");
    browser.send("/settings/tasks/workday.lunches", &[("action", "remove")]).await;
    browser.send("/settings/people/sam", &[("action", "remove")]).await;
    let setup = browser.setup();
    let tasks: Vec<_> = setup.routines["workday"].tasks.iter().map(|task| (&*task.id, task.who.len())).collect();
    assert_eq!((setup.people.len(), tasks), (1, vec![("alex-ready", 1), ("breakfast", 1), ("leave", 1)]));
}
