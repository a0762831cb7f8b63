"""Check every schedule with check.py, and every proof against CP-SAT, on fresh instances."""

import argparse
import random
import sys
from collections import Counter
from dataclasses import asdict

import cpsat
import solver
from generate import generate
from model import FOREVER, Json, Option, Task, parse

# Repeated in this order until there are enough instances.
MIX = ["small", "family", "odd"] * 2 + ["small", "family", "family", "large"]


def odd(seed: int) -> Json:
    """What mornings lack: zero minutes, touching windows, large amounts and many options."""
    rng = random.Random(f"odd/{seed}")
    unit = rng.choice([1, 1, 1, 50])
    people: list[Json] = [{"id": f"p{i}"} for i in range(rng.randint(1, 5))]
    for person in rng.sample(people, rng.randint(0, len(people))):
        time, windows = 0, []
        for _ in range(rng.randint(1, 4)):
            start = time + rng.choice([0, 0, 2, 5]) * unit
            time = start + rng.randint(0, 20 * unit)
            windows.append([start, time])
        windows[-1][1] = rng.choice([time, FOREVER, FOREVER, FOREVER])
        person["available"] = windows
    capacity = {f"r{i}": rng.randint(1, 6) for i in range(rng.randint(0, 3))}

    def option() -> Option:
        team = rng.sample(people, min(len(people), rng.choice([0, 1, 1, 1, 1, 2])))
        uses = {r: rng.randint(1, most) for r, most in capacity.items() if rng.random() < 0.5}
        minutes = 0 if rng.random() < 0.03 else rng.randint(1, 9 * unit)
        return Option([person["id"] for person in team], minutes, uses)

    tasks = [
        Task(
            f"t{i}",
            [f"t{j}" for j in range(i) if rng.random() < 0.1],
            rng.randint(0, 15 * unit) if rng.random() < 0.2 else 0,
            rng.randint(10 * unit, 50 * unit) if rng.random() < 0.15 else None,
            [option() for _ in range(rng.choice([1, 1, 2, 2, 3, 6]))],
        )
        for i in range(rng.randint(8, 22))
    ]
    rng.shuffle(tasks)
    resources = [{"id": name, "capacity": most} for name, most in capacity.items()]
    return {"people": people, "resources": resources, "tasks": [asdict(task) for task in tasks]}


def judge(command: list[str], name: str, data: Json, seconds: float) -> str:
    ours = solver.solve(command, name, data, seconds)
    for preset in ("lean", "default"):
        theirs = cpsat.solve(parse(data), 1, seconds, preset)
        solver.require_agreement(name, ours, theirs)
        if solver.is_proved(theirs):
            return f"both {ours['status']}" if solver.is_proved(ours) else "only CP-SAT proved"
    return "only we proved" if solver.is_proved(ours) else "neither proved"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    solver.add_command(parser)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=random.randrange(10**6, 10**9))
    parser.add_argument("--seconds", type=float, default=10)
    args = parser.parse_args()

    print(f"seeds from {args.first_seed}", flush=True)
    verdicts: Counter[str] = Counter()
    for index in range(args.count):
        size, seed = MIX[index % len(MIX)], args.first_seed + index
        data = odd(seed) if size == "odd" else generate(size, seed)
        try:
            verdict = judge(args.command, f"{size} {seed}", data, args.seconds)
        except solver.WrongAnswer as error:
            sys.exit(str(error))
        verdicts[verdict] += 1
        if not verdict.startswith("both"):
            print(f"{size} {seed}: {verdict}", flush=True)
    print(f"{args.count} instances, no wrong answer:", dict(verdicts.most_common()))


if __name__ == "__main__":
    main()
