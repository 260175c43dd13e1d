"""Why there is no GPU work: each fault is planted for real, and found by the real loader."""

import platform
import signal
import subprocess
import sys

import pytest
from harness import EXAMPLES, ROOT, diagnose, environment, guilty_line
from planting import PROGRAMS, TOOLKIT_STUB, Machine, compile_c, compile_library, library_path

SAMPLE = EXAMPLES / "cuda_or_cpu"
DRIVER_LOADS = subprocess.run(
    [sys.executable, "-c", "import ctypes; ctypes.CDLL('libcuda.so.1')"], capture_output=True
)
without_driver = pytest.mark.skipif(DRIVER_LOADS.returncode == 0, reason="a real driver would be found")

COMPUTE = """
import time
end = time.process_time() + 0.5
while time.process_time() < end: sum(range(10_000))
"""


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    path = tmp_path_factory.mktemp("driver") / "libcuda.so.1"
    return compile_library(path, PROGRAMS / "mock_driver.c", "-lc")


@pytest.fixture
def gpu_machine(tmp_path):
    return Machine(tmp_path, "nvidia")


def script(folder, *libraries, before="", after=""):
    """A Python program that loads libraries of these names, as a framework would."""
    loads = "".join(f"ctypes.CDLL({str(compile_library(folder / name))!r}); " for name in libraries)
    path = folder / "program.py"
    path.write_text(f"import ctypes, os\n{before}\n{loads}\n{after}\n")
    return [sys.executable, path]


def pasted(finding, then, env):
    """The output of a command, in a shell that was first given the commands of the finding's fix."""
    commands = finding["fix"].split("\n")[1:]
    assert commands
    shell = ["sh", "-ec", "\n".join([*commands, then])]
    return subprocess.run(shell, env=environment(env), capture_output=True, text=True, check=True).stdout


def test_a_program_without_gpu_code_gets_one_note():
    seen = diagnose("ls", env={"CUDA_VISIBLE_DEVICES": ""})
    assert [(found["id"], found["severity"]) for found in seen.report["findings"]] == [
        ("no-gpu-code", "note")
    ]
    assert (seen.verdict, seen.run["gpu_used"]) == ("healthy", False)


@pytest.mark.parametrize(("gpu", "evidence"), [(None, "holds no GPU"), ("amd", "an AMD GPU (1002:2335")])
@without_driver
def test_a_machine_without_an_nvidia_card(tmp_path, gpu, evidence):
    seen = Machine(tmp_path, gpu).diagnose(SAMPLE)
    assert (seen.verdict, seen.problems, seen.status) == ("no-gpu", ["no-gpu-hardware"], 0)
    assert evidence in seen.finding("no-gpu-hardware")["evidence"][0]
    assert seen.stdout == "sum 7340032, on the CPU\n"


@without_driver
def test_a_missing_driver_shows_the_search(gpu_machine, tmp_path):
    seen = gpu_machine.diagnose(SAMPLE, env={"LD_LIBRARY_PATH": tmp_path})
    assert seen.problems == ["driver-library-missing"]
    evidence = "\n".join(seen.finding("driver-library-missing")["evidence"])
    assert f"it is not in {tmp_path}, " in evidence
    assert "580.178.04" in evidence


DAMAGE = {
    "is empty": lambda path, whole: path.write_bytes(b""),
    "is a text file": lambda path, whole: path.write_text("libcuda.so.580.178.04"),
    "is cut short: it has 40 bytes": lambda path, whole: path.write_bytes(whole[:40]),
    "is cut short: it has 2,000 bytes": lambda path, whole: path.write_bytes(whole[:2000]),
    "is not a shared library": lambda path, whole: path.write_bytes(bytes(len(whole))),
    "is not a file": lambda path, whole: path.mkdir(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_driver_ahead_of_a_good_one(tmp_path, driver, damage):
    bad = tmp_path / "it's $here" / "libcuda.so.1"
    bad.parent.mkdir()
    DAMAGE[damage](bad, driver.read_bytes())
    env = {"LD_LIBRARY_PATH": f"{bad.parent}/:{driver.parent}"}
    seen = diagnose(SAMPLE, env=env)
    assert set(seen.problems) - {"no-gpu-hardware"} == {"library-corrupt"}
    assert seen.status == (-signal.SIGBUS if "2,000" in damage else 0)
    finding = seen.finding("library-corrupt")
    assert finding["evidence"][1].startswith(f"{bad} {damage}")
    assert finding["evidence"][2] == f"a good copy lies at {driver}"
    assert pasted(finding, "printenv LD_LIBRARY_PATH", env) == f"{driver.parent}\n"


@pytest.mark.parametrize("dangling", [False, True])
def test_the_fix_for_a_linked_library_makes_the_program_start(tmp_path, dangling):
    library = compile_library(tmp_path / "my lib" / "libcudart.so.7.0")
    main = "int answer(void); int main(void) { return answer() != 42; }"
    program = compile_c(tmp_path / "program", main, "-xnone", library, f"-Wl,-rpath,{library.parent}")
    library.rename(library.with_name("libcudart.so.7.0.28"))
    library.symlink_to("gone") if dangling else library.touch()
    seen = diagnose(program)
    assert seen.status == 127
    assert "library-missing" not in seen.problems
    assert pasted(seen.finding("library-corrupt"), f"{program} && echo started", {}) == "started\n"


def test_a_missing_runtime_is_named(tmp_path):
    library = compile_library(tmp_path / "libcudart.so.7.0")
    main = "int answer(void); int main(void) { return answer(); }"
    seen = diagnose(compile_c(tmp_path / "program", main, "-xnone", library))
    assert seen.finding("library-missing")["title"] == "libcudart.so.7.0 was not found"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="compiles for 32-bit x86")
@without_driver
def test_a_32_bit_driver_counts_only_when_no_right_one_follows(gpu_machine, tmp_path, driver):
    wrong = compile_library(tmp_path / "lib32" / "libcuda.so.1", "int cuInit;", "-m32").parent
    assert gpu_machine.diagnose(SAMPLE, env={"LD_LIBRARY_PATH": wrong}).problems == ["library-wrong-arch"]
    assert gpu_machine.diagnose(SAMPLE, env={"LD_LIBRARY_PATH": f"{wrong}:{driver.parent}"}).problems == []


@pytest.mark.parametrize("origin", ["toolkit", "compiled"])
def test_the_stub(tmp_path, origin):
    stub = tmp_path / "libcuda.so.1"
    if origin == "compiled":
        compile_library(stub, "int cuInit(void) { return 34; }")
    elif TOOLKIT_STUB.exists():
        stub.symlink_to(TOOLKIT_STUB)
    else:
        pytest.skip("needs the CUDA toolkit")
    env = {"LD_LIBRARY_PATH": tmp_path}
    seen = diagnose(SAMPLE, env=env)
    assert set(seen.problems) - {"no-gpu-hardware"} == {"driver-stub-loaded"}
    assert pasted(seen.finding("driver-stub-loaded"), "echo ${LD_LIBRARY_PATH-unset}", env) == "unset\n"


def test_independent_causes_stand_side_by_side(tmp_path):
    (tmp_path / "libcuda.so.1").touch()
    seen = Machine(tmp_path).diagnose(SAMPLE, env={"LD_LIBRARY_PATH": tmp_path, "CUDA_VISIBLE_DEVICES": "-1"})
    assert seen.problems == ["no-gpu-hardware", "devices-hidden", "library-corrupt"]


@pytest.mark.parametrize("value", ["3", "", "GPU-ffff"])
def test_hidden_devices_are_blamed_on_the_line_that_starts_cuda(gpu_machine, driver, value):
    seen = gpu_machine.diagnose(SAMPLE, env={"LD_LIBRARY_PATH": driver.parent, "CUDA_VISIBLE_DEVICES": value})
    assert seen.problems == ["devices-hidden"]
    assert seen.blamed("devices-hidden") == guilty_line(
        ROOT / "examples/setup/cuda_or_cpu.c", "devices-hidden"
    )


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_script_that_hides_the_gpu_and_never_starts_the_driver(gpu_machine, tmp_path, driver, when):
    command = script(tmp_path, "libtorch_cuda.so", **{when: "os.environ['CUDA_VISIBLE_DEVICES'] = '3'"})
    seen = gpu_machine.diagnose(*command, env={"LD_LIBRARY_PATH": library_path(driver.parent)})
    assert seen.problems == ["devices-hidden"]
    assert seen.finding("devices-hidden")["title"] == "CUDA_VISIBLE_DEVICES=3 hides every GPU"


def test_a_program_that_never_asks_is_shown_its_hot_line(gpu_machine, tmp_path, driver):
    command = script(tmp_path, "libtorch_cpu.so", "libtorch_cuda.so", after=COMPUTE)
    seen = gpu_machine.diagnose(*command, env={"LD_LIBRARY_PATH": library_path(driver.parent)})
    assert (seen.verdict, seen.problems) == ("no-gpu", ["gpu-never-requested"])
    assert seen.blamed("gpu-never-requested") == ("program.py", 7)


@pytest.mark.parametrize(
    ("launcher", "flags", "library", "unseen"),
    [
        ([], ["--without", "cupti"], "libcuda.so.1", "--without cupti"),
        ([], [], "libvulkan.so.1", "work done through libvulkan"),
        (["env", "-u", "LD_AUDIT", "-u", "GPUWHY_SESSION"], [], "libcuda.so.1", "without gpuwhy's variables"),
    ],
)
def test_work_that_could_go_unseen_is_never_denied(
    gpu_machine, tmp_path, driver, launcher, flags, library, unseen
):
    command = script(tmp_path, "libtorch_cuda.so", library, after=COMPUTE)
    env = {"LD_LIBRARY_PATH": library_path(driver.parent)}
    seen = gpu_machine.diagnose(*launcher, *command, flags=flags, env=env)
    assert (seen.verdict, seen.problems, seen.run["gpu_used"]) == ("unknown", [], None)
    assert unseen in seen.unseen


def test_a_cpu_only_pytorch(gpu_machine, tmp_path):
    assert gpu_machine.diagnose(*script(tmp_path, "libtorch_cpu.so", after=COMPUTE)).problems == [
        "cpu-only-build"
    ]


def test_jax_is_cpu_only_until_a_plugin_is_installed(gpu_machine, tmp_path):
    command = script(tmp_path, "jaxlib/libjax_common.so")
    assert gpu_machine.diagnose(*command).problems == ["cpu-only-build"]
    (tmp_path / "jax_plugins").mkdir()
    assert gpu_machine.diagnose(*command).problems == []


def test_without_the_audit_the_driver_is_sought_by_gpuwhy(tmp_path, driver):
    (tmp_path / "libcuda.so.1").touch()
    command = script(tmp_path, "libcudart.so.12", after=COMPUTE)
    env = {"LD_LIBRARY_PATH": library_path(tmp_path)}
    assert (
        diagnose(*command, flags=["--without", "audit"], env=env).finding("library-corrupt")["certainty"]
        == "likely"
    )
    assert diagnose("true", flags=["--without", "audit"], env=env).problems == []
