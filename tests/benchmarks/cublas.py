#!/usr/bin/env python3
"""Times the variant `pipelined` of `matmul` and cuBLAS's FP32 product in turns, on the first NVIDIA GPU.

It reaches cuBLAS through PyTorch, with TF32 off. Both multiply random matrices, are timed by the device's clock, and
have their output checked. Exits with 1 if KernelScope reaches under 0.95 of cuBLAS.
"""

import argparse
import csv
import io
import statistics
import subprocess
import sys

import torch

LAUNCHES = 60


def cublas_seconds(size: int) -> float:
    torch.backends.cuda.matmul.allow_tf32 = False
    a, b, c = (torch.rand(size, size, device="cuda") for _ in range(3))
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(LAUNCHES + 1)]
    marks[0].record()
    for mark in marks[1:]:
        torch.mm(a, b, out=c)
        mark.record()
    torch.cuda.synchronize()
    if not torch.allclose(c.double(), a.double() @ b.double(), rtol=2e-5, atol=0):
        sys.exit("The product of cuBLAS is wrong.")
    return statistics.median(start.elapsed_time(end) for start, end in zip(marks, marks[1:])) / 1000


def own_seconds(program: str, size: int) -> float:
    options = ["--variant", "pipelined", "--set", f"size={size}", "--device", torch.cuda.get_device_name(), "--csv", "-"]
    done = subprocess.run([program, "run", "matmul", *options], capture_output=True, text=True, check=True)
    row = next(csv.DictReader(io.StringIO(done.stdout)))
    if (row["status"], row["verified"]) != ("ok", "yes"):
        sys.exit(f"The product of KernelScope is {row['status']}: {row['note']}")
    return float(row["time_s"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernelscope")
    parser.add_argument("--size", type=int, default=4096)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    teraflops = 2 * options.size**3 / 1e12
    ratios: list[float] = []
    print(f"Size {options.size} on {torch.cuda.get_device_name()}")
    for _ in range(options.rounds):
        ours, theirs = own_seconds(options.kernelscope, options.size), cublas_seconds(options.size)
        ratios.append(theirs / ours)
        print(f"  KernelScope {teraflops / ours:.1f} TFLOP/s, cuBLAS {teraflops / theirs:.1f}, ratio {ratios[-1]:.3f}")
    return 0 if statistics.median(ratios) >= 0.95 else 1


if __name__ == "__main__":
    sys.exit(main())
