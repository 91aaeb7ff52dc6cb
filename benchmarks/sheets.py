"""Rating a workbook, against a bare openpyxl read-only pass over it in the same run.

Rating is all that `rate_sheet` does once it has started: the child process, reading, and every row's figures.
The child's own start-up, measured on a workbook of one row, is taken off. Each time is the best of five.
"""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import openpyxl

from units.rules import itemfile
from units.rules.catalogue import Item
from units.rules.wwii import GAME
from units.sheets import isolation, matching, output, reading, writing

ROOT = Path(__file__).resolve().parent.parent

# Run in a new process, so that what this one has used does not count. Linux gives kilobytes.
_PEAKS = """
import resource, runpy, sys
sys.argv = ["manage.py", "rate_sheet", sys.argv[1], "--json"]
try:
    runpy.run_path("manage.py", run_name="__main__")
finally:
    own = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
    print(own, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""


def shipped() -> tuple[list[Item], list[Item]]:
    """The thresholds, and the vehicles."""
    fixture = json.loads((ROOT / "fixtures" / "wwii.json").read_text(encoding="utf-8"))
    rows = [row["fields"] for row in fixture if row["model"] != "units.platoon"]
    items = []
    for row in rows:
        raw = {key: row.pop(key) for key in ("key", "name")} | {"kind": row.get("kind", "vehicle")}
        del row["ruleset"]
        items.append(itemfile.read_item(raw | {"stats": row.get("stats", row)}, GAME))
    return [each for each in items if not GAME.kind(each.kind).fielded], [
        each for each in items if each.kind == "vehicle"
    ]


def workbook(tables: list[Item], vehicles: list[Item], rows: int, *, full: bool) -> bytes:
    many = [replace(each, key=f"v{n}", name=f"{each.name} {n}") for n, each in enumerate(islice(cycle(vehicles), rows))]
    if full:
        return writing.to_xlsx([*tables, *many])
    book = output.Workbook()
    sheet = book.sheet("Tanks")
    output.put_row(sheet, 0, ("Name", "Gun mm", "Armour mm", "Speed mph"))
    for row, each in enumerate(many, 1):
        output.put_row(sheet, row, (each.name, *(each.stats[key] for key in ("gun_mm", "armour_mm", "speed_mph"))))
    return book.finish()


def best(jobs: dict[object, Callable[[], object]]) -> dict[object, float]:
    """The jobs take turns, so that a busy spell on the machine does not fall on one alone."""
    times = dict.fromkeys(jobs, float("inf"))
    for _ in range(5):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name] = min(times[name], time.perf_counter() - start)
    return times


def bare(data: bytes) -> None:
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        for _ in sheet.iter_rows(values_only=True):
            pass


def rate(data: bytes, tables: list[Item], rows: int) -> None:
    preview = matching.preview(reading.read(isolation.read(data)), tables, match=False)
    assert len([change.figures for change in preview.new]) == rows


def peak_megabytes(data: bytes) -> float:
    """The command and its child, added together."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "sheet.xlsx").write_bytes(data)
        ran = subprocess.run([sys.executable, "-c", _PEAKS, str(path)], cwd=ROOT, capture_output=True, check=True)
    return sum(map(int, ran.stderr.split()[-2:])) / 1024


def main() -> None:
    tables, vehicles = shipped()
    met = True
    for title, full in (("Four typed columns", False), ("Our export, 31 columns", True)):
        files = {rows: workbook(tables, vehicles, rows, full=full) for rows in (2_000, 5_000, 20_000)}
        jobs: dict[object, Callable[[], object]] = {
            "start-up": partial(isolation.read, workbook(tables, vehicles, 1, full=False)),
            "bare": partial(bare, files[5_000]),
        }
        times = best(jobs | {rows: partial(rate, data, tables, rows) for rows, data in files.items()})
        start_up, floor = times["start-up"], times["bare"]
        seconds = {rows: times[rows] - start_up for rows in files}
        print(f"{title}: 5,000 rows in {seconds[5_000]:.2f} s; bare openpyxl {floor:.2f} s; start-up {start_up:.2f} s")
        results = [("times bare openpyxl", seconds[5_000] / floor, 3)]
        results.append(("times as long for 20,000 rows as for 2,000", seconds[20_000] / seconds[2_000], 12))
        if sys.platform == "linux":
            results.append(("MB at the peak for 5,000 rows", peak_megabytes(files[5_000]), 200))
        for what, value, target in results:
            print(f"  {value:6.1f} {what} (target {target})")
            met = met and value <= target
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
