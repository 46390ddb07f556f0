#!/usr/bin/env python3
"""Measures a sweep locally and through a real sshd on loopback, behind a link with added delay; then drops the link.

Usage: remote.py KERNELSCOPE [--scenario ID] [--delay MS] [--rounds N] [--point-budget SECONDS]
Needs ssh, ssh-keygen and sshd. The server it starts takes one throwaway key and listens on 127.0.0.1 only.
"""

import argparse
import asyncio
import csv
import io
import os
import shlex
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

LOOPBACK = "127.0.0.1"


@dataclass
class Sweep:
    status: int
    seconds: float
    rows: list[dict[str, str]]
    errors: str


class SlowLink:
    """Forwards connections to a port, and delays each direction by half the round trip."""

    def __init__(self, port: int, round_trip: float) -> None:
        self.port = port
        self.one_way = round_trip / 2
        self.writers: list[asyncio.StreamWriter] = []

    async def open(self) -> int:
        self.server = await asyncio.start_server(self._serve, LOOPBACK, 0)
        return self.server.sockets[0].getsockname()[1]

    def drop(self) -> None:
        self.server.close()
        for writer in self.writers:
            writer.close()

    async def _serve(self, near_reader: asyncio.StreamReader, near_writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, self.port)
        self.writers += [near_writer, far_writer]
        await asyncio.gather(self._carry(near_reader, far_writer), self._carry(far_reader, near_writer),
                             return_exceptions=True)

    async def _carry(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        while data := await source.read(1 << 16):
            later(self.one_way, target.write, data)
        later(self.one_way, target.close)


def start_sshd(folder: Path) -> tuple[subprocess.Popen[bytes], int]:
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "banner").write_text("Welcome. This banner must do no harm.\n")
    (folder / "config").write_text(
        f"ListenAddress {LOOPBACK}:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        f"Banner {folder}/banner\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
        "UsePAM no\nPidFile none\nLogLevel ERROR\n")
    server = subprocess.Popen([shutil.which("sshd") or "/usr/sbin/sshd", "-D", "-e", "-f", folder / "config"])
    time.sleep(0.5)
    return server, port


async def sweep(command: list[str]) -> Sweep:
    start = time.monotonic()
    process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, errors = await process.communicate()
    rows = list(csv.DictReader(io.StringIO(output.decode())))
    return Sweep(await process.wait(), time.monotonic() - start, rows, errors.decode())


def time_ratios(one: Sweep, other: Sweep) -> list[float]:
    return [float(a["time_s"]) / float(b["time_s"])
            for a, b in zip(one.rows, other.rows, strict=True) if a["verified"] == b["verified"] == "yes"]


def describe(ratios: list[float]) -> str:
    low, middle, high = statistics.quantiles(ratios, n=4)
    return f"median {middle:.3f}, quartiles {low:.3f} to {high:.3f}"


async def compare(options: argparse.Namespace, folder: Path, port: int) -> None:
    link = SlowLink(port, options.delay / 1000)
    program = options.kernelscope.resolve()
    # A login has none of the variables by which this shell may find its drivers.
    drivers = [f"{name}={value}" for name, value in os.environ.items() if name.startswith(("OCL_ICD", "LD_LIBRARY"))]
    command = shlex.join(["env", *drivers, f"{program}-runner"])
    runner = (f"ssh -F none -p {await link.open()} -i {folder}/user -o BatchMode=yes -o StrictHostKeyChecking=no "
              f"-o UserKnownHostsFile={folder}/known {LOOPBACK} \"{command}\"")
    local = [str(program), "run", options.scenario, "--csv", "-", "--point-budget", str(options.point_budget)]
    remote = [*local, "--runner", runner]

    previous = await sweep(local)
    # Listing the devices is the login and one round trip, which every run begins with.
    listings = [await sweep([str(program), "devices", *route]) for route in (["--runner", runner], []) * 3]
    login = min(one.seconds for one in listings[::2]) - min(one.seconds for one in listings[1::2])
    durations, against_local, against_itself = [], [], []
    for _ in range(options.rounds):
        far, near = await sweep(remote), await sweep(local)
        if far.status or near.status:
            raise SystemExit(far.errors + near.errors)
        if far.rows[0]["device"] != near.rows[0]["device"]:
            raise SystemExit(f"The remote runner chose {far.rows[0]['device']}, and the local one {near.rows[0]['device']}.")
        print(f"local {near.seconds:.1f} s, remote {far.seconds:.1f} s, {len(far.rows)} points")
        durations.append((far.seconds - login) / near.seconds)
        against_local += time_ratios(far, near)
        against_itself += time_ratios(previous, near)
        previous = near
    print(f"{options.scenario} on {previous.rows[0]['device']}, {options.delay:g} ms added to each round trip")
    print(f"Duration, remote / local, without {login:.2f} s of login: {statistics.median(durations):.2f} (target: 1.1)")
    print(f"Figures, remote / local: {describe(against_local)}")
    print(f"Figures, local / local:  {describe(against_itself)}")

    asyncio.get_running_loop().call_later(1 + previous.seconds / 2, link.drop)
    cut = await sweep(remote)
    kept = sum(row["verified"] == "yes" and row["status"] == "ok" for row in cut.rows)
    print(f"Link dropped halfway: exit status {cut.status}, {kept} checked points kept")
    print(*cut.errors.splitlines()[-2:], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kernelscope", type=Path)
    parser.add_argument("--scenario", default="gather")
    parser.add_argument("--delay", type=float, default=50)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--point-budget", type=float, default=0.3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        server, port = start_sshd(Path(name))
        try:
            asyncio.run(compare(options, Path(name), port))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
