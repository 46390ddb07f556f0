"""Edits that change what a kernel computes, for any kernel."""

import re
import subprocess
from collections.abc import Iterator


def closing(text: str, start: int) -> int:
    """The index of the bracket that closes the one at `start`."""
    pair = {"(": ")", "{": "}"}[text[start]]
    depth = 0
    for index in range(start, len(text)):
        depth += (text[index] == text[start]) - (text[index] == pair)
        if depth == 0:
            return index
    return len(text) - 1


def in_bodies(source: str, kernel: str) -> Iterator[tuple[int, int]]:
    """The start and end of each definition of a kernel, the last first. Conditions may hold several."""
    for head in reversed(list(re.finditer(rf"\b{re.escape(kernel)}\s*\(", source))):
        body = re.match(r"\s*\{", source[closing(source, head.end() - 1) + 1 :])
        if body:
            start = closing(source, head.end() - 1) + body.end()
            yield start + 1, closing(source, start)


def preprocessed(source: str) -> str:
    return subprocess.run(["cpp", "-P", "-undef"], input=source, capture_output=True, encoding="latin-1", check=False).stdout


def broken_sources(source: str, kernel: str, outputs: list[str]) -> Iterator[tuple[str, str]]:
    """The subtler edit first. The caller takes the first that builds."""
    source = re.sub(r"/\*.*?\*/|//[^\n]*", lambda comment: "\n" * comment[0].count("\n"), source, flags=re.DOTALL)
    if not any(in_bodies(source, kernel)):
        # A macro defines the kernel.
        source = preprocessed(source)
    names = "|".join(map(re.escape, outputs))
    store = re.compile(rf"(\b(?:{names})\s*\[[^;=]*\](?:\.\w+)?\s*[-+]?=(?!=))([^;]*);")
    changed = skipping = source
    for start, end in in_bodies(source, kernel):
        changed = changed[:start] + store.sub(r"\1 (\2) * 9 / 8 + 1;", changed[start:end]) + changed[end:]
        skipping = skipping[:start] + " if (get_group_id(0) % 2 == 0) return; " + skipping[start:]
    # An edit in a branch that the preprocessor drops breaks nothing. The skipping shows whether it keeps the kernel.
    is_dropped = preprocessed(changed) == preprocessed(source) != preprocessed(skipping)
    if outputs and changed != source and not is_dropped:
        yield "it stores other values", changed
    if skipping != source:
        yield "every other work-group does nothing", skipping
