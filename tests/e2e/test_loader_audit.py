"""Watching the loader changes nothing for the program, and gpuwhy itself starts on a broken machine."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD, EXAMPLES, GPUWHY, diagnose, environment
from planting import compile_c, compile_library

SAMPLE = EXAMPLES / "cuda_or_cpu"
HELLO = """
#include <stdio.h>
int main(int count, char** words) { printf("%s %s\\n", words[0], words[count - 1]); return 3; }
"""

pytestmark = pytest.mark.skipif(
    [int(part) for part in platform.libc_ver()[1].split(".")] < [2, 35], reason="needs glibc 2.35"
)


def unchanged(*command, env=None, flags=()):
    """Checks that the output and the status are those of a bare run."""
    bare = subprocess.run(
        command, env=environment(env), capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    seen = diagnose(*command, env=env, flags=flags)
    assert (seen.status, seen.stdout) == (bare.returncode, bare.stdout)
    assert seen.stderr.startswith(bare.stderr + "\ngpuwhy: ")
    return seen


def asked_for(seen):
    return [request["name"] for request in seen.run["libraries"] if not request["predicted"]]


def test_jemalloc_preloaded(tmp_path):
    jemalloc = next(Path("/usr/lib").glob("*/libjemalloc.so.2"), None) or pytest.skip("needs jemalloc")
    script = tmp_path / "script"
    script.write_text('#!/bin/sh\necho "$0" "$@"; cat /proc/$$/comm; ls /proc/self/fd; exit 3\n')
    script.chmod(0o755)
    seen = unchanged("sh", "-c", f"LD_PRELOAD={jemalloc} {script} 'a b' ''")
    assert seen.status == 3
    assert "jemalloc" in seen.unseen


@pytest.mark.parametrize("sanitizer", ["address", "leak", "thread", "undefined"])
def test_a_sanitizer_build(tmp_path, sanitizer):
    program = compile_c(tmp_path / "hello", HELLO, f"-fsanitize={sanitizer}")
    # Old sanitizers fail at random where the kernel spreads addresses widely.
    assert unchanged("setarch", "-R", program, "word").stdout == f"{program} word\n"


def test_a_library_with_much_static_tls(tmp_path):
    code = """
        __attribute__((tls_model("initial-exec"))) __thread char big[9000];
        int answer(void) { return big[1]; }"""
    library = compile_library(tmp_path / "libbig.so", code)
    main = "int answer(void); int main(void) { return answer() + 3; }"
    program = compile_c(tmp_path / "program", main, "-xnone", library, f"-Wl,-rpath,{tmp_path}")
    assert unchanged(program).status == 3


def test_a_static_program(tmp_path):
    assert unchanged(compile_c(tmp_path / "hello", HELLO, "-static")).status == 3


@pytest.mark.skipif(not Path("/lib/ld-linux.so.2").exists(), reason="needs the 32-bit loader")
@pytest.mark.parametrize("launcher", [[], ["env"]])
def test_a_32_bit_program(tmp_path, launcher):
    code = 'void _start(void) { __asm__("int $0x80" : : "a"(1), "b"(3)); }'
    program = compile_c(tmp_path / "exit3", code, "-m32", "-nostdlib", "-fPIE", "-pie")
    assert unchanged(*launcher, program).status == 3


def test_the_users_own_auditor_runs_beside_ours(tmp_path):
    code = """
    #include <stdio.h>
    #include <string.h>
    unsigned la_version(unsigned version) { return version; }
    char* la_objsearch(char* name) {
        if (!strcmp(name, "libcuda.so.1")) fputs("seen\\n", stderr);
        return name;
    }
    """
    auditor = compile_library(tmp_path / "libmine.so", code, "-lc")
    seen = unchanged(SAMPLE, env={"LD_AUDIT": auditor, "CUDA_VISIBLE_DEVICES": ""})
    assert seen.stderr.startswith("seen\n")
    assert "libcuda.so.1" in asked_for(seen)


def test_a_program_that_closes_every_descriptor(tmp_path):
    code = f"""if True:
        import ctypes, os
        def ask(name):
            try: ctypes.CDLL(name)
            except OSError: pass
        ask("libcudart.so.1")
        os.closerange(0, 1024)
        files = [os.open("{tmp_path}/%d" % number, os.O_WRONLY | os.O_CREAT) for number in range(8)]
        ask("libcudart.so.2")
        os._exit(files != list(range(8)) or os.dup(0) != 8)
    """
    seen = diagnose(sys.executable, "-c", code)
    assert (seen.status, asked_for(seen)) == (0, ["libcudart.so.1", "libcudart.so.2"])
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [0] * 8


@pytest.mark.parametrize("limit", ["-f 0", "-n 4"])
def test_a_tight_ulimit(limit):
    seen = unchanged("sh", "-c", f"ulimit {limit}; exec {SAMPLE}", env={"CUDA_VISIBLE_DEVICES": ""})
    assert seen.stdout == "sum 7340032, on the CPU\n"
    assert limit != "-f 0" or "ulimit -f" in seen.unseen


def test_the_loaders_own_error_is_left_as_it_was(tmp_path):
    (tmp_path / "libcudart.so.1").touch()
    code = "import ctypes; ctypes.CDLL('libcudart.so.1')"
    seen = unchanged(sys.executable, "-c", code, env={"LD_LIBRARY_PATH": tmp_path})
    assert "libcudart.so.1: file too short" in seen.stderr


def test_many_short_children_make_one_entry(tmp_path):
    code = '#include <dlfcn.h>\nint main(void) { return dlopen("libnvinfer.so.1", RTLD_NOW) != 0; }'
    program = compile_c(tmp_path / "probe", code)
    seen = unchanged("sh", "-c", f"seq 300 | xargs -P 4 -n 1 {program}")
    assert (seen.status, asked_for(seen)) == (0, ["libnvinfer.so.1"])


def test_a_program_that_clears_its_environment(tmp_path):
    code = """
    #include <dlfcn.h>
    #include <stdlib.h>
    int main(void) { clearenv(); return dlopen("libcudart.so.1", RTLD_NOW) != 0; }
    """
    assert asked_for(unchanged(compile_c(tmp_path / "probe", code))) == ["libcudart.so.1"]


def test_without_audit():
    seen = unchanged("sh", "-c", "echo ${LD_AUDIT-unset}", flags=["--without", "audit"])
    assert "turned off with --without audit" in seen.unseen


def test_gpuwhy_starts_from_a_copy_with_broken_libraries_first_on_the_path(tmp_path):
    copy = tmp_path / "a copy"
    shutil.copytree(BUILD / "bin", copy / "bin")
    shutil.copytree(BUILD / "lib" / "gpuwhy", copy / "lib" / "gpuwhy")
    names = ["libstdc++.so.6", "libgcc_s.so.1", "libz.so.1", "libdw.so.1", "libelf.so.1", "liblzma.so.5"]
    for name in [*names, "libbz2.so.1.0", "libzstd.so.1", "libcuda.so.1"]:
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to(copy / "bin" / GPUWHY.name)
    command = [tmp_path / "link", "run", "sh", "-c", f"echo $LD_AUDIT; {SAMPLE}"]
    done = subprocess.run(
        command, env=environment({"LD_LIBRARY_PATH": tmp_path}), capture_output=True, text=True
    )
    assert done.returncode == 0
    assert done.stdout.startswith(f"{copy}/lib/gpuwhy/")
    assert "error[library-corrupt]" in done.stderr
