"""The agent gets in by either loader, records each call once, and changes nothing that a program can see."""

import shutil
import subprocess
import sys

import pytest
from harness import diagnose, environment
from opencl_gallery import MONTE_CARLO_PI, PROGRAMS, assert_blamed, run_program, toolkit_loader


@pytest.fixture(params=["layer", "shim"])
def env(request):
    if request.param == "layer":
        return {}
    if toolkit_loader() is None:
        pytest.skip("needs the CUDA toolkit's OpenCL loader")
    return {"LD_LIBRARY_PATH": toolkit_loader()}


def bare_output(command, env):
    return subprocess.run(command, env=environment(env), capture_output=True, text=True, check=True).stdout


def test_program_notices_nothing_and_each_launch_is_counted_once(env):
    found = run_program("probe.py", env=env)
    assert found.stdout == bare_output([sys.executable, PROGRAMS / "probe.py"], env)
    assert "result 3 times -7" in found.stdout
    assert [(kernel["name"], kernel["launches"]) for kernel in found.run["top_kernels"]] == [("count", 15)]


@pytest.mark.skipif(not shutil.which("clinfo"), reason="needs clinfo")
def test_clinfo_prints_the_same(env):
    # PoCL works its memory size out from what is free.
    env = {**env, "POCL_MEMORY_LIMIT": 1}
    found = diagnose("clinfo", env=env)
    assert found.stdout == bare_output(["clinfo"], env)
    assert found.problems == []


def test_diagnosis_is_the_same_by_either_loader(env):
    assert_blamed(MONTE_CARLO_PI, diagnose(*MONTE_CARLO_PI.command, env=env))


def test_agent_can_be_turned_off():
    found = run_program("probe.py", flags=["--without", "opencl"])
    assert found.run["top_kernels"] == []
    assert "OpenCL calls: turned off" in found.unseen
