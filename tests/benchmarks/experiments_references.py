"""What experiments.py measures, and the figures that it should find.

The references are medians from a small stand-alone OpenCL program: on an NVIDIA H100 80GB HBM3 with driver 580, and on
PoCL 3.1 with 2 EPYC cores.
"""

from dataclasses import dataclass
from enum import Enum

MIB = 2**20


class Unit(Enum):
    """A column of kernelscope's CSV, its scale and its name."""

    US = ("time_s", 1e-6, "us")
    MS = ("time_s", 1e-3, "ms")
    GB_S = ("bytes_per_s", 1e9, "GB/s")
    GFLOP_S = ("flop_per_s", 1e9, "GFLOP/s")
    TFLOP_S = ("flop_per_s", 1e12, "TFLOP/s")


@dataclass(frozen=True)
class Table:
    """One run of kernelscope. A variant has a reference, or None, for each value of the swept parameter."""

    scenario: str
    fixed: str
    swept: str
    values: list[int | str]
    unit: Unit
    references: dict[str, list[float | None]]


@dataclass(frozen=True)
class Target:
    """A bound on one verified figure of a table, or on its ratio to another variant's."""

    table: Table
    variant: str
    value: int | str
    at_least: float = 0
    at_most: float = float("inf")
    relative_to: str | None = None


@dataclass(frozen=True)
class Hardware:
    tables: list[Table]
    targets: list[Target]
    sweep_seconds: float


ENQUEUE_SIZES: list[int | str] = [MIB, 8 * MIB, 12 * MIB, 64 * MIB]
WIDTHS: list[int | str] = [1, 2, 4, 8, 16]
SLOTS: list[int | str] = [1, 4, 32]
ALL_ITEMS = f"items={2**27}"

GATHER = Table("gather", "data_bytes=4GiB group=256", "block_bytes", [4, 32, 64, 128, 256, 1024, 4096], Unit.GB_S, {
    "scalar": [128, 1015, 2009, 2858, 2961, 2970, 2969],
    "tuned": [None, 1021, 2035, 2921, 3082, 3080, 3086],
    "sorted": [None] * 7,
    "naive": [128, 1016, 2020, 2871, 2900, 2906, 8020],
})
ATOMICS = Table("atomics", f"{ALL_ITEMS} input=data", "slots", SLOTS, Unit.MS, {
    "global": [3.36] * 3, "local": [0.616, 0.614, 0.615], "tree": [None] * 3, "tuned": [0.174] * 3,
})
TRANSPOSE = Table("transpose", "", "size", [16384], Unit.GB_S, {
    "copy": [3065], "naive": [None], "tiled": [None], "padded": [None],
})
MATMUL = Table("matmul", "", "size", [4096], Unit.TFLOP_S, {name: [None] for name in ("naive", "tiled", "blocked", "pipelined")})

H100 = Hardware(
    tables=[
        Table("enqueue", "buffers=separate", "buffer_bytes", ENQUEUE_SIZES, Unit.US, {
            "grouped": [5.7, 8.3, 11.4, 70.3], "interleaved": [5.6, 12.1, 16.7, 70.2],
        }),
        Table("enqueue", "buffers=shared", "buffer_bytes", ENQUEUE_SIZES, Unit.US, {
            "interleaved": [5.6, 8.2, 11.5, 70.3],
        }),
        GATHER,
        Table("dead-code", f"items={2**20} rounds=64 iterations=64", "optimise", ["on", "off"], Unit.US, {
            "discarded": [7.5, 53e3], "overwritten": [92, 53e3], "carried": [1165, 53e3], "guarded": [1165, 53e3],
        }),
        Table("vectors", "workload=stream", "width", WIDTHS, Unit.GB_S, {
            "packed": [2798, 3073, 3074, 3052, 2877], "scalar-loop": [2798, 2922, 1870, 1128, 810],
        }),
        Table("vectors", "workload=arithmetic", "width", WIDTHS, Unit.TFLOP_S, {
            "packed": [63.3, 65.0, 64.3, 64.4, 64.7],
        }),
        Table("atomics", f"{ALL_ITEMS} input=ones", "slots", SLOTS, Unit.MS, {
            "global": [3.09] * 3, "local": [0.391, 0.389, 0.389],
        }),
        ATOMICS,
        Table("atomics", f"{ALL_ITEMS} input=data bins=2 per_item=32", "slots", [1, 4], Unit.MS, {
            "local": [0.329, 0.175],
        }),
        TRANSPOSE,
        MATMUL,
    ],
    targets=[
        Target(GATHER, "tuned", 256, at_least=3000),
        Target(ATOMICS, "tuned", 1, at_most=0.185),
        Target(TRANSPOSE, "padded", 16384, at_least=0.90, relative_to="copy"),
        Target(MATMUL, "blocked", 4096, at_least=0.55 * 65.5),
    ],
    sweep_seconds=5,
)

CPU = Hardware(
    tables=[
        Table("enqueue", "buffers=separate", "buffer_bytes", [MIB, 4 * MIB, 8 * MIB, 64 * MIB], Unit.US, {
            "grouped": [None] * 4, "interleaved": [None] * 4,
        }),
        Table("dead-code", f"items={2**12} rounds=64 iterations=64", "optimise", ["on", "off"], Unit.MS, {
            "discarded": [0.0008, None], "overwritten": [0.0097, None], "carried": [94, None], "guarded": [98, None],
        }),
        Table("vectors", "workload=arithmetic", "width", WIDTHS, Unit.GFLOP_S, {"packed": [2.2, 4.3, 8.4, 16.8, 33.4]}),
        Table("atomics", f"{ALL_ITEMS} input=data", "slots", [1], Unit.MS, {"global": [1215], "tuned": [45]}),
        Table("atomics", f"{ALL_ITEMS} input=data", "slots", SLOTS, Unit.MS, {"local": [779, 685, 920]}),
    ],
    targets=[],
    sweep_seconds=30,
)

HARDWARE = {"h100": H100, "cpu": CPU}
