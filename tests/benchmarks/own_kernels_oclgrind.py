"""Counts a whole launch's work with Oclgrind's own plugins, which share no code with KernelScope's."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

SECONDS_ALLOWED = 8


@dataclass(frozen=True)
class Counts:
    invalid_accesses: bool
    races: bool
    global_bytes: int
    uses_built_ins: bool  # Oclgrind does not count the bytes of images, atomics, vload and the like.
    most_flops: int  # It counts instructions and not their lanes, so this takes the widest vector of the source.


def count_with_oclgrind(run_once: Path, folder: Path, variant: str, size: int) -> Counts | None:
    command = ["oclgrind", "--inst-counts", "--data-races", "--max-errors", "3"]
    command += [str(run_once), str(folder), f"n={size}", "--variant", variant]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=SECONDS_ALLOWED, check=False)
    except subprocess.TimeoutExpired:
        return None
    sections = re.finditer(rf"Instructions executed for kernel '{re.escape(variant)}':\n((?:.+\n)*)", done.stdout)
    # KernelScope's helpers, such as 'fill', may have the kernel's name. They run as only a few work-items.
    section = max(sections, key=lambda one: sum(int(count) for count in re.findall(r"(\d+) - ret", one[1].replace(",", ""))), default=None)
    if not section or "FATAL ERROR" in done.stderr:
        return None
    counted = [(int(count.replace(",", "")), what) for count, what in re.findall(r"([\d,]+) - (.*)", section[1])]
    sizes = re.findall(r"(?:load|store) (?:global|constant) \(([\d,]+) bytes\)", section[1])
    sources = "".join(path.read_text("latin-1") for path in folder.rglob("*") if path.is_file())
    lanes = max(map(int, re.findall(r"(?:float|double|vload|vload_half)(\d+)\b", sources)), default=1)
    floating = r"^f(add|sub|mul|div|rem|neg)$|^call (llvm\.fmuladd|_Z\d+(?!get_)\w+?(Dv\d+_)?[fd])"
    return Counts(
        invalid_accesses=bool(re.search(r"Invalid (read|write)", done.stderr)),
        # A compare-and-swap loop reads its word plainly on purpose.
        races="data race" in done.stderr and "cmpxchg" not in section[1],
        global_bytes=sum(int(size.replace(",", "")) for size in sizes),
        uses_built_ins=bool(re.search(r"call \S*(image|atom|vload|vstore|memcpy|memmove|memset|async)", section[1])),
        most_flops=lanes * sum(count * (2 if what.startswith("call") else 1) for count, what in counted if re.search(floating, what)),
    )
