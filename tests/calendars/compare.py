"""Times threshold-calendar beside Python's recurring-ical-events, and checks that they agree.

    cargo build --release -p threshold-calendar --example timed
    python tests/calendars/compare.py target/release/examples/timed FOLDER

FOLDER holds the public calendars and their expected.json. Both sides go from a calendar's text in memory to its
occurrences, so start-up is left out. Python is charged its CPU time and Rust its elapsed time, so a busy machine can
only lower the ratio. Exits with 1 if the answers differ or the ratio is under the target.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

TARGET = 20
ZONE = ZoneInfo("Europe/Berlin")
WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]

Row = tuple[str, int, int]


@dataclass(frozen=True)
class Job:
    name: str
    text: str
    start: date
    end: date


def seconds(value: date) -> int:
    moment = value if isinstance(value, datetime) else datetime(value.year, value.month, value.day, tzinfo=ZONE)
    return int(moment.replace(tzinfo=moment.tzinfo or ZONE).timestamp())


def in_python(job: Job) -> tuple[float, list[Row]]:
    start, end = (datetime(day.year, day.month, day.day, tzinfo=ZONE) for day in (job.start, job.end))
    began = time.process_time()
    events = recurring_ical_events.of(icalendar.Calendar.from_ical(job.text)).between(start, end)
    taken = time.process_time() - began
    kept = (event for event in events if event.get("STATUS") != "CANCELLED")
    return taken, sorted((str(it["UID"]), seconds(it["DTSTART"].dt), seconds(it["DTEND"].dt)) for it in kept)


def in_rust(program: Path, jobs: list[Job]) -> list[tuple[float, list[Row]]]:
    lines = "".join(json.dumps([job.text, str(job.start), str(job.end), ZONE.key]) + "\n" for job in jobs)
    output = subprocess.run([program], input=lines, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    answers = [json.loads(line) for line in output.split("\n") if line]
    return [(taken, sorted((uid, start, end) for uid, start, end in rows)) for taken, _, rows in answers]


def compare(title: str, program: Path, jobs: list[Job], rounds: int, target: int = TARGET) -> bool:
    """Takes each job's best round on each side."""
    ours = [min(runs) for runs in zip(*(in_rust(program, jobs) for _ in range(rounds)), strict=True)]
    theirs = [min(in_python(job) for _ in range(rounds)) for job in jobs]
    differing = [job.name for job, a, b in zip(jobs, ours, theirs, strict=True) if a[1] != b[1]]
    rust, python = (sum(taken for taken, _ in side) for side in (ours, theirs))
    count = sum(len(rows) for _, rows in ours)
    print(f"{title}: {count} occurrences, Rust {rust * 1e3:.1f} ms, Python {python * 1e3:.0f} ms, {python / rust:.0f}x")
    for name in differing:
        print(f"  the answers differ for {name}")
    return not differing and python >= target * rust


def public_files(folder: Path) -> list[Job]:
    expected = json.loads((folder / "expected.json").read_bytes())
    return [
        Job(name, (folder / name).read_bytes().decode(), date.fromisoformat(it["from"]), date.fromisoformat(it["to"]))
        for name, it in expected.items()
    ]


def calendar(events: list[list[str]]) -> str:
    lines = [line for event in events for line in ["BEGIN:VEVENT", *event, "END:VEVENT"]]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Threshold//Test//EN", *lines, "END:VCALENDAR", ""])


def at(name: str, moment: datetime) -> str:
    return f"{name};TZID={moment.tzinfo}:{moment:%Y%m%dT%H%M%S}"


def ten_years() -> str:
    """10,000 events from 2020 to 2029: 80% single, 10% all-day, and 10% series with some occurrences changed."""
    dice = random.Random(1)
    zones = [ZONE, ZONE, ZoneInfo("Europe/London"), ZoneInfo("America/New_York")]
    rules = ["WEEKLY;COUNT=12", "WEEKLY;COUNT=40", "WEEKLY;INTERVAL=2", "DAILY;COUNT=20", "MONTHLY", "YEARLY"]
    week, events = timedelta(weeks=1), []
    for number in range(10_000):
        start = datetime(2020, 1, 1, dice.randrange(7, 20), dice.choice([0, 15, 30]), tzinfo=dice.choice(zones))
        start += timedelta(days=dice.randrange(3653))
        end = start + timedelta(minutes=dice.choice([30, 45, 60, 120]))
        about = [f"UID:{number}@example.org", "DTSTAMP:20200101T000000Z", f"SUMMARY:Event {number}", "LOCATION:Hall"]
        about.append("DESCRIPTION:Bring a water bottle\\, shoes and the signed form.")
        times = [at("DTSTART", start), at("DTEND", end)]
        if number % 10 == 0:
            times = [f"DTSTART;VALUE=DATE:{start:%Y%m%d}", f"DTEND;VALUE=DATE:{start + timedelta(days=1):%Y%m%d}"]
        elif number % 10 == 1:
            rule = dice.choice(rules)
            times.append(f"RRULE:FREQ={rule}")
            if rule.startswith("WEEKLY"):
                times.append(at("EXDATE", start + 2 * week))
                later = 4 * week + timedelta(days=1)
                moved = [at("DTSTART", start + later), at("DTEND", end + later)]
                events.append([*about, at("RECURRENCE-ID", start + 4 * week), *moved])
        events.append([*about, *times])
    return calendar(events)


def random_rules(count: int) -> list[Job]:
    """Rules that use every part. COUNT is left out where the start may not fit the rule, as the two count it differently."""
    dice = random.Random(2)

    def some(name: str, values: list[int] | list[str]) -> str:
        return f"{name}=" + ",".join(map(str, dice.sample(values, dice.randint(1, min(3, len(values))))))

    jobs = []
    for _ in range(count):
        days, months = some("BYDAY", WEEKDAYS), some("BYMONTH", list(range(1, 13)))
        month_days = some("BYMONTHDAY", [1, 2, 13, 15, 28, -1, -3])
        nth = some("BYDAY", ["1MO", "2TU", "-1FR", "3SU", "-2WE", "4TH"])
        hours, minutes = some("BYHOUR", [6, 9, 12, 20]), some("BYMINUTE", [0, 10, 45])
        positions, counted = some("BYSETPOS", [1, 2, -1, -2]), f"COUNT={dice.randint(1, 300)}"
        weeks, year_days = some("BYWEEKNO", [1, 2, 20, 51, -1]), some("BYYEARDAY", [1, 60, 200, 366, -1])
        shapes = {
            "YEARLY": [[counted], [months, nth], [nth], [weeks, days], [year_days], [months, month_days, hours]],
            "MONTHLY": [
                [counted],
                [nth],
                [month_days],
                [days, positions],
                [days, hours, positions],
                [days, month_days],
            ],
            "WEEKLY": [[counted], [days], [days, months], [days, hours, minutes]],
            "DAILY": [[counted], [days], [months, month_days], [hours, minutes, positions]],
            "HOURLY": [[counted], [days, minutes], [month_days]],
            "MINUTELY": [[counted]],
        }
        frequency = dice.choice(list(shapes))
        interval = dice.choice({"HOURLY": [5, 7, 31], "MINUTELY": [997, 2000]}.get(frequency, [1, 1, 2, 3]))
        parts = [f"FREQ={frequency}", f"INTERVAL={interval}", f"WKST={dice.choice(WEEKDAYS)}"]
        rule = ";".join(parts + dice.choice(shapes[frequency]))
        start = date(2024, 1, 1) + timedelta(days=dice.randrange(1200))
        event = ["UID:rule", f"DTSTART:{start:%Y%m%d}T093000Z", "DURATION:PT5M", f"RRULE:{rule}"]
        first = start + timedelta(days=dice.randrange(-10, 400))
        days_long = {"YEARLY": 3000, "MONTHLY": 700}.get(frequency, 90)
        jobs.append(Job(f"{rule} from {start}", calendar([event]), first, first + timedelta(days=days_long)))
    return jobs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path, help="the built `timed` example")
    parser.add_argument("folder", type=Path, help="the public calendars")
    parser.add_argument("--rounds", type=int, default=3, help="runs on each side, of which the best counts")
    args = parser.parse_args()

    large = ten_years()
    groups = {
        "Public files": public_files(args.folder),
        "10,000 events, ten years": [Job("ten years", large, date(2020, 1, 1), date(2030, 1, 1))],
        "10,000 events, one week": [Job("one week", large, date(2027, 6, 14), date(2027, 6, 21))],
    }
    passed = [compare(title, args.program, jobs, args.rounds) for title, jobs in groups.items()]
    passed.append(compare("1,000 random rules", args.program, random_rules(1000), rounds=1, target=0))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
