"""A call into a GPU library is blamed on the user's own line in C, C++ and CUDA, else on their function."""

import shutil
import subprocess

import pytest
from recordings import MARKER, PROGRAMS, marks

LINK = [f"-L{MARKER.parent}", "-lgpuwhy_marker", "-Xlinker", f"-rpath={MARKER.parent}"]
SOLVER = """\
int mark(int number);
__attribute__((noinline)) int solve(void) { return mark(__LINE__) + 1; }
"""
MAIN = "int solve(void);\nint main(void) { return solve() - 1; }\n"

# These stand in for the calls of the CUDA runtime that need a device, and for the driver that it loads.
LAUNCHES = ["cudaLaunchKernel", "__cudaLaunchKernel"]
SUCCEEDS = ["__cudaPushCallConfiguration", "__cudaPopCallConfiguration", "__cudaGetKernel"]
FAKE_RUNTIME = (
    "int mark(int); static int line; void announce(int number) { line = number; }\n"
    + "".join(f"int __wrap_{call}(void) {{ return mark(line); }}\n" for call in LAUNCHES)
    + "".join(f"int __wrap_{call}(void) {{ return 0; }}\n" for call in SUCCEEDS)
)
FAKE_DRIVER = """
int __wrap_cudaLaunchKernel(void);
__attribute__((constructor)) static void loaded(void) { __wrap_cudaLaunchKernel(); }
"""


def build(compiler, *arguments, folder):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    subprocess.run([compiler, *map(str, arguments), *LINK], cwd=folder, check=True)
    return folder / "a.out"


def assert_own_lines(found, source, count):
    assert len({number for number, _ in found}) == count
    for number, where in found:
        assert (where.get("file"), where.get("line")) == (str(source), number), where


@pytest.mark.parametrize(("compiler", "flags"), [("g++", "-O0"), ("g++", "-O2"), ("clang++", "-O2")])
def test_every_shape_of_cpp(compiler, flags, tmp_path):
    source = PROGRAMS / "shapes.cpp"
    program = build(compiler, "-std=c++20", "-pthread", "-g", flags, source, folder=tmp_path)
    assert_own_lines(marks(program), source, source.read_text().count("__LINE__"))


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "dossier à part"
    folder.mkdir()
    (folder / "solver.c").write_text(SOLVER)
    (folder / "main.c").write_text(MAIN)
    return folder


@pytest.mark.parametrize("flags", ["-g -no-pie", "-g1", "-gdwarf-4 -gz", "-g -gsplit-dwarf", "-g -flto"])
def test_every_form_of_debug_information(flags, sources):
    ((_, where),) = marks(build("gcc", "-O2", *flags.split(), "main.c", "solver.c", folder=sources))
    assert (where["file"], where["line"], where["function"]) == (str(sources / "solver.c"), 2, "solve")
    assert where["source"] == SOLVER.splitlines()[1]


def test_a_library_of_the_users_with_its_debug_information_apart(sources):
    build("gcc", "-g", "-shared", "-fPIC", "solver.c", "-o", "libsolver.so", folder=sources)
    split = "--only-keep-debug libsolver.so solver.debug", "-S --add-gnu-debuglink=solver.debug libsolver.so"
    for step in split:
        subprocess.run(["objcopy", *step.split()], cwd=sources, check=True)
    program = build("gcc", "main.c", "-L.", "-lsolver", folder=sources)
    ((_, where),) = marks(program, cwd=sources, env={"LD_LIBRARY_PATH": "."})
    assert (where["file"], where["line"]) == (str(sources / "solver.c"), 2)


def test_without_debug_information_the_function_is_named(sources):
    assert marks(build("gcc", "-O2", "main.c", "solver.c", folder=sources)) == [(2, {"function": "solve"})]


def test_a_stripped_program_gets_its_name_and_addresses(sources):
    ((_, where),) = marks(build("gcc", "-s", "main.c", "solver.c", folder=sources))
    assert where["function"].startswith("a.out (no symbols; at 0x")


def test_a_program_that_is_rebuilt_while_it_runs_keeps_its_own_lines(sources):
    (sources / "other.c").write_text("\n" * 9 + SOLVER)
    build("gcc", "-g", "main.c", "other.c", "-o", "next", folder=sources)
    replace = 'int main(void) { solve(); return system("sleep 0.5; mv next a.out"); }'
    (sources / "main.c").write_text(f"#include <stdlib.h>\nint solve(void);\n{replace}\n")
    ((_, where),) = marks(build("gcc", "-g", "main.c", "solver.c", folder=sources), cwd=sources)
    assert (where["file"], where["line"]) == (str(sources / "solver.c"), 2)


def cuda_marks(flags, folder):
    """Of launches.cu, with the static runtime."""
    (folder / "runtime.c").write_text(FAKE_RUNTIME)
    (folder / "driver.c").write_text(FAKE_DRIVER)
    runtime = folder / "libcudart.fake.so"
    build("gcc", "-shared", "-fPIC", "runtime.c", "-o", runtime, folder=folder)
    build("gcc", "-shared", "-fPIC", "driver.c", runtime, "-o", "libcuda.so.1", folder=folder)
    wraps = [f"-Xlinker=--wrap={call}" for call in LAUNCHES + SUCCEEDS]
    program = build("nvcc", *flags.split(), PROGRAMS / "launches.cu", runtime, *wraps, folder=folder)
    return marks(program, env={"LD_LIBRARY_PATH": folder})


@pytest.mark.parametrize("flags", ["-g -DWITH_THRUST", "-g -O3"])
def test_cuda_launches_are_seen_through_stubs_thrust_and_the_static_runtime(flags, tmp_path):
    assert_own_lines(cuda_marks(flags, tmp_path), PROGRAMS / "launches.cu", 8)


def test_cuda_launches_without_debug_information_name_the_launching_function(tmp_path):
    assert [where for _, where in cuda_marks("", tmp_path)] == [{"function": "step(float*)"}] * 8
