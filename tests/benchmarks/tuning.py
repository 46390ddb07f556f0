#!/usr/bin/env python3
"""Measures `kernelscope tune` on the matrix product, against its own exhaustive search and against Kernel Tuner.

Every search is a whole process that starts with empty compiler caches. Winners that differ are measured again
by `kernelscope run`, so that one ruler compares them. Exits with 1 if a target is missed.
"""

import argparse
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]
Setting = dict[str, int]

TUNED = ("tile_m", "tile_n", "tile_k", "item_m", "item_n", "width", "stages")
SHARED_SPACE = {
    "tile_m": [64, 128],
    "tile_n": [128, 256],
    "tile_k": [8, 16],
    "item_m": [4, 8],
    "item_n": [8],
    "width": [4],
    "stages": [1, 2],
}
NEAR_BEST = 1.03
SHARE_OF_EXHAUSTIVE = 0.1
SHARE_OF_PEER = 0.5


@dataclass(frozen=True)
class Search:
    name: str
    seconds: float
    tried: int
    winner: Setting


@dataclass(frozen=True)
class Bench:
    program: Path
    device: str
    size: int
    kept: Path | None

    def timed(self, command: list[str]) -> tuple[float, str]:
        with tempfile.TemporaryDirectory() as cache:
            caches = {name: cache for name in ("CUDA_CACHE_PATH", "POCL_CACHE_DIR", "XDG_CACHE_HOME")}
            start = time.perf_counter()
            done = subprocess.run(command, env=os.environ | caches, capture_output=True, text=True, check=False)
            seconds = time.perf_counter() - start
        if done.returncode > 1 or not done.stdout:
            sys.exit(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
        return seconds, done.stdout

    def command(self, verb: str, options: list[str]) -> list[str]:
        fixed = ["--variant", "blocked", "--set", f"size={self.size}", "--device", self.device, "--csv", "-"]
        return [str(self.program), verb, "matmul", *fixed, *options]

    def tune(self, name: str, options: list[str]) -> Search:
        seconds, text = self.timed(self.command("tune", options))
        if self.kept:
            (self.kept / (re.sub(r"\W+", "-", name) + ".csv")).write_text(text, encoding="utf-8")
        rows = list(csv.DictReader(io.StringIO(text)))
        finalists = [row for row in rows if "in the final" in row["note"] and row["verified"] == "yes"]
        best = min(finalists, key=lambda row: float(row["time_s"]))
        return announce(Search(name, seconds, len(rows), {key: int(best[key]) for key in TUNED}))

    def peer(self) -> Search:
        script = Path(__file__).with_name("tuning_kernel_tuner.py")
        _, text = self.timed([sys.executable, str(script), self.device, str(self.size), json.dumps(SHARED_SPACE)])
        result = json.loads(text.splitlines()[-1])
        return announce(Search("Kernel Tuner", result["seconds"], result["tried"], result["winner"]))

    def kernel_seconds(self, setting: Setting) -> float:
        options = [word for key, value in setting.items() for word in ("--set", f"{key}={value}")]
        done = subprocess.run(self.command("run", options), capture_output=True, text=True, check=True)
        row: Row = next(csv.DictReader(io.StringIO(done.stdout)))
        print(f"  {list(setting.values())}: {1e3 * float(row['time_s']):.3f} ms on {row['device']}", flush=True)
        return float(row["time_s"])


def announce(search: Search) -> Search:
    print(f"{search.name}: {search.seconds:.2f} s, {search.tried} settings, winner {search.winner}", flush=True)
    return search


def judge(bench: Bench, ours: list[Search], rival: Search, share: float) -> bool:
    settings = {tuple(search.winner.items()) for search in [rival, *ours]}
    times = {one: bench.kernel_seconds(dict(one)) if len(settings) > 1 else 1 for one in sorted(settings)}
    met = True
    for search in ours:
        quality = times[tuple(search.winner.items())] / times[tuple(rival.winner.items())]
        spent = search.seconds / rival.seconds
        passed = quality <= NEAR_BEST and spent <= share
        met &= passed
        print(
            f"{search.name} against {rival.name}: kernel time {quality:.3f}x (target {NEAR_BEST}), "
            f"search time {spent:.3f}x (target {share}): {'met' if passed else 'MISSED'}",
            flush=True,
        )
    return met


def against_exhaustive(bench: Bench, repeats: int) -> bool:
    exhaustive = bench.tune("exhaustive", ["--exhaustive"])
    # The budget starts once the device is found, and the process takes a moment to end.
    budget = max(SHARE_OF_EXHAUSTIVE * exhaustive.seconds - 0.9, 1)
    guided = [bench.tune(f"guided {run + 1}", ["--budget", f"{budget:.2f}"]) for run in range(repeats)]
    return judge(bench, guided, exhaustive, SHARE_OF_EXHAUSTIVE)


def against_peer(bench: Bench) -> bool:
    sweeps = [f"--sweep={key}={','.join(map(str, values))}" for key, values in SHARED_SPACE.items()]
    return judge(bench, [bench.tune("KernelScope", sweeps)], bench.peer(), SHARE_OF_PEER)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the kernelscope program")
    parser.add_argument("device", help="part of the device's name")
    parser.add_argument("--size", type=int, default=4096, help="the matrices' side, a multiple of 256")
    parser.add_argument("--only", choices=["exhaustive", "peer"], help="make one of the two comparisons")
    parser.add_argument("--repeats", type=int, default=1, help="guided searches to hold against the exhaustive one")
    parser.add_argument("--keep", type=Path, help="a folder for each search's CSV")
    arguments = parser.parse_args()
    bench = Bench(arguments.program, arguments.device, arguments.size, arguments.keep)
    results = [
        arguments.only == "peer" or against_exhaustive(bench, arguments.repeats),
        arguments.only == "exhaustive" or against_peer(bench),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
