#!/usr/bin/env python3
"""Tunes the matrix product with Kernel Tuner's defaults, for tuning.py: DEVICE SIZE SPACE-AS-JSON.

The time is that of tune_kernel alone, without Python's start, the imports or the expected result.
"""

import json
import sys
import time
from pathlib import Path

import kernel_tuner
import numpy
import pyopencl

FOLDER = Path(__file__).resolve().parents[2] / "kernels" / "matmul"
LOCAL_MEMORY = 48 << 10


def is_valid(setting: dict[str, int]) -> bool:
    items = setting["TILE_M"] // setting["ITEM_M"] * setting["TILE_N"] // setting["ITEM_N"]
    tiles = 4 * setting["STAGES"] * setting["TILE_K"] * (setting["TILE_M"] + 4 + setting["TILE_N"])
    return setting["block_size_x"] == items and tiles < LOCAL_MEMORY


def find_device(name: str) -> tuple[int, int]:
    for platform_index, platform in enumerate(pyopencl.get_platforms()):
        for device_index, device in enumerate(platform.get_devices()):
            if name.lower() in device.name.lower():
                return platform_index, device_index
    sys.exit(f"No OpenCL device is called {name}.")


def main() -> None:
    platform, device = find_device(sys.argv[1])
    size = int(sys.argv[2])
    space: dict[str, list[int]] = json.loads(sys.argv[3])
    a, b = numpy.random.default_rng(1).random((2, size, size), dtype=numpy.float32)
    expected = a @ b
    parameters = {name.upper(): values for name, values in space.items()}
    parameters |= {"WHOLE_TILES": [1], "block_size_x": [32, 64, 128, 256, 512, 1024]}

    start = time.perf_counter()
    results, _ = kernel_tuner.tune_kernel(
        "blocked",
        (FOLDER / "blocked.cl").read_text("utf-8"),
        (size, size),
        [numpy.zeros_like(a), a, b, numpy.uint32(size)],
        parameters,
        grid_div_x=["TILE_N"],
        grid_div_y=["TILE_M"],
        restrictions=is_valid,
        answer=[expected, None, None, None],
        atol=2e-5 * size / 4,
        lang="OpenCL",
        compiler_options=["-I", str(FOLDER)],
        platform=platform,
        device=device,
        quiet=True,
    )
    seconds = time.perf_counter() - start
    best = min((one for one in results if isinstance(one.get("time"), float)), key=lambda one: one["time"])
    winner = {name: int(best[name.upper()]) for name in space}
    print(json.dumps({"seconds": seconds, "tried": len(results), "winner": winner}))


if __name__ == "__main__":
    main()
