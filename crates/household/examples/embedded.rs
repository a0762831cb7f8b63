//! A household inside a plain program: no server, no storage and no async runtime.

use threshold_household::{Actor, Command, Departure, Household, Kind, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let setup = Setup::from_file(include_str!("../../../fixtures/households/cedar.toml"))?;
    // The program owns the clock, and passes the time in.
    let now = "2027-01-04T08:12:00+01:00".parse()?;
    let (mut home, _) = Household::found(setup, now);
    let alex = Actor::new("alex", Kind::Person);

    let leave = Departure { at: "08:30".parse()?, tomorrow: None, destination: None, routine: None, task: None };
    let lift_is_out = Command::Report { key: "elevator".into(), value: false, source: "a sign".into(), note: None };
    for (command, outside_at) in [(Command::PlanDeparture(leave), "08:21"), (lift_is_out, "08:25")] {
        while let Some(timed_step) = home.decide_due(now) {
            home.apply(&timed_step);
        }
        let change = home.decide(&alex, &command, now)?;
        home.apply(&change);

        let plan = home.plan(now).ok_or("no routine is running")?;
        println!("{} {}", change.summary, plan.summary(home.setup()));
        assert_eq!(home.setup().time(plan.after(plan.total_minutes)), outside_at);
    }
    Ok(())
}
