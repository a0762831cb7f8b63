"""Run the solver under test, and judge its answers."""

import argparse
import csv
import json
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import check
import from_psplib
from model import Json, Schedule, parse

# A child's peak memory starts at its parent's size, so a small parent stands in between.
MEASURE = """
import os, resource, sys
status = os.spawnvp(os.P_WAIT, sys.argv[1], sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(status)
"""


class WrongAnswer(Exception):
    """A schedule breaks a rule, or a claim contradicts what is known."""


def add_command(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--command",
        type=shlex.split,
        default="target/release/threshold-cli solve",
        help="the solver; it is given --seconds N and - (default: %(default)s)",
    )


def solve(command: list[str], name: str, data: Json, seconds: float) -> Schedule:
    """The solver's answer, which has passed `check.py`."""
    return _run(command, name, data, seconds)[0]


def solve_measured(
    command: list[str], name: str, data: Json, seconds: float
) -> tuple[Schedule, float]:
    """Also its peak memory in MB, which is never reported as less than a bare Python's."""
    schedule, errors = _run([sys.executable, "-S", "-c", MEASURE, *command], name, data, seconds)
    return schedule, int(errors.split()[-1]) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _run(command: list[str], name: str, data: Json, seconds: float) -> tuple[Schedule, str]:
    done = subprocess.run(
        [*command, "--seconds", str(seconds), "-"],
        input=json.dumps(data),
        capture_output=True,
        text=True,
        timeout=seconds + 60,
    )
    if done.returncode:
        raise WrongAnswer(f"{name}: the solver failed: {done.stderr.strip()}")
    schedule: Schedule = json.loads(done.stdout)
    if faults := check.faults(parse(data), schedule):
        raise WrongAnswer(f"{name}: {faults[0]}")
    return schedule, done.stderr


def is_proved(schedule: Schedule) -> bool:
    return schedule["status"] in ("optimal", "infeasible")


def require_agreement(name: str, ours: Schedule, theirs: Schedule) -> None:
    """Neither answer may have a schedule that the other has ruled out."""
    for claim, found in ((ours, theirs["makespan"]), (theirs, ours["makespan"])):
        if found is None:
            continue
        if claim["status"] == "infeasible" or found < (claim["lower_bound"] or 0):
            raise WrongAnswer(f"{name}: {summary(ours)} contradicts {summary(theirs)}")


def summary(schedule: Schedule) -> str:
    return f"{schedule['status']} [{schedule['lower_bound']}, {schedule['makespan']}]"


def psplib(folder: Path) -> Iterator[tuple[str, Json, Schedule]]:
    """Each instance in `folder/j30`, with its published optimum from `folder/optima.csv`."""
    for row in csv.DictReader((folder / "optima.csv").read_text().splitlines()):
        path, best = folder / "j30" / row["instance"], int(row["optimum"])
        known: Schedule = {"status": "optimal", "makespan": best, "lower_bound": best}
        yield path.stem, from_psplib.convert(path), known
