"""Measures what `gpuwhy run` costs OpenCL programs, on the first GPU or else the first device."""

from __future__ import annotations

import argparse
import os
import subprocess
from pathlib import Path

from overhead import peak_megabytes
from pairs import GPUWHY, interleaved_pairs, median_of, pairs_in_turns, percent_slower, time_command

LAUNCHES = GPUWHY.parents[1] / "lib" / "gpuwhy" / "examples" / "opencl_launches"
PARTS = ("kernels", "launches", "memory")
KERNEL_ITEMS = 4096
KERNEL_S = 105e-6


def workload(items: int, rounds: int, launches: int) -> list[str | Path]:
    return [LAUNCHES, str(items), str(rounds), str(launches)]


def launch_s(items: int, rounds: int, launches: int) -> float:
    return time_command(workload(items, rounds, launches)).loop_s / launches


def measure_kernels(options: argparse.Namespace) -> None:
    rounds = 1000
    for _ in range(3):
        rounds = max(1, round(rounds * KERNEL_S / launch_s(KERNEL_ITEMS, rounds, 300)))
    launches = round(options.seconds / KERNEL_S)
    pairs = interleaved_pairs(workload(KERNEL_ITEMS, rounds, launches), options.pairs)
    each_us = median_of(pairs, lambda bare, _: 1e6 * bare.loop_s / launches).value
    print(f"  {launches:,} kernels of {each_us:.0f} us:", median_of(pairs, percent_slower).text("%"))


def measure_launches(options: argparse.Namespace) -> None:
    launches = round(options.seconds / launch_s(1, 0, 20_000))
    pairs = pairs_in_turns(workload(1, 0, launches), options.pairs)
    each_us = median_of(pairs, lambda bare, _: 1e6 * bare.loop_s / launches).value
    added = median_of(pairs, lambda bare, ours: 1e6 * (ours.loop_s - bare.loop_s) / launches)
    print(f"  {launches:,} empty launches of {each_us:.2f} us:", added.text(" us a launch"))


def measure_memory() -> None:
    observed: list[str | Path] = [GPUWHY, "run"]
    for label, prefix, launches in (
        ("bare", [], 100_000),
        ("observed", observed, 100_000),
        ("observed", observed, 1_000_000),
    ):
        peaks = peak_megabytes([*prefix, *workload(1, 0, launches)])
        sizes = ", ".join(f"{name} {megabytes:.0f} MB" for name, megabytes in sorted(peaks.items()))
        print(f"  {label}, {launches:,} launches: {sizes}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=5, help="the length of each timed loop")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    if not os.access(LAUNCHES, os.X_OK):
        parser.error(f"needs {LAUNCHES}: run make")

    print(subprocess.run(workload(1, 0, 1), capture_output=True, text=True).stdout.partition("\n")[0])
    for part in options.parts or PARTS:
        print(part, flush=True)
        if part == "kernels":
            measure_kernels(options)
        elif part == "launches":
            measure_launches(options)
        else:
            measure_memory()


if __name__ == "__main__":
    main()
