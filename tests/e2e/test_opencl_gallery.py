"""Every OpenCL sample runs for real, on whatever device is here: PoCL, where there is no GPU."""

import pytest
from harness import BUILD, diagnose, guilty_line
from opencl_gallery import GALLERY, MONTE_CARLO_PI, SOURCES, assert_blamed, assert_healthy, samples_of

PRETEND_GPU = {
    "OCL_ICD_VENDORS": BUILD / "tests" / "opencl" / "libpretend_gpu.so",
    "POCL_DEVICES": "basic pthread",
}


def env_of(sample):
    return PRETEND_GPU if "opencl-cpu-device" in sample.causes else {}


@pytest.mark.parametrize("sample", GALLERY, ids=str)
def test_broken_sample_is_blamed_on_its_line(sample):
    found = diagnose(*sample.command, env=env_of(sample))
    assert_blamed(sample, found)
    assert found.verdict == ("no-gpu" if sample.causes[0].startswith("opencl-") else "problems")


@pytest.mark.parametrize("sample", GALLERY, ids=str)
def test_fixed_twin_is_healthy(sample):
    assert_healthy(diagnose(*sample.command, "--fixed", env=env_of(sample)))


def test_monte_carlo_pi_is_told_its_whole_story():
    found = diagnose(*MONTE_CARLO_PI.command)
    assert "never freed" in found.finding("context-churn")["title"]
    assert found.run["top_kernels"][0]["name"] == "throw_darts"
    warnings = "opencl-build-warnings"
    assert found.blamed(warnings) == guilty_line(SOURCES / MONTE_CARLO_PI.source, warnings)
    assert found.finding(warnings)["evidence"][0].startswith("line 4, column")


def test_fix_names_the_gpu_in_the_programs_own_terms():
    in_c, in_python = (
        diagnose(*sample.command, env=PRETEND_GPU).finding("opencl-cpu-device")["fix"]
        for sample in samples_of("opencl-cpu-device")
    )
    assert in_c.startswith("take platform 0, device 1: pass platforms[0] to clGetDeviceIDs")
    assert "PYOPENCL_CTX=0:1" in in_python
