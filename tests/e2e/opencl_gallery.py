"""The OpenCL samples, and what each must be told."""

import importlib.util
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import EXAMPLES, ROOT, diagnose, guilty_line

SOURCES = ROOT / "examples" / "opencl"
PROGRAMS = Path(__file__).parent / "opencl"

CAUSES = [
    "context-churn",
    "debug-build",
    "device-memory-growth",
    "handle-leak",
    "opencl-build-failed",
    "opencl-cpu-device",
    "repeated-compilation",
    "repeated-random",
    "round-trips",
    "small-grid",
    "sync-in-loop",
    "tiny-kernels",
    "tiny-transfers",
]


@dataclass(frozen=True)
class Sample:
    source: str
    causes: tuple[str, ...]

    def __str__(self):
        return self.source

    @property
    def command(self):
        built = EXAMPLES / self.source
        return [sys.executable, "-B", built] if built.suffix == ".py" else [built.with_suffix("")]


def samples_of(cause):
    name = cause.removeprefix("opencl-").replace("-", "_")
    return [Sample(f"opencl_{name}.c", (cause,)), Sample(f"pyopencl_{name}.py", (cause,))]


MONTE_CARLO_PI = Sample("monte_carlo_pi.c", ("repeated-random", "context-churn"))
GALLERY = [
    *(sample for cause in CAUSES for sample in samples_of(cause)),
    MONTE_CARLO_PI,
    Sample("pyopencl_monte_carlo_pi.py", MONTE_CARLO_PI.causes),
]


def assert_blamed(sample, found):
    assert found.problems == list(sample.causes)
    for cause in sample.causes:
        assert found.blamed(cause) == guilty_line(SOURCES / sample.source, cause)


def assert_healthy(found):
    assert (found.status, found.problems, found.verdict) == (0, [], "healthy")
    assert found.run["top_kernels"]


def run_program(name, *arguments, **options):
    """Diagnoses one of the programs in opencl/."""
    return diagnose(sys.executable, "-B", PROGRAMS / name, *arguments, **options)


def toolkit_loader():
    """The folder of the CUDA toolkit's libOpenCL.so.1, which ignores layers. None if there is none."""
    wheel = importlib.util.find_spec("nvidia")
    folders = [Path(root, "cu13", "lib") for root in (wheel.submodule_search_locations if wheel else [])]
    folders.append(Path("/usr/local/cuda/lib64"))
    return next((folder for folder in folders if (folder / "libOpenCL.so.1").exists()), None)
