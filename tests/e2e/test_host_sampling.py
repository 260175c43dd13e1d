"""What the program does on the CPU is read from outside: hot lines, imports, compilers and children."""

import sys

import pytest
from pythons import pythons
from recordings import record

# By CPU time, so that a loaded machine only makes the phases longer.
BURN = """\
import time
def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
"""


@pytest.fixture
def run_script(tmp_path):
    packages = tmp_path / "site-packages"
    (packages / "cupy" / "cuda").mkdir(parents=True)
    (packages / "work.py").write_text(BURN)
    (packages / "heavy.py").write_text("import time; time.sleep(0.3)")
    (packages / "cupy" / "cuda" / "compiler.py").write_text(BURN)

    def run(python, text):
        (tmp_path / "größe.py").write_text(text)
        return record(python, "größe.py", cwd=tmp_path, env={"PYTHONPATH": packages})

    return run


def hot_seconds(process):
    return {line["where"]["source"]: line["seconds"] for line in process["hot_lines"]}


@pytest.mark.parametrize("python", pythons())
def test_imports_and_hot_lines_of_every_thread(python, run_script, tmp_path):
    program = """\
import heavy, threading, work
def side():
    work.burn(0.31)
work.burn(0.3)
thread = threading.Thread(target=side); thread.start(); thread.join()
"""
    process = run_script(python, program)["processes"][0]
    assert {line["package"]: line["seconds"] for line in process["imports"]}["heavy"] > 0.15
    hot = hot_seconds(process)
    assert hot["work.burn(0.3)"] > 0.15
    assert hot["work.burn(0.31)"] > 0.1
    assert process["hot_lines"][0]["where"]["file"] == str(tmp_path / "größe.py")


def test_sleeping_and_compiling_are_not_hot(run_script):
    program = "import time, work, cupy.cuda.compiler as c\ntime.sleep(0.4)\nc.burn(0.4)\nwork.burn(0.2)\n"
    hot = hot_seconds(run_script(sys.executable, program)["processes"][0])
    assert hot["work.burn(0.2)"] > 0.1
    assert hot.get("time.sleep(0.4)", 0) + hot.get("c.burn(0.4)", 0) < 0.1


def test_forked_children_and_programs_behind_a_shell_are_followed(run_script):
    program = """\
import os, subprocess, sys, work
if os.fork() == 0:
    work.burn(0.5)
    os._exit(0)
os.wait()
subprocess.run(["sh", "-c", '"$0" -c "import work; work.burn(0.5)"; true', sys.executable])
"""
    processes = run_script(sys.executable, program)["processes"]
    hottest = [process["hot_lines"][0]["where"] for process in processes[1:] if process["hot_lines"]]
    assert [(where["function"], where["line"]) for where in hottest] == [("<module>", 3), ("<module>", 1)]
    assert processes[0]["python_version"] == "{}.{}".format(*sys.version_info)


@pytest.mark.parametrize("python", pythons(supported=False)[-1:])
def test_an_unknown_python_is_listed_as_unseen(python):
    run = record(python, "-c", "import time; time.sleep(0.5)")
    assert any("does not know this build" in entry["why"] for entry in run["unseen"])
    assert run["processes"][0]["hot_lines"] == []
