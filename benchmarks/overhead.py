"""Measures what `gpuwhy run` costs CUDA programs. Needs an NVIDIA GPU, nvcc, PyTorch and torchvision."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from pairs import GPUWHY, interleaved_pairs, median_of, pairs_in_turns, percent_slower, time_command

HERE = Path(__file__).resolve().parent
WORKLOADS = HERE / "workloads"
RESNET = HERE.parent / "examples" / "cuda" / "torch_resnet50.py"
PARTS = ("training", "launches", "short", "memory")


@dataclass(frozen=True)
class Workload:
    command: list[str | Path]  # takes the count as its last argument
    importable: Path  # the same loop, as under_torch_profiler.py can load it
    trial_count: int
    unit: str
    cpu_bound: bool = False


def compile_launches(scratch: Path) -> Workload:
    program, library = scratch / "empty_launches", scratch / "empty_launches.so"
    nvcc: list[str | Path] = ["nvcc", "-O2", "-g", "-arch=native", WORKLOADS / "empty_launches.cu"]
    subprocess.run([*nvcc, "-o", program], check=True)
    subprocess.run([*nvcc, "-shared", "-Xcompiler=-fPIC", "-o", library], check=True)
    return Workload([program], library, 400_000, "launch", cpu_bound=True)


def find_nsys() -> str | Path | None:
    in_nsight_compute = Path("/opt/nvidia").glob("nsight-compute/*/host/target-linux-x64/nsys")
    return shutil.which("nsys") or max(in_nsight_compute, default=None)


def measure_long_runs(workload: Workload, options: argparse.Namespace, scratch: Path) -> None:
    trial_count = str(workload.trial_count)
    trial = time_command([*workload.command, trial_count])
    each_s = trial.loop_s / workload.trial_count
    count = round(options.seconds / each_s)
    print(f"  {each_s * 1e6:,.2f} us a {workload.unit}; {count:,} in each run", flush=True)
    make_pairs = pairs_in_turns if workload.cpu_bound else interleaved_pairs
    pairs = make_pairs([*workload.command, str(count)], options.pairs)
    print("  gpuwhy:", median_of(pairs, percent_slower).text("%"))
    if options.no_peers:
        return
    # The peers keep every record, so they get the trial's short run.
    peers: dict[str, list[str | Path]] = {
        "torch.profiler": [sys.executable, WORKLOADS / "under_torch_profiler.py", workload.importable]
    }
    if nsys := find_nsys():
        peers["nsys"] = [
            nsys,
            "profile",
            "-t",
            "cuda",
            "-f",
            "true",
            "-o",
            scratch / "nsys",
            *workload.command,
        ]
    for name, command in peers.items():
        print(
            f"  {name}, once: {percent_slower(trial, time_command([*command, trial_count])):+.1f}%",
            flush=True,
        )


def measure_short_runs(launches: Workload, options: argparse.Namespace) -> None:
    pairs = interleaved_pairs([*launches.command, "1"], 2 * options.pairs)
    print("  added:", median_of(pairs, lambda bare, ours: ours.wall_s - bare.wall_s).text(" s"))


def peak_megabytes(command: list[str | Path]) -> dict[str, float]:
    """The peak resident memory of the command and of its children, by name."""
    peaks: dict[str, float] = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for status in Path("/proc").glob("[0-9]*/status"):
                try:
                    fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
                except OSError:
                    continue
                if process.pid in (int(fields["Pid"]), int(fields["PPid"])) and "VmHWM" in fields:
                    name, megabytes = fields["Name"].strip(), int(fields["VmHWM"].split()[0]) * 1024 / 1e6
                    peaks[name] = max(peaks.get(name, 0), megabytes)
            time.sleep(0.05)
    return peaks


def measure_memory(launches: Workload) -> None:
    def show(label: str, prefix: list[str | Path], count: int) -> None:
        peaks = peak_megabytes([*prefix, *launches.command, str(count)])
        sizes = ", ".join(f"{name} {megabytes:.0f} MB" for name, megabytes in sorted(peaks.items()))
        print(f"  {label}, {count:,} launches: {sizes}", flush=True)

    show("bare", [], 100_000)
    show("observed", [GPUWHY, "run"], 1000)
    show("observed", [GPUWHY, "run"], 10_000_000)
    show("observed with --full", [GPUWHY, "run", "--full"], 10_000_000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--pairs", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=21, help="the length of each long run")
    parser.add_argument("--no-peers", action="store_true", help="leave out nsys and torch.profiler")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {', '.join(sorted(unknown))}")
    if shutil.which("nvcc") is None or not os.access(GPUWHY, os.X_OK):
        parser.error(f"needs nvcc on the PATH, and {GPUWHY}")

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        launches = compile_launches(scratch)
        for part in options.parts or PARTS:
            print(part, flush=True)
            if part == "training":
                measure_long_runs(Workload([sys.executable, RESNET], RESNET, 40, "step"), options, scratch)
            elif part == "launches":
                measure_long_runs(launches, options, scratch)
            elif part == "short":
                measure_short_runs(launches, options)
            else:
                measure_memory(launches)


if __name__ == "__main__":
    main()
