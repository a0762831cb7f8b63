//! Chooses the way out. A route that fails a need is never a fallback.

use crate::{
    Household,
    names::{NeedId, PersonId, RouteId, listed, quoted, yes_or_no},
    setup::{Limited, Need, Route},
};

/// The route, `None` in a household that has no routes, or why there is no way out.
pub(crate) type WayOut<'a> = Result<Option<(&'a RouteId, &'a Route)>, String>;

impl Household {
    /// Why these people cannot take a route now, if they cannot.
    pub fn against_route(&self, route: &Route, leaving: &[PersonId]) -> Option<String> {
        let unmet = self.needs_of(leaving).filter(|(id, _)| !route.meets.contains(id)).map(|(_, need)| &need.label);
        let unmet = quoted(unmet, "or");
        if !unmet.is_empty() {
            return Some(format!("does not meet {unmet}"));
        }
        let facts = route.when.iter().filter(|(fact, wanted)| self.fact(fact) != **wanted).map(|(id, wanted)| {
            let label = self.setup.facts.get(id).map_or(&**id, |fact| &fact.label);
            let source = self.reports.get(id).map(|report| format!(", according to {}", report.source));
            format!("{label}: {}{}", yes_or_no(!wanted), source.unwrap_or_default())
        });
        let facts: Vec<_> = facts.collect();
        (!facts.is_empty()).then(|| format!("is closed ({})", facts.join("; ")))
    }

    pub(crate) fn way_out(&self, leaving: &[PersonId]) -> WayOut<'_> {
        let routes = &self.setup.routes;
        let usable =
            |route: &Route| self.holds(&route.when) && self.needs_of(leaving).all(|(id, _)| route.meets.contains(id));
        let quickest = routes.iter().filter(|(_, route)| usable(route)).min_by_key(|(_, route)| route.minutes);
        if quickest.is_some() || routes.is_empty() {
            return Ok(quickest);
        }
        let reasons = routes
            .values()
            .filter_map(|route| Some(format!("{} {}", route.label, self.against_route(route, leaving)?)));
        Err(format!(
            "There is no way out for {}: {}. Report a route open again, or put the trip off.",
            self.setup.names_of(leaving),
            listed(reasons, "and")
        ))
    }

    fn needs_of(&self, leaving: &[PersonId]) -> impl Iterator<Item = (&NeedId, &Need)> {
        self.needs_limiting(Limited::Routes)
            .filter(|(_, need)| need.person.as_ref().is_none_or(|it| leaving.contains(it)))
    }
}
