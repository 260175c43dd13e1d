"""A PyTorch script that picks "cuda if available, else cpu" is told why it ran on the CPU."""

import sys

import pytest
from harness import EXAMPLES, diagnose, guilty_line
from planting import TOOLKIT_STUB, library_path

pytestmark = pytest.mark.gpu

SCRIPT = EXAMPLES / "torch_cuda_or_cpu.py"
NO_SUCH_GPU = "63"


def on_the_cpu(*arguments, cause, env=None):
    seen = diagnose(sys.executable, *arguments, env=env)
    assert seen.stdout.endswith("on cpu\n")
    assert (seen.status, seen.verdict, seen.problems) == (0, "no-gpu", [cause])
    return seen


def test_a_device_that_is_not_there():
    seen = on_the_cpu(SCRIPT, cause="devices-hidden", env={"CUDA_VISIBLE_DEVICES": NO_SUCH_GPU})
    assert seen.blamed("devices-hidden") == guilty_line(SCRIPT, "devices-hidden")


def test_the_script_hides_the_gpu_itself_and_pytorch_asks_only_nvml():
    code = f"import os, torch; os.environ['CUDA_VISIBLE_DEVICES'] = '{NO_SUCH_GPU}'\n{SCRIPT.read_text()}"
    seen = on_the_cpu("-c", code, cause="devices-hidden", env={"PYTORCH_NVML_BASED_CUDA_CHECK": 1})
    assert "the program set this value itself" in seen.finding("devices-hidden")["evidence"][-1]


def test_an_empty_driver(tmp_path):
    (tmp_path / "libcuda.so.1").touch()
    seen = on_the_cpu(SCRIPT, cause="library-corrupt", env={"LD_LIBRARY_PATH": library_path(tmp_path)})
    assert seen.finding("library-corrupt")["evidence"][-1].startswith("a good copy lies at")


def test_the_toolkits_stub(tmp_path):
    (tmp_path / "libcuda.so.1").symlink_to(TOOLKIT_STUB.resolve(strict=True))
    seen = on_the_cpu(SCRIPT, cause="driver-stub-loaded", env={"LD_LIBRARY_PATH": library_path(tmp_path)})
    assert seen.finding("driver-stub-loaded")["evidence"][-1].startswith("the real driver is")


def test_a_script_that_never_asks():
    seen = on_the_cpu(SCRIPT, "--cpu", cause="gpu-never-requested")
    assert seen.blamed("gpu-never-requested") == guilty_line(SCRIPT, "gpu-never-requested")


def test_the_c_sample_uses_a_healthy_gpu():
    seen = diagnose(EXAMPLES / "cuda_or_cpu")
    assert seen.stdout == "sum 7340032, on the GPU\n"
    assert (seen.run["gpu_used"], seen.problems) == (True, [])
