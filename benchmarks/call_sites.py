#!/usr/bin/env python3
"""Measures the cost of finding the user's line, and of sampling. Needs the build that `make test` makes."""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
MARKER = BUILD / "tests" / "sites" / "libgpuwhy_marker.so"
DEPTHS = (0, 10, 40)

# Each prints the time of one capture, in many rounds, under so many frames of a library.
PYTHON_CAPTURES = """
import ctypes, sys
capture = ctypes.CDLL(sys.argv[1]).capture_ns
capture.restype = ctypes.c_double
exec(compile("def call(n): return call(n - 1) if n else capture(2000)", "/site-packages/torch/a.py", "exec"))
for _ in range(101): print(call(int(sys.argv[2])))
"""
NATIVE_CAPTURES = r"""
#include <stdio.h>
#include <stdlib.h>
extern "C" double capture_ns(int);
double call(int n) { return n ? call(n - 1) : capture_ns(2000); }
int main(int, char** words) { for (int i = 0; i < 101; ++i) printf("%f\n", call(atoi(words[1]))); }
"""
# Prints its parent's share of one core, in percent, and peak memory, in MB.
SAMPLED = """
import os, re, sys, time
def parent(name): return open(f"/proc/{os.getppid()}/{name}").read()
def clocks(): return int(parent("schedstat").split()[0]), time.monotonic_ns()
def work(depth):
    if depth: return work(depth - 1)
    while time.monotonic() < end: time.sleep(0.001)
end = time.monotonic() + 10
for _ in range(int(sys.argv[1]) - 1):
    if os.fork() == 0: work(40); os._exit(0)
time.sleep(2); before = clocks(); work(40); after = clocks()
print(100 * (after[0] - before[0]) / (after[1] - before[1]))
print(int(re.search(r"VmHWM:\\s*(\\d+)", parent("status"))[1]) / 1000)
"""


def numbers_from(*command: object) -> list[float]:
    words = [str(word) for word in (BUILD / "bin" / "gpuwhy", "run", *command)]
    return [float(line) for line in subprocess.run(words, capture_output=True, check=True).stdout.split()]


def show_captures(name: str, *command: object) -> None:
    medians = [statistics.median(numbers_from(*command, depth)) for depth in DEPTHS]
    print(name, *(f"{ns:.0f} ns under {depth} frames" for ns, depth in zip(medians, DEPTHS)), sep="; ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="*", default=[sys.executable], help="the interpreters to measure")
    pythons = parser.parse_args().python
    with tempfile.TemporaryDirectory() as folder:
        script, program = Path(folder) / "captures.py", Path(folder) / "captures"
        script.write_text(PYTHON_CAPTURES)
        for python in pythons:
            show_captures(python, python, script, MARKER)
        compiler = ["c++", "-o", str(program), "-xc++", "-", "-xnone", str(MARKER)]
        subprocess.run(
            [*compiler, f"-Wl,-rpath={MARKER.parent}"], input=NATIVE_CAPTURES, text=True, check=True
        )
        show_captures("native", program)
    for processes in (1, 64):
        percent, megabytes = numbers_from(pythons[0], "-c", SAMPLED, processes)
        print(f"sampling {processes} Python processes: {percent:.1f}% of a core, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
