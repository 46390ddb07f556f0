#!/usr/bin/env python3
"""Captures programs, and replays each of their kernels.

A program's standard output must be the same with and without capture, so give commands that print their results or a
digest of them; capture_workloads.py has some. Exits with 1 if an output differs, or under 95% of a program's kernels
replay as verified.
"""

import argparse
import csv
import io
import json
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, NamedTuple

Row = dict[str, str]
Report = dict[str, Any]
Agreement = Literal["within 10%", "cache", "pause", "unexplained"]
LONG_LAUNCH_SECONDS = 100e-6


class Launch(NamedTuple):
    seconds: float
    idle_seconds: float  # Before it. A GPU takes longer over a launch that follows a pause.


def replay(options: argparse.Namespace, folder: Path, *more: str) -> Row:
    device = ["--device", options.device] if options.device else []
    command = [options.kernelscope, "run", str(folder), "--point-budget", "0.05", "--csv", "-", *device, *more]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    return rows[0] if rows else {"status": "refused", "verified": "", "note": done.stderr, "time_s": ""}


def capture(options: argparse.Namespace, command: list[str], folder: Path, *more: str) -> tuple[bytes, Report]:
    line = [options.kernelscope, "capture", "--out", str(folder), *more, "--", *command]
    done = subprocess.run(line, capture_output=True, check=True)
    if not (folder / "capture.json").exists():
        sys.exit(done.stderr.decode(errors="replace"))
    return done.stdout, json.loads((folder / "capture.json").read_text("utf-8"))


def undisturbed_launch(kernel: Report, saved: Report, only_timed: Report) -> Launch:
    """The same launch in a run that saves nothing, since the pause for saving slows the launch that follows it."""
    here, there = ([one for one in report["timeline"] if one["name"] == kernel["name"]] for report in (saved, only_timed))
    _, same = min(zip(here, there, strict=True), key=lambda pair: abs(pair[0]["ended"] - pair[0]["started"] - kernel["capturedSeconds"]))
    busy_until = max((one["ended"] for one in only_timed["timeline"] if one["started"] < same["started"]), default=0)
    return Launch(same["ended"] - same["started"], max(same["started"] - busy_until, 0))


def compare_time(options: argparse.Namespace, folder: Path, launch: Launch) -> Agreement:
    """A cause counts if the program's time lies between that of a plain replay and that of a replay with the cause."""
    ratios: dict[Agreement, float] = {}

    def brackets(name: Agreement, *more: str) -> bool:
        ratios[name] = float(replay(options, folder, *more)["time_s"] or "nan") / launch.seconds
        return ratios["within 10%"] <= 1.1 and ratios[name] >= 0.9

    def brackets_after_pause() -> bool:
        manifest = folder / "scenario.toml"
        text = manifest.read_text("utf-8")
        manifest.write_text(text.replace("[[variants]]\n", f"[[variants]]\npause = {min(launch.idle_seconds, 1):.6f}\n"), "utf-8")
        agrees = brackets("pause")
        manifest.write_text(text, "utf-8")
        return agrees

    agreement: Agreement = "unexplained"
    if brackets("within 10%"):
        agreement = "within 10%"
    elif brackets("cache", "--cache", "cold"):
        agreement = "cache"
    elif brackets_after_pause():
        agreement = "pause"
    tries = ", ".join(f"{label} {ratio:.2f}" for label, ratio in zip(("replay", "cold", "paused"), ratios.values()))
    print(f"    {folder.name:32} {1e6 * launch.seconds:9.1f} us after {1e3 * launch.idle_seconds:.2f} ms idle; {tries}: {agreement}", flush=True)
    return agreement


def try_program(options: argparse.Namespace, command: list[str], folder: Path) -> bool:
    plain = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    start = time.monotonic()
    launch = ["--launch", options.launch] if options.launch else []
    captured, report = capture(options, command, folder / "saved", *launch)
    seconds = time.monotonic() - start
    only_timed = capture(options, command, folder / "timed", "--kernel", "none")[1] if options.times else {}
    folder /= "saved"
    kernels = report["kernels"]
    print(f"{shlex.join(command):.100}\n  on {report['device']}, captured in {seconds:.0f} s", flush=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        unsaved = {"status": "not saved", "verified": "", "time_s": ""}
        rows = list(pool.map(lambda one: replay(options, folder / one["folder"]) if one["folder"] else unsaved | one, kernels))
    agreements: Counter[Agreement] = Counter()
    for kernel, row in zip(kernels, rows):
        if row["verified"] != "yes":
            print(f"    {kernel['folder'] or kernel['name']} is {row['status']}: {row['note']:.300}", flush=True)
        elif options.times and (timed := undisturbed_launch(kernel, report, only_timed)).seconds > LONG_LAUNCH_SECONDS:
            agreements[compare_time(options, folder / kernel["folder"], timed)] += 1
    verified = sum(row["verified"] == "yes" for row in rows)
    for line in sorted(set(plain.splitlines()) ^ set(captured.splitlines())):
        print(f"    only {'without' if line in plain else 'with'} capture: {line.decode(errors='replace'):.200}")
    print(f"  output {'unchanged' if plain == captured else 'DIFFERS'}; {verified} of {len(rows)} kernels replay as verified")
    if options.times:
        print("  launches over 100 us: " + ", ".join(f"{count} {name}" for name, count in agreements.most_common()))
    return plain == captured and verified >= 0.95 * len(rows) and not agreements["unexplained"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernelscope")
    parser.add_argument("commands", nargs="+", help="each a program with its arguments, in one word")
    parser.add_argument("--device", help="for the replays")
    parser.add_argument("--launch")
    parser.add_argument("--times", action="store_true", help="hold each replay's time against the program's")
    parser.add_argument("--jobs", type=int, default=1, help="replays at once; those for --times run alone")
    parser.add_argument("--keep", type=Path, help="an empty folder for the captures")
    options = parser.parse_args()
    passed: list[bool] = []
    for number, command in enumerate(options.commands):
        with tempfile.TemporaryDirectory() as temporary:
            passed.append(try_program(options, shlex.split(command), (options.keep or Path(temporary)) / str(number)))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
