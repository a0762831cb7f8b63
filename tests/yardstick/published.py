"""Check the solver against published answers. It needs no OR-Tools, and exits 1 on any failure."""

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import solver
from model import Json, Schedule, Status

STATUS: dict[str, Status] = {"optimal": "optimal", "infeasible": "infeasible", "open": "feasible"}


def mornings(folder: Path) -> Iterator[tuple[str, Json, Schedule]]:
    for row in csv.DictReader((folder / "bounds.csv").read_text().splitlines()):
        lower, upper = (int(row[key]) if row[key] else None for key in ("lower", "upper"))
        known: Schedule = {"status": STATUS[row["status"]], "makespan": upper, "lower_bound": lower}
        path = folder / row["instance"]
        yield path.stem, json.loads(path.read_text()), known


def verify(command: list[str], name: str, data: Json, known: Schedule) -> float:
    """What has been proved must be proved again. An open instance needs only a schedule."""
    ours = solver.solve(command, name, data, 30 if solver.is_proved(known) else 1)
    solver.require_agreement(name, ours, known)
    if ours["status"] not in (known["status"], "optimal"):
        raise solver.WrongAnswer(f"{name}: {solver.summary(ours)}, not {solver.summary(known)}")
    if not solver.is_proved(known):
        print(f"{name}: {solver.summary(ours)}; published {solver.summary(known)}")
    return ours["solve_seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--shared", type=Path, required=True, help="holds yardstick/instances and psplib"
    )
    solver.add_command(parser)
    args = parser.parse_args()
    cases = chain(
        mornings(args.shared / "yardstick" / "instances"), solver.psplib(args.shared / "psplib")
    )
    try:
        seconds = [verify(args.command, *case) for case in cases]
    except (solver.WrongAnswer, OSError) as error:
        sys.exit(str(error))
    print(f"{len(seconds)} instances agree, after {sum(seconds):.1f} s of solving")


if __name__ == "__main__":
    main()
