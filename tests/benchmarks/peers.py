#!/usr/bin/env python3
"""Runs kernelscope profile, clpeak and BabelStream on one device, and prints their ratios beside the targets.

Exits with 1 if a target is missed, a figure passes the hardware's limit, or the profile has a failed metric.
"""

import argparse
import csv
import io
import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from peers_programs import Figures, run, run_babelstream, run_clpeak

MIB = 2**20
CPU_TARGETS = {"read": 1.0, "fp32": 1.0, "fp16": 1.0, "copy": 1.0, "triad": 1.0}
POCL_TARGETS = CPU_TARGETS | {"fp32": 2.5}
GPU_TARGETS = {"read": 1.05, "fp32": 0.998, "local": 1.10, "copy": 1.03, "triad": 1.0, "transpose": 0.9, "matmul": 0.55}

# From the data sheet: 132 units at 1.98 GHz, each with 128 lanes (64 for FP64 and INT32) and 32 banks of 4 bytes.
H100 = "H100 80GB HBM3"
H100_LIMITS = dict.fromkeys(("read", "write", "copy", "triad"), 3352e9) | {
    "local": 33.45e12,
    "fp32": 66.9e12,
    "fp64": 33.45e12,
    "int32": 33.45e12,
}
H100_TARGETS = {"read": 0.96}


@dataclass(frozen=True)
class Comparison:
    title: str
    ours: float
    theirs: float
    least: float | None = None
    most: float | None = None
    scale: float = 1e9

    def report(self) -> bool:
        ratio = self.ours / self.theirs
        met = (self.least is None or ratio >= self.least) and (self.most is None or ratio <= self.most)
        bounds = [f"{sign} {bound:g}" for sign, bound in ((">=", self.least), ("<=", self.most)) if bound is not None]
        verdict = f"{' and '.join(bounds):18}{'met' if met else 'MISSED'}" if bounds else ""
        print(f"{self.title:38}{self.ours / self.scale:11,.2f}{self.theirs / self.scale:11,.2f}{ratio:8.3f}  {verdict}")
        return met


@dataclass(frozen=True)
class Profile:
    device: str
    is_cpu: bool
    memory_bytes: int
    figures: Figures
    targets: dict[str, float]


def take_profile(product: list[str], cache: Path) -> Profile:
    saved = cache / "profile.json"
    table, seconds = run([product[0], "profile", *product[1:], "--json", str(saved)], cache)
    print(table)
    profile = json.loads(saved.read_text("utf-8"))
    values = {metric["name"]: metric["value"] for metric in profile["metrics"] if metric["status"] == "ok"}
    device = profile["device"]
    is_cpu = device["kind"] == "CPU"
    targets = GPU_TARGETS if not is_cpu else POCL_TARGETS if "Portable" in device["platform"] else CPU_TARGETS
    return Profile(device["name"], is_cpu, device["memoryBytes"], Figures(values, seconds), targets)


def best_rate(product: list[str], cache: Path, scenario: str, options: str, column: str) -> float:
    text, _ = run([product[0], "run", scenario, *product[1:], "--csv", "-", *options.split()], cache)
    rows = csv.DictReader(io.StringIO(text))
    return max(float(row[column]) for row in rows if (row["status"], row["verified"]) == ("ok", "yes"))


def against_peer(peer: str, theirs: Figures, profile: Profile) -> list[Comparison]:
    targets = profile.targets
    return [
        Comparison(f"{name} / {peer}", profile.figures.values[name], rate, targets.get(name))
        for name, rate in theirs.values.items()
    ]


def against_own_peaks(product: list[str], cache: Path, profile: Profile) -> list[Comparison]:
    targets = profile.targets
    transposed, multiplied = (4096, 512) if profile.is_cpu else (16384, 4096)
    variants = "--variant naive --variant tiled --variant padded"
    transpose = best_rate(product, cache, "transpose", f"--set size={transposed} {variants}", "bytes_per_s")
    matmul = best_rate(product, cache, "matmul", f"--set size={multiplied} --variant blocked --variant pipelined", "flop_per_s")
    ours = profile.figures.values
    return [
        Comparison(f"transpose {transposed} / own copy", transpose, ours["copy"], targets.get("transpose")),
        Comparison(f"matrix product {multiplied} / own fp32", matmul, ours["fp32"], targets.get("matmul")),
    ]


def against_h100(ours: dict[str, float]) -> list[Comparison]:
    return [
        *(
            Comparison(f"{name} / limit", ours[name], most, H100_TARGETS.get(name), 1)
            for name, most in H100_LIMITS.items()
        ),
        Comparison("last-level cache / 64 MiB", ours["last_level_cache"], 64 * MIB, 24 / 64, 1, MIB),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernelscope", default="build/bin/kernelscope", help="default: %(default)s")
    parser.add_argument("--clpeak", default="clpeak", help="version 1.1 or 2; default: the one on the path")
    parser.add_argument("--babelstream", help="BabelStream's OpenCL build; left out by default")
    parser.add_argument("--device", help="an index or part of a name, as for kernelscope")
    arguments = parser.parse_args()
    product = [arguments.kernelscope, *(["--device", arguments.device] if arguments.device else [])]

    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder)
        profile = take_profile(product, cache)
        cold_seconds = profile.figures.seconds
        if profile.is_cpu:
            profile = take_profile(product, cache)
        clpeak = run_clpeak(arguments.clpeak, profile.device, "fp16" in profile.figures.values, cache)
        comparisons = against_peer("clpeak", clpeak, profile)
        if arguments.babelstream:
            # Arrays as large as the profile's: at its default size a large GPU does BabelStream no justice.
            array_bytes = min((512 if profile.is_cpu else 4096) * MIB, profile.memory_bytes // 8 // MIB * MIB)
            babelstream = run_babelstream(arguments.babelstream, profile.device, array_bytes, cache)
            comparisons += against_peer("BabelStream", babelstream, profile)
        comparisons += against_own_peaks(product, cache, profile)

    most = None if profile.is_cpu else 0.16
    comparisons.append(Comparison("seconds, cold compiler cache / clpeak", cold_seconds, clpeak.seconds, None, most, 1))
    if profile.is_cpu:
        comparisons.append(Comparison("seconds, warm compiler cache / 30", profile.figures.seconds, 30, None, 1, 1))
    if H100 in profile.device:
        comparisons += against_h100(profile.figures.values)

    print(f"{'Rates in GB/s and GFLOP/s':38}{'ours':>11}{'theirs':>11}{'ratio':>8}  target")
    verdicts = [comparison.report() for comparison in comparisons]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
