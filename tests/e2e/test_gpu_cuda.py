"""Real frameworks on a real GPU."""

import importlib.util
import shutil
import signal
import subprocess
import sys

import pytest
from harness import EXAMPLES, ROOT, diagnose, guilty_line

pytestmark = pytest.mark.gpu

SOURCES = ROOT / "examples" / "cuda"


def python(script, *arguments, **options):
    framework = script.split("_")[0]
    if importlib.util.find_spec(framework) is None:
        pytest.skip(f"needs {framework}")
    name = script.removesuffix(".py") + "".join(arguments).replace("--", "_")
    return diagnose(sys.executable, SOURCES / script, *arguments, keep_as=name, **options)


def assert_blames(seen, source, cause):
    assert (seen.status, seen.verdict, seen.run["gpu_used"]) == (0, "problems", True)
    assert seen.problems == [cause]
    assert seen.blamed(cause) == guilty_line(SOURCES / source, cause)
    assert sum(seen.run["account"].values()) == pytest.approx(seen.run["wall_s"])


def assert_healthy(seen):
    assert (seen.status, seen.verdict, seen.run["gpu_used"]) == (0, "healthy", True)
    assert seen.run["top_kernels"]


PAIRS = [
    ("torch_sync_in_loop.py", "sync-in-loop"),
    ("torch_pageable_transfers.py", "pageable-transfers"),
    ("torch_host_bound.py", "host-bound"),
    ("cupy_tiny_kernels.py", "tiny-kernels"),
    ("jax_sync_in_loop.py", "sync-in-loop"),
]


@pytest.mark.parametrize(("script", "cause"), PAIRS)
def test_a_slow_script_is_blamed_on_its_own_line(script, cause):
    assert_blames(python(script), script, cause)


@pytest.mark.parametrize("script", [script for script, _ in PAIRS])
def test_its_fixed_twin_is_healthy(script):
    assert_healthy(python(script, "--fixed"))


def test_resnet50_gets_no_warning():
    assert_healthy(python("torch_resnet50.py"))


def compiled(name, folder):
    if shutil.which("nvcc") is None:
        pytest.skip("needs nvcc")
    program = folder / name
    subprocess.run(
        ["nvcc", "-O2", "-g", "-cudart", "static", SOURCES / f"{name}.cu", "-o", program], check=True
    )
    return program


def test_a_statically_linked_program(tmp_path):
    program = compiled("sync_in_loop", tmp_path)
    assert_blames(diagnose(program, keep_as="cuda_sync_in_loop"), "sync_in_loop.cu", "sync-in-loop")
    assert_healthy(diagnose(program, "--fixed", keep_as="cuda_sync_in_loop_fixed"))


def test_windows_lose_no_kernels_of_two_threads(tmp_path):
    seen = diagnose(compiled("two_threads", tmp_path))
    assert_healthy(seen)
    assert seen.run["traced_share"] < 1
    assert "some kernels" not in seen.unseen


@pytest.mark.parametrize("cause", ["sync-in-loop", "tiny-kernels", "pageable-transfers", "host-bound"])
def test_a_program_that_calls_the_driver_itself(cause):
    assert_blames(diagnose(EXAMPLES / "cuda_damping", cause), "cuda_damping.cpp", cause)


@pytest.mark.parametrize("arguments", [[], ["--first"]])
def test_the_programs_own_profiler_sees_every_kernel(arguments):
    seen = python("torch_own_profiler.py", *arguments)
    assert seen.stdout == "1000 kernels\n"
    assert "profiler of its own" in seen.unseen
    assert seen.problems == []


def test_without_cupti_the_drivers_counters_still_show_use():
    seen = diagnose(EXAMPLES / "cuda_damping", "healthy", flags=["--without", "cupti"])
    assert (seen.verdict, seen.run["gpu_used"], seen.run["top_kernels"]) == ("unknown", True, [])
    assert "--without cupti" in seen.unseen


def test_a_killed_program_still_gets_its_diagnosis():
    kill_soon = '(sleep 1.5; kill -9 $$) & exec "$@"'
    seen = diagnose("sh", "-c", kill_soon, "sh", EXAMPLES / "cuda_damping", "sync-in-loop")
    assert seen.status == -signal.SIGKILL
    assert seen.problems == ["sync-in-loop"]
