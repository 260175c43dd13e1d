"""Plants real faults: damaged libraries, and made-up machines in a private mount namespace."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from harness import GPUWHY, Diagnosis, environment

PROGRAMS = Path(__file__).with_name("loader_programs")
TOOLKIT_STUB = Path("/usr/local/cuda/lib64/stubs/libcuda.so")


def compile_c(output, source, *options):
    """The source is a file, or text."""
    output.parent.mkdir(parents=True, exist_ok=True)
    code = source.read_text("utf-8") if isinstance(source, Path) else source
    command = ["cc", "-x", "c", "-", "-o", output, *options]
    subprocess.run(command, input=code, text=True, check=True)
    return output


def compile_library(output, source="int answer(void) { return 42; }", *options):
    return compile_c(output, source, "-shared", "-fPIC", "-nostdlib", f"-Wl,-soname,{output.name}", *options)


def library_path(*folders):
    """LD_LIBRARY_PATH with these folders first."""
    return ":".join(filter(None, [*map(str, folders), os.environ.get("LD_LIBRARY_PATH")]))


# /proc/driver and the bus may be absent here, and then nothing real needs hiding.
MOUNTS = """
set -e
for node in null zero urandom; do mount --bind /dev/$node "$0/dev/$node"; done
mount --rbind "$0/dev" /dev
[ ! -d /proc/driver ] || mount --bind "$0/driver" /proc/driver
[ ! -d /sys/bus ] || mount --bind "$0/bus" /sys/bus
exec "$@"
"""


class Machine:
    """A machine with one PCI device: a network card, unless a GPU is given."""

    def __init__(self, folder, gpu=None):
        self.folder = folder / "machine"
        card = "bus/pci/devices/0000:00:06.0"
        files = {"dev/null": "", "dev/zero": "", "dev/urandom": "", "dev/shm/.keep": "", "driver/.keep": ""}
        files[f"{card}/class"] = "0x030200\n" if gpu else "0x020000\n"
        files[f"{card}/vendor"] = "0x1002\n" if gpu == "amd" else "0x10de\n"
        files[f"{card}/device"] = "0x2335\n"
        if gpu == "nvidia":
            files["dev/nvidia0"] = files["dev/nvidiactl"] = ""
            files["driver/nvidia/version"] = (
                "NVRM version: NVIDIA UNIX Open Kernel Module  580.178.04  Release\n"
            )
            files["driver/nvidia/gpus/0000:00:06.0/information"] = "GPU UUID: \t GPU-0a1b2c3d\n"
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.enter = ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNTS, self.folder]
        trial = subprocess.run([*self.enter, "true"], capture_output=True, text=True)
        if trial.returncode != 0:
            pytest.skip(f"needs a private mount namespace: {trial.stderr.strip()}")

    def diagnose(self, *command, flags=(), env=None):
        path = self.folder / "report.json"
        done = subprocess.run(
            [*self.enter, GPUWHY, "run", "--json", path, *flags, "--", *command],
            env=environment({"CUDA_VISIBLE_DEVICES": None, **(env or {})}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        print(done.stderr)
        return Diagnosis(done.returncode, done.stdout, done.stderr, json.loads(path.read_text("utf-8")))
