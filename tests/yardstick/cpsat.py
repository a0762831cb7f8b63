"""Solve an instance with OR-Tools CP-SAT. `solve_seconds` covers the solver call alone."""

import argparse
import json
import math
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]

import greedy
from model import FOREVER, Instance, Option, Placement, Schedule, Status, load

# At household size, presolve and the LP can cost more than the search they save.
PRESETS = {
    "default": "",
    "lean": "linearization_level:0 cp_model_presolve:false "
    "cp_model_probing_level:0 symmetry_level:0",
}
STATUS: dict[cp_model.CpSolverStatus, Status] = {
    cp_model.OPTIMAL: "optimal",
    cp_model.FEASIBLE: "feasible",
    cp_model.INFEASIBLE: "infeasible",
    cp_model.UNKNOWN: "unknown",
}


def warm_start(instance: Instance) -> tuple[int, list[Placement]]:
    """The better greedy schedule and its makespan; failing that, a horizon that is always safe."""
    opens = [a for windows in instance.available.values() for a, _ in windows]
    last_event = max(opens + [task.release for task in instance.tasks], default=0)
    serial = sum(max((o.minutes for o in task.options), default=0) for task in instance.tasks)
    best: tuple[int, list[Placement]] = (last_event + serial, [])
    for any_owner in (False, True):
        found = greedy.solve(instance, any_owner)
        if found["makespan"] is not None and found["makespan"] <= best[0]:
            best = (found["makespan"], found["tasks"])
    return best


class Formulation:
    """One interval per task, one optional interval per option, all sharing the task's start."""

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.horizon, hint = warm_start(instance)
        self.model = model = cp_model.CpModel()
        self.makespan = model.new_int_var(0, self.horizon, "makespan")
        self.start: dict[str, cp_model.IntVar] = {}
        self.whole: dict[str, cp_model.IntervalVar] = {}
        self.chosen: dict[str, list[cp_model.IntVar]] = {}
        self.optional: dict[str, list[cp_model.IntervalVar]] = {}
        self.head: dict[str, int] = {}  # no start can be earlier
        self.tail = {task.id: 0 for task in instance.tasks}  # minutes that must follow the end
        self.add_tasks()
        for person in instance.available:
            self.add_people({person})
        for pool in self.pools():
            self.add_people(pool)
        for resource in instance.capacity:
            self.add_resource(resource)
        for placement in hint:
            model.add_hint(self.start[placement["id"]], placement["start"])
            for index, on in enumerate(self.chosen[placement["id"]]):
                model.add_hint(on, index == placement["option"])
        model.minimize(self.makespan)

    def add_tasks(self) -> None:
        model, tasks = self.model, self.instance.tasks
        least = {task.id: min((o.minutes for o in task.options), default=0) for task in tasks}
        for task in reversed(tasks):
            for before in task.after:
                self.tail[before] = max(self.tail[before], least[task.id] + self.tail[task.id])
        for task in tasks:
            ranges = [self.instance.starts(task, option) for option in task.options]
            opens = min((windows[0][0] for windows in ranges if windows), default=0)
            self.head[task.id] = max([opens] + [self.head[b] + least[b] for b in task.after])
            start = self.start[task.id] = model.new_int_var(0, self.horizon, task.id)
            chosen = self.chosen[task.id] = [model.new_bool_var("") for _ in task.options]
            model.add_exactly_one(chosen)
            self.optional[task.id] = []
            for option, windows, on in zip(task.options, ranges, chosen, strict=True):
                if windows != [(0, FOREVER - option.minutes)]:
                    allowed = cp_model.Domain.from_intervals([list(w) for w in windows])
                    model.add_linear_expression_in_domain(start, allowed).only_enforce_if(on)
                self.optional[task.id].append(
                    model.new_optional_fixed_size_interval_var(start, option.minutes, on, "")
                )
            lengths = [option.minutes for option in task.options]
            if len(set(lengths)) <= 1:
                whole = model.new_fixed_size_interval_var(start, least[task.id], "")
            else:
                size = model.new_int_var_from_domain(cp_model.Domain.from_values(lengths), "")
                model.add(size == cp_model.LinearExpr.weighted_sum(chosen, lengths))
                for minutes, on in zip(lengths, chosen, strict=True):
                    model.add(size == minutes).only_enforce_if(on)
                whole = model.new_interval_var(
                    start, size, model.new_int_var(0, self.horizon, ""), ""
                )
            self.whole[task.id] = whole
            for before in task.after:
                model.add(start >= self.whole[before].end_expr())
            model.add(self.makespan >= whole.end_expr())

    def pools(self) -> list[set[str]]:
        """Groups of people who stand in for one another; limiting them jointly is redundant."""
        groups: set[frozenset[str]] = set()
        for task in self.instance.tasks:
            teams = [set(option.people) for option in task.options]
            if len(teams) > 1 and all(team - set.intersection(*teams) for team in teams):
                groups.add(frozenset(set.union(*teams) - set.intersection(*teams)))
        if len(groups) > 8:
            groups = {frozenset().union(*groups)}
        return [set(group) for group in sorted(groups, key=sorted)]

    def add_people(self, people: set[str]) -> None:
        away = []
        for person in sorted(people):
            windows = sorted(self.instance.available[person])
            away += [(0, a) for a, _ in windows[:1]] + [
                (b, c) for (_, b), (c, _) in pairwise(windows)
            ]
        self.add_limit(
            lambda o: len(people.intersection(o.people)), len(people), away, len(people) > 1
        )

    def add_resource(self, resource: str) -> None:
        self.add_limit(
            lambda o: o.uses.get(resource, 0), self.instance.capacity[resource], [], False
        )

    def add_limit(
        self,
        need: Callable[[Option], int],
        limit: int,
        away: list[tuple[int, int]],
        redundant: bool,
    ) -> None:
        """At most `limit` in use at once, plus the total-load bound that this implies."""
        model = self.model
        spans = [(model.new_fixed_size_interval_var(a, b - a, ""), 1) for a, b in away if a < b]
        load: list[cp_model.LinearExprT] = []
        users = []
        for task in self.instance.tasks:
            needs = [need(option) if option.minutes else 0 for option in task.options]
            if not any(needs):
                continue
            users.append(task.id)
            work = [n * option.minutes for n, option in zip(needs, task.options, strict=True)]
            extra = [w - min(work) for w in work]
            load.append(min(work) + cp_model.LinearExpr.weighted_sum(self.chosen[task.id], extra))
            if min(needs) and (redundant or min(needs) == max(needs)):
                spans.append((self.whole[task.id], min(needs)))
            elif not redundant:
                spans += [(i, n) for i, n in zip(self.optional[task.id], needs, strict=True) if n]
        if not users:
            return
        intervals, needs = [i for i, _ in spans], [n for _, n in spans]
        if limit == 1 and set(needs) == {1}:
            model.add_no_overlap(intervals)
        else:
            model.add_cumulative(intervals, needs, limit)
        first, rest = min(self.head[t] for t in users), min(self.tail[t] for t in users)
        for a, b in away:
            if b > max(a, first):  # time away counts as load once the schedule reaches past it
                counted = model.new_bool_var("")
                model.add(self.makespan - rest < b).only_enforce_if(~counted)
                model.add(self.makespan - rest >= b).only_enforce_if(counted)
                load.append((b - max(a, first)) * counted)
        model.add(sum(load) <= limit * (self.makespan - first - rest))


def solve(
    instance: Instance, workers: int = 1, seconds: float = 10, preset: str = "lean"
) -> Schedule:
    began = time.perf_counter()
    formulation = Formulation(instance)
    solver = cp_model.CpSolver()
    solver.parameters.merge_text_format(PRESETS[preset])
    solver.parameters.num_workers = workers
    solver.parameters.max_time_in_seconds = seconds
    built, cpu = time.perf_counter(), time.process_time()
    status = STATUS[solver.solve(formulation.model)]
    schedule: Schedule = {
        "status": status,
        "makespan": None,
        "lower_bound": None
        if status == "infeasible"
        else math.ceil(solver.best_objective_bound - 1e-6),
        "tasks": [],
        "solve_seconds": time.perf_counter() - built,
        "cpu_seconds": time.process_time() - cpu,
        "build_seconds": built - began,
    }
    if status in ("optimal", "feasible"):
        ends = [0]
        for task in instance.tasks:
            option = [solver.value(on) for on in formulation.chosen[task.id]].index(1)
            start = solver.value(formulation.start[task.id])
            schedule["tasks"].append({"id": task.id, "option": option, "start": start})
            ends.append(start + task.options[option].minutes)
        schedule["makespan"] = max(ends)
    return schedule


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--preset", choices=PRESETS, default="lean")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("instance", type=Path)
    add_arguments(parser)
    args = parser.parse_args()
    print(json.dumps(solve(load(args.instance), args.workers, args.seconds, args.preset)))


if __name__ == "__main__":
    main()
