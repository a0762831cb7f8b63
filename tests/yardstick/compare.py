"""Time the solver beside CP-SAT on every set, check every answer, and print Markdown tables."""

import argparse
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import cpsat
import solver
from generate import generate
from model import Json, Schedule, parse

COUNTS = {"small": 100, "family": 100, "large": 40, "care-home": 6}
Case = tuple[str, Json, Schedule | None]


@dataclass(frozen=True)
class Row:
    name: str
    ours: Schedule
    megabytes: float
    theirs: dict[str, Schedule]  # by preset


def fastest(run: Callable[[], Schedule]) -> Schedule:
    """The best of three where runs are short enough for a busy machine to distort them."""
    first = run()
    return first if seconds(first) > 0.25 else min(first, run(), run(), key=seconds)


def seconds(schedule: Schedule) -> float:
    return schedule["solve_seconds"]


def time_case(command: list[str], case: Case, limit: float) -> Row:
    name, data, known = case
    megabytes = []

    def run_ours() -> Schedule:
        schedule, peak = solver.solve_measured(command, name, data, limit)
        megabytes.append(peak)
        return schedule

    ours = fastest(run_ours)
    theirs = {p: fastest(partial(cpsat.solve, parse(data), 1, limit, p)) for p in cpsat.PRESETS}
    for other in [*theirs.values(), *([known] if known else [])]:
        solver.require_agreement(name, ours, other)
    return Row(name, ours, max(megabytes), theirs)


def report_proofs(sets: dict[str, list[Row]]) -> None:
    def cells(schedules: list[Schedule]) -> str:
        times = [1000 * seconds(schedule) for schedule in schedules]
        figures = (geometric_mean(times), median(times), max(times))
        proved = sum(map(solver.is_proved, schedules))
        return f"{proved} | " + " / ".join(milliseconds(figure) for figure in figures)

    print("| Set | Instances | Speed-up | Proved | ms | CP-SAT preset | Proved | ms | Peak MB |")
    print("|---|---|---|---|---|---|---|---|---|")
    notes = []
    for title, rows in sets.items():
        means = {p: geometric_mean(seconds(row.theirs[p]) for row in rows) for p in cpsat.PRESETS}
        preset = min(means, key=lambda p: means[p])
        speed_up = means[preset] / geometric_mean(seconds(row.ours) for row in rows)
        print(
            f"| {title} | {len(rows)} | {speed_up:.1f} | {cells([row.ours for row in rows])}",
            f"| {preset} | {cells([row.theirs[preset] for row in rows])}",
            f"| {max(row.megabytes for row in rows):.0f} |",
        )
        notes += sorted(rows, key=lambda row: -seconds(row.ours))[:3]
    print("\nTimes are the geometric mean, the median and the slowest.\n")

    def cell(schedule: Schedule) -> str:
        return milliseconds(1000 * seconds(schedule)) if solver.is_proved(schedule) else "no proof"

    print("| Slowest cases | ms | " + " | ".join(f"CP-SAT {p}" for p in cpsat.PRESETS) + " |")
    print("|---|---|---|---|")
    for row in notes:
        print(f"| {row.name} | " + " | ".join(map(cell, [row.ours, *row.theirs.values()])) + " |")
    missed = [
        row.name
        for rows in sets.values()
        for row in rows
        if not solver.is_proved(row.ours) and any(map(solver.is_proved, row.theirs.values()))
    ]
    print(f"\nProved by CP-SAT alone: {', '.join(missed) or 'none'}.\n", flush=True)


def report_care_home(command: list[str], cases: Iterable[Case]) -> None:
    presets = " | ".join(f"CP-SAT {p}, 10 s" for p in cpsat.PRESETS)
    print(f"| Makespan | 1 s | {presets} | Best lower bound | Peak MB |\n|---|---|---|---|---|---|")
    for name, data, _ in cases:
        ours, megabytes = solver.solve_measured(command, name, data, 1)
        answers = [ours] + [cpsat.solve(parse(data), 2, 10, preset) for preset in cpsat.PRESETS]
        for theirs in answers[1:]:
            solver.require_agreement(name, ours, theirs)
        makespans = " | ".join(str(answer["makespan"] or answer["status"]) for answer in answers)
        bound = max(answer["lower_bound"] or 0 for answer in answers)
        print(f"| {name} | {makespans} | {bound} | {megabytes:.0f} |", flush=True)


def milliseconds(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    solver.add_command(parser)
    parser.add_argument("--psplib", type=Path, help="holds j30/ and optima.csv; else left out")
    parser.add_argument("--sets", nargs="+", choices=[*COUNTS, "j30"], default=[*COUNTS, "j30"])
    parser.add_argument("--first-seed", type=int, default=5001)
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()

    cases: dict[str, list[Case]] = {}
    for size in (size for size in args.sets if size in COUNTS):
        seeds = range(args.first_seed, args.first_seed + COUNTS[size])
        cases[size] = [(f"{size} {seed}", generate(size, seed), None) for seed in seeds]
    if args.psplib and "j30" in args.sets:
        cases["j30"] = list(solver.psplib(args.psplib))
    care_home = cases.pop("care-home", [])
    try:
        sets = {}
        for title, members in cases.items():
            print(f"timing {title}", file=sys.stderr, flush=True)
            sets[title] = [time_case(args.command, case, args.seconds) for case in members]
        if sets:
            report_proofs(sets)
        if care_home:
            report_care_home(args.command, care_home)
    except solver.WrongAnswer as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
