"""Measures a small overhead on a noisy machine: the median of interleaved pairs, with its interval."""

from __future__ import annotations

import math
import os
import select
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

GPUWHY = Path(os.environ.get("GPUWHY_BUILD", Path(__file__).resolve().parents[1] / "build"), "bin", "gpuwhy")
TURN_S = 1.0


@dataclass(frozen=True)
class Timing:
    wall_s: float  # of the whole command
    loop_s: float  # as the workload printed it, on a line "seconds: X"


def time_command(command: Sequence[str | Path]) -> Timing:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    wall_s = time.perf_counter() - start
    printed = [line.split()[1] for line in done.stdout.splitlines() if line.startswith("seconds:")]
    if not printed:
        raise SystemExit(f"{' '.join(map(str, command))} printed no time:\n{done.stdout}{done.stderr}")
    return Timing(wall_s, float(printed[-1]))


def interleaved_pairs(
    command: Sequence[str | Path], count: int, flags: Sequence[str | Path] = ()
) -> list[tuple[Timing, Timing]]:
    """Times the command bare and under gpuwhy. They take turns to go first, so that drift cancels."""
    observed: list[str | Path] = [GPUWHY, "run", *flags, "--", *command]
    pairs = []
    for index in range(count):
        if index % 2 == 0:
            bare, ours = time_command(command), time_command(observed)
        else:
            ours, bare = time_command(observed), time_command(command)
        print(
            f"  pair {index + 1}: loop {bare.loop_s:.3f} s bare, {ours.loop_s:.3f} s observed;"
            f" whole command {bare.wall_s:.3f} s, {ours.wall_s:.3f} s",
            flush=True,
        )
        pairs.append((bare, ours))
    return pairs


def pair_in_turns(commands: Sequence[Sequence[str | Path]]) -> list[float]:
    """How long each command runs before it prints, when they take turns and are stopped meanwhile.

    A shared machine's speed drifts by a tenth within seconds. Turns make both commands meet the same drift.
    """
    running: dict[int, subprocess.Popen[bytes]] = {}
    spent_s = [0.0] * len(commands)
    waiting = list(range(len(commands)))
    try:
        while waiting:
            index = waiting.pop(0)
            start = time.perf_counter()
            if index in running:
                os.killpg(running[index].pid, signal.SIGCONT)
            else:
                running[index] = subprocess.Popen(
                    commands[index], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
                )
            process = running[index]
            printed = process.stdout is None or select.select([process.stdout], [], [], TURN_S)[0]
            spent_s[index] += time.perf_counter() - start
            if not printed:
                os.killpg(process.pid, signal.SIGSTOP)
                waiting.append(index)
            elif b"seconds:" not in running.pop(index).communicate()[0]:
                raise SystemExit(f"{' '.join(map(str, commands[index]))} printed no time")
    finally:
        for process in running.values():
            os.killpg(process.pid, signal.SIGKILL)
    return spent_s


def pairs_in_turns(command: Sequence[str | Path], count: int) -> list[tuple[Timing, Timing]]:
    """Like interleaved_pairs, for a command that is bound by the CPU. Its start-up is timed with its loop."""
    commands: list[Sequence[str | Path]] = [command, [GPUWHY, "run", "--", *command]]
    pairs = []
    for index in range(count):
        order = 1 if index % 2 == 0 else -1
        bare_s, ours_s = pair_in_turns(commands[::order])[::order]
        print(f"  pair {index + 1}: {bare_s:.3f} s bare, {ours_s:.3f} s observed", flush=True)
        pairs.append((Timing(bare_s, bare_s), Timing(ours_s, ours_s)))
    return pairs


@dataclass(frozen=True)
class Median:
    value: float
    low: float
    high: float
    confidence: float

    def text(self, unit: str) -> str:
        interval = f"{self.confidence:.0%} interval {self.low:+.2f} to {self.high:+.2f}"
        return f"{self.value:+.2f}{unit} ({interval})"


def median_with_interval(values: Sequence[float]) -> Median:
    """The narrowest order statistics that hold the median with 90% confidence, whatever the distribution."""
    ordered = sorted(values)
    count = len(ordered)

    def confidence(trimmed: int) -> float:
        return 1 - 2 * sum(math.comb(count, below) for below in range(trimmed + 1)) / (1 << count)

    trimmed = 0
    while confidence(trimmed + 1) >= 0.9:
        trimmed += 1
    return Median(statistics.median(ordered), ordered[trimmed], ordered[-1 - trimmed], confidence(trimmed))


def median_of(pairs: Sequence[tuple[Timing, Timing]], measure: Callable[[Timing, Timing], float]) -> Median:
    return median_with_interval([measure(bare, ours) for bare, ours in pairs])


def percent_slower(bare: Timing, other: Timing) -> float:
    return 100 * (other.loop_s / bare.loop_s - 1)
