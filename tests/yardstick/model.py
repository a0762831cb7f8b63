"""The instance and schedule formats. docs/scheduler.md gives their meaning."""

import heapq
import json
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, TypedDict

FOREVER = 1_000_000

Json = dict[str, Any]
Window = tuple[int, int]
Status = Literal["optimal", "feasible", "infeasible", "unknown"]


@dataclass(frozen=True)
class Option:
    people: list[str]
    minutes: int
    uses: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Task:
    id: str
    after: list[str]
    release: int
    deadline: int | None
    options: list[Option]


@dataclass(frozen=True)
class Instance:
    available: dict[str, list[Window]]
    capacity: dict[str, int]
    tasks: list[Task]  # prerequisites first

    def starts(self, task: Task, option: Option) -> list[Window]:
        """Inclusive ranges in which `task` may start when done as `option`."""
        if option.minutes and any(n > self.capacity[r] for r, n in option.uses.items()):
            return []
        windows = [(task.release, FOREVER if task.deadline is None else task.deadline)]
        for person in option.people:
            windows = [
                (max(a, c), min(b, d)) for a, b in windows for c, d in self.available[person]
            ]
        return sorted((a, b - option.minutes) for a, b in windows if b - a >= option.minutes)


class Placement(TypedDict):
    id: str
    option: int
    start: int


class Schedule(TypedDict, total=False):
    status: Status
    makespan: int | None
    lower_bound: int | None
    tasks: list[Placement]
    solve_seconds: float
    cpu_seconds: float
    build_seconds: float


def prerequisites_first(tasks: list[Task]) -> list[Task]:
    """Topological order that keeps the listed order wherever it can."""
    waiting = [len(set(task.after)) for task in tasks]
    dependents: dict[str, list[int]] = {}
    for index, task in enumerate(tasks):
        for before in set(task.after):
            dependents.setdefault(before, []).append(index)
    ready = [index for index, count in enumerate(waiting) if count == 0]
    ordered = []
    while ready:
        ordered.append(tasks[heapq.heappop(ready)])
        for index in dependents.get(ordered[-1].id, []):
            waiting[index] -= 1
            if waiting[index] == 0:
                heapq.heappush(ready, index)
    if len(ordered) != len(tasks):
        raise ValueError("prerequisites form a cycle or name an unknown task")
    return ordered


def parse(data: Json) -> Instance:
    available = {
        p["id"]: [(a, b) for a, b in p.get("available", [[0, FOREVER]])] for p in data["people"]
    }
    capacity = {r["id"]: r["capacity"] for r in data["resources"]}
    tasks = [
        Task(
            t["id"],
            t.get("after", []),
            t.get("release", 0),
            t.get("deadline"),
            [Option(o.get("people", []), o["minutes"], o.get("uses", {})) for o in t["options"]],
        )
        for t in data["tasks"]
    ]
    if any(b > c for windows in available.values() for (_, b), (c, _) in pairwise(windows)):
        raise ValueError("a person's windows must be in order and must not overlap")
    if len({task.id for task in tasks}) != len(tasks):
        raise ValueError("task ids are not unique")
    for task in tasks:
        for option in task.options:
            if set(option.people) - set(available) or set(option.uses) - set(capacity):
                raise ValueError(f"{task.id}: unknown person or resource")
    return Instance(available, capacity, prerequisites_first(tasks))


def load(path: Path) -> Instance:
    return parse(json.loads(path.read_text()))
