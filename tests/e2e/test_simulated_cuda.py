"""The real CUDA agent and recorder, on the simulated driver and CUPTI of tests/simulated_gpu."""

import shutil
import signal
import sys

import pytest
from harness import BUILD, EXAMPLES, ROOT, diagnose, guilty_line

SIMULATED = BUILD / "tests" / "simulated_gpu"
ENV = {"CUDA_HOME": SIMULATED, "LD_LIBRARY_PATH": SIMULATED / "lib", "CONDA_PREFIX": None}
DAMPING = EXAMPLES / "cuda_damping"
PRELUDE = """
import ctypes as c, os, sys
cuda = c.CDLL("libcuda.so.1")
def work(launches):
    for _ in range(launches):
        cuda.cuLaunchKernel(None, 100_000, 1, 1, 256, 1, 1, 0, None, None, None)
    cuda.cuCtxSynchronize()
"""


def python(code, **options):
    return diagnose(sys.executable, "-c", PRELUDE + code, env=ENV, **options)


def launches(seen):
    return sum(kernel["launches"] for kernel in seen.run["top_kernels"])


@pytest.mark.parametrize("cause", ["sync-in-loop", "tiny-kernels", "pageable-transfers", "host-bound"])
def test_a_slow_program_is_blamed_on_its_own_line(cause):
    seen = diagnose(DAMPING, cause, env=ENV)
    assert (seen.status, seen.verdict, seen.problems) == (0, "problems", [cause])
    assert seen.blamed(cause) == guilty_line(ROOT / "examples" / "cuda" / "cuda_damping.cpp", cause)
    assert sum(seen.run["account"].values()) == pytest.approx(seen.run["wall_s"])
    assert "some kernels" not in seen.unseen


def test_a_healthy_program_gets_its_top_kernels():
    seen = diagnose(DAMPING, "healthy", env=ENV)
    assert (seen.verdict, seen.report["findings"], seen.run["gpu_used"]) == ("healthy", [], True)
    assert [(top["name"], top["launches"]) for top in seen.run["top_kernels"]] == [("damp(float*)", 4000)]
    assert "Nothing to fix" in seen.stderr


def test_many_calls_are_sampled_unless_all_are_asked_for():
    assert diagnose(DAMPING, "sync-in-loop", env=ENV).run["traced_share"] < 1
    full = diagnose(DAMPING, "sync-in-loop", env=ENV, flags=["--full"])
    assert (full.run["traced_share"], launches(full)) == (1, 60_000)


def test_the_script_hides_the_devices_itself():
    seen = python("os.environ['CUDA_VISIBLE_DEVICES'] = '3'\ncuda.cuInit(0)")
    assert (seen.verdict, seen.run["gpu_used"], seen.run["top_kernels"]) == ("no-gpu", False, [])


def test_a_forked_child_and_a_program_started_by_exec_are_both_followed():
    seen = python(f"""
if os.fork() == 0:
    cuda.cuInit(0)
    work(7)
    sys.exit()
os.wait()
os.execv("{DAMPING}", ["damping", "healthy"])
""")
    assert launches(seen) == pytest.approx(4007)


def test_a_child_forked_after_the_start_ends_at_once_and_adds_nothing():
    seen = python(
        "cuda.cuInit(0)\nwork(5)\nif os.fork() == 0:\n    work(3)\n    sys.exit(4)\nprint(os.wait()[1] >> 8)"
    )
    assert (seen.stdout, launches(seen)) == ("4\n", 5)


def test_forked_children_can_always_load_libraries():
    seen = python("""
import glob, signal, time
for library in glob.glob(os.path.dirname(os.__file__) + "/lib-dynload/_[a-s]*.so"):
    c.CDLL(library)
cuda.cuInit(0)
stuck = 0
for _ in range(1500):
    if os.fork() == 0:
        signal.alarm(10)
        c.CDLL("libanl.so.1")
        os._exit(0)
    stuck += os.wait()[1] != 0
print(stuck)
""")
    assert seen.stdout == "0\n"


def test_a_worker_that_skips_its_exit_handlers_is_still_known_to_have_used_the_gpu():
    seen = python("cuda.cuInit(0)\nimport time\ntime.sleep(0.02)\nwork(50)\nos._exit(0)")
    assert (seen.run["gpu_used"], seen.report["findings"]) == (True, [])
    assert launches(seen) > 45 or "some kernels" in seen.unseen


def test_a_process_that_outlives_the_command_is_not_called_healthy(tmp_path):
    started, done = tmp_path / "started", tmp_path / "done"
    seen = python(f"""
import time
if os.fork() == 0:
    cuda.cuInit(0)
    work(50)
    open({str(started)!r}, "w")
    os.closerange(1, 3)
    while not os.path.exists({str(done)!r}):
        time.sleep(0.01)
    os._exit(0)
while not os.path.exists({str(started)!r}):
    time.sleep(0.01)
""")
    done.touch()
    assert seen.verdict == "unknown"
    assert "still running when the command ended" in seen.unseen


def test_the_programs_own_profiler_gets_cupti():
    seen = python("""
cuda.cuInit(0)
work(5)
callback = c.CFUNCTYPE(None)(lambda: None)
print(c.CDLL("libcupti.so.13").cuptiSubscribe(c.byref(c.c_void_p()), callback, None))
work(9)
""")
    assert (seen.stdout, launches(seen), seen.problems) == ("0\n", 5, [])
    assert "profiler of its own" in seen.unseen


def test_a_killed_program_keeps_what_it_did():
    seen = python("import time\ncuda.cuInit(0)\nwork(50)\ntime.sleep(1)\nos.kill(os.getpid(), 9)")
    assert (seen.status, seen.run["signal"], launches(seen)) == (-signal.SIGKILL, 9, 50)


def test_a_failed_call_is_named_with_its_line():
    seen = python(
        "cuda.cuInit(0)\nwork(1)\nsys.exit(cuda.cuMemAlloc_v2(c.byref(c.c_uint64()), c.c_size_t(1 << 40)))"
    )
    assert (
        f"cuMemAlloc_v2 gave CUDA_ERROR_OUT_OF_MEMORY (2) at <string>:{PRELUDE.count(chr(10)) + 3}"
        in seen.stderr
    )


def test_without_cupti_nothing_is_claimed():
    seen = diagnose(DAMPING, "tiny-kernels", env=ENV, flags=["--without", "cupti"])
    assert (seen.status, seen.run["gpu_used"], seen.run["top_kernels"]) == (0, None, [])
    assert "--without cupti" in seen.unseen


def test_a_broken_cupti_is_reported_and_the_program_runs_on(tmp_path):
    (tmp_path / "lib").mkdir()
    shutil.copy(SIMULATED / "lib" / "libcuda.so.1", tmp_path / "lib" / "libcupti.so.13")
    seen = diagnose(DAMPING, "healthy", env={**ENV, "CUDA_HOME": tmp_path})
    assert (seen.status, seen.verdict, seen.problems) == (0, "unknown", [])
    assert "is not a whole CUPTI" in seen.unseen
