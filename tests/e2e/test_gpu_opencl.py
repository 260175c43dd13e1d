"""The gallery on a real GPU. C programs reach it through the CUDA toolkit's loader, where there is one."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import diagnose, environment
from opencl_gallery import GALLERY, PROGRAMS, assert_blamed, assert_healthy, run_program, toolkit_loader

pytestmark = pytest.mark.gpu

# These verdicts rest on gaps of microseconds, so the GPU must be theirs alone.
NEED_QUIET = {"sync-in-loop", "tiny-kernels", "tiny-transfers", "small-grid"}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    """PyOpenCL's wheel has a loader of its own, which finds drivers only through a folder of .icd files."""
    vendors = tmp_path_factory.mktemp("vendors")
    (vendors / "nvidia.icd").write_text("libnvidia-opencl.so.1\n")
    folders = [toolkit_loader(), environment().get("LD_LIBRARY_PATH")]
    return {
        ".c": {"LD_LIBRARY_PATH": ":".join(str(folder) for folder in folders if folder)},
        ".py": {"OCL_ICD_VENDORS": vendors},
    }


@pytest.fixture(scope="module")
def diagnoses(env):
    def run(job):
        sample, arguments = job
        return diagnose(*sample.command, *arguments, env=env[sample.source[sample.source.rindex(".") :]])

    jobs = [(sample, arguments) for sample in GALLERY for arguments in ((), ("--fixed",))]
    alone = [job for job in jobs if NEED_QUIET.intersection(job[0].causes) and not job[1]]
    together = [job for job in jobs if job not in alone]
    with ThreadPoolExecutor(4) as pool:
        found = dict(zip(together, pool.map(run, together)))
    return found | {job: run(job) for job in alone}


@pytest.mark.parametrize("sample", GALLERY, ids=str)
def test_broken_sample_is_blamed_on_its_line(sample, diagnoses):
    found = diagnoses[sample, ()]
    print(found.stdout, found.stderr)
    if sample.causes == ("opencl-cpu-device",):
        if found.run["gpu_used"]:
            pytest.skip("the GPU is this loader's first device")
        assert "take platform" in found.finding("opencl-cpu-device")["fix"]
    assert_blamed(sample, found)


@pytest.mark.parametrize("sample", GALLERY, ids=str)
def test_fixed_twin_is_healthy_on_the_gpu(sample, diagnoses):
    found = diagnoses[sample, ("--fixed",)]
    print(found.stdout, found.stderr)
    assert_healthy(found)
    assert found.run["gpu_used"]


def test_program_notices_nothing(env):
    command = [sys.executable, PROGRAMS / "probe.py"]
    bare = subprocess.run(command, env=environment(env[".c"]), capture_output=True, text=True, check=True)
    found = run_program("probe.py", env=env[".c"])
    assert found.stdout == bare.stdout
    assert found.run["gpu_used"]
    assert [(kernel["name"], kernel["launches"]) for kernel in found.run["top_kernels"]] == [("count", 15)]


@pytest.mark.skipif(not shutil.which("clinfo"), reason="needs clinfo")
def test_clinfo_prints_the_same(env):
    bare = subprocess.run(["clinfo"], env=environment(env[".c"]), capture_output=True, text=True, check=True)
    assert diagnose("clinfo", env=env[".c"]).stdout == bare.stdout
