"""A call into a GPU library is blamed on the user's own line, in every Python that is installed."""

import os
import shutil
import sys

import pytest
from pythons import pythons
from recordings import PROGRAMS, marks

every_python = pytest.mark.parametrize("python", pythons())
LOAD = "import ctypes, os; mark = ctypes.CDLL(os.environ['MARKER']).mark\n"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def places(found):
    return {number: (where.get("file"), where.get("line")) for number, where in found}


@every_python
def test_every_shape_of_code_in_a_file_with_a_wide_name(python, tmp_path):
    script = shutil.copy(PROGRAMS / "shapes.py", tmp_path / "训练 🚀.py")
    found = marks(python, script.name, cwd=tmp_path)
    lines = [n for n, line in enumerate(script.read_text("utf-8").splitlines(), 1) if "mark(here())" in line]
    assert places(found) == {line: (str(script), line) for line in lines}
    assert all(where["line"] == number and "mark(here())" in where["source"] for number, where in found)
    assert {"größe", "generator", "coroutine", "__del__"} <= {where["function"] for _, where in found}


@every_python
def test_packages_are_skipped_under_dash_m(python, tmp_path):
    packages = tmp_path / "venv" / "site-packages"
    write(packages / "torch.py", LOAD + "def launch(n): mark(n)\n")
    write(packages / "trainer.py", "import torch\ndef fit(n): torch.launch(n)\n")
    far = "import functools, threading, trainer\n" + "\n" * 70_000
    threaded = "t = threading.Thread(target=trainer.fit, args=[2]); t.start(); t.join()\n"
    script = write(tmp_path / "été.py", far + "functools.partial(trainer.fit, 1)()\n" + threaded)
    found = marks(python, "-m", "été", cwd=tmp_path, env={"PYTHONPATH": packages, "PYTHONUTF8": 1})
    # A thread with none of the user's frames gets the application's line rather than the framework's.
    assert places(found) == {1: (str(script), 70_002), 2: (str(packages / "trainer.py"), 2)}


@every_python
def test_code_that_is_freed_and_made_anew_under_dash_c(python):
    program = LOAD + "for n in range(1, 20): exec(compile('\\n' * (n - 1) + 'mark(n)', f'/{n}.py', 'exec'))\n"
    found = marks(python, "-c", program + "mark(99)")
    assert places(found) == {99: ("<string>", 3), **{n: (f"/{n}.py", n) for n in range(1, 20)}}


@pytest.mark.parametrize("python", pythons(supported=False)[-1:])
def test_an_unknown_python_runs_unharmed_and_gets_no_line(python):
    assert places(marks(python, "-c", LOAD + "mark(1)")) == {1: (None, None)}


@every_python
def test_daemon_threads_that_call_while_python_shuts_down(python):
    program = LOAD + (
        "import threading, time\n"
        "def spin(): ctypes.CDLL(os.environ['MARKER']).capture_ns(2_000_000_000)\n"
        "mark(1); threading.Thread(target=spin, daemon=True).start(); time.sleep(0.02)"
    )
    assert places(marks(python, "-c", program)) == {1: ("<string>", 4)}


def test_a_file_name_and_a_source_that_are_not_utf8(tmp_path):
    script = tmp_path / os.fsdecode(b"caf\xe9.py")
    script.write_bytes(b"# coding: latin-1\r\n" + LOAD.encode() + b"mark(1)  # d\xe9j\xe0\r\n")
    ((_, where),) = marks(sys.executable, script)
    assert (where["file"], where["line"], where["source"]) == (f"{tmp_path}/café.py", 3, "mark(1)  # déjà")


def test_a_framework_outside_site_packages_is_skipped(tmp_path):
    write(tmp_path / "deps" / "torch" / "nn" / "functional.py", LOAD + "def relu(): mark(1)\n")
    script = write(tmp_path / "train.py", "from torch.nn.functional import relu\nrelu()\n")
    found = marks(sys.executable, "-S", script, env={"PYTHONPATH": tmp_path / "deps"})
    assert places(found) == {1: (str(script), 2)}


def test_a_spawned_worker_of_an_installed_application(tmp_path):
    packages = tmp_path / "site-packages"
    application = write(packages / "server.py", LOAD + "def work(): mark(1)\n")
    program = (
        "import multiprocessing as m, server; m.get_context('spawn').Process(target=server.work).start()"
    )
    found = marks(sys.executable, "-c", program, env={"PYTHONPATH": packages})
    assert places(found) == {1: (str(application), 2)}
