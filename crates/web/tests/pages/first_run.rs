use crate::*;

#[tokio::test]
async fn every_shape_of_family_gets_a_morning_and_a_bedtime_that_are_on_time() {
    for (adults, children, rider) in [(1, 1, 0), (1, 1, 1), (1, 4, 2), (2, 1, 0), (2, 3, 4), (3, 5, 1)] {
        let browser = Browser::open(None);
        let mut form = vec![("household".to_owned(), "Rowan".to_owned()), ("zone".to_owned(), "UTC".to_owned())];
        for row in 0..adults + children {
            // Two people may share a name.
            form.push((format!("name.{row}"), ["Zoë", "Zoë", "O'Neil <b>", "李"][row % 4].to_owned()));
            form.push((format!("role.{row}"), if row < adults { "adult" } else { "child" }.to_owned()));
        }
        form.push(("time.bedtime".to_owned(), "7:30".to_owned()));
        form.push(("wheelchair".to_owned(), rider.to_string()));
        form.extend(["school", "workday", "appointment", "bedtime"].map(|id| ("starter".to_owned(), id.to_owned())));
        let (status, page) = browser.send("/welcome", &form).await;
        assert_eq!(status, StatusCode::OK, "{adults} and {children}: {page}");

        let setup = browser.setup();
        assert_eq!(setup.routines["school"].starts, setup.routines["workday"].starts);
        assert_eq!(setup.routines["bedtime"].tasks.last().unwrap().by, "19:30".parse().ok());
        for routine in ["school", "bedtime"] {
            let (_, starts) =
                setup.routines[routine].starts_from("2027-01-04".parse().unwrap(), &setup).next().unwrap();
            browser.service.set_clock(starts);
            let snapshot = browser.service.catch_up().unwrap();
            let plan = snapshot.plan().unwrap();
            let spare = plan.tasks.iter().filter_map(|task| task.slack_minutes).min().unwrap();
            assert!((0..15).contains(&spare), "{routine} for {adults} and {children} has {spare} to spare");
            for departure in &plan.departures {
                let rides =
                    setup.task(&departure.key).unwrap().leaves.contains(setup.people.get_index(rider).unwrap().0);
                assert_eq!(departure.route.as_deref(), Some(if rides { "lift" } else { "stairs" }));
            }
            assert!(!browser.get("/today").await.contains("<b>"));
        }
        assert_eq!(browser.send("/welcome", &form).await.0, StatusCode::CONFLICT);
    }
}
