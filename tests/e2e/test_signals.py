"""Each signal reaches the program once, whether it is typed, sent to gpuwhy, or sent to the whole job."""

import contextlib
import json
import os
import pty
import re
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import GPUWHY

# Prints each signal that it gets. Signals wait their turn, so a second copy comes before a later signal.
LISTENER = """
import os, signal, sys
heard = signal.valid_signals() - {signal.SIGCHLD, *map(int, sys.argv[1:])}
signal.pthread_sigmask(signal.SIG_BLOCK, heard)
print("ready", os.getpid(), flush=True)
while (number := signal.sigwait(heard)) != signal.SIGRTMAX:
    print("got", int(number), flush=True)
sys.exit(9)
"""
LISTEN = [sys.executable, "-Sc", LISTENER]


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def state_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]


@contextlib.contextmanager
def job(*words):
    """gpuwhy, leading a process group as it does under a shell, and the program's pid."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [GPUWHY, "run", *map(str, words)]
    with subprocess.Popen(command, text=True, preexec_fn=os.setpgrp, **streams) as leader:  # noqa: PLW1509
        try:
            yield leader, int(leader.stdout.readline().split()[1])
        finally:
            if leader.poll() is None:
                os.killpg(leader.pid, signal.SIGKILL)


def rest_of(leader):
    leader.send_signal(signal.SIGRTMAX)
    output = leader.stdout.read()
    assert leader.wait() == 9
    return output


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_each_signal_arrives_once(send):
    names = "HUP INT QUIT TERM USR1 USR2 ALRM ABRT WINCH XCPU PIPE TSTP CONT RTMIN INT"
    with job(*LISTEN) as (leader, _):
        for name in names.split():
            number = signal.Signals[f"SIG{name}"]
            send(leader.pid, number)
            assert leader.stdout.readline() == f"got {number:d}\n"
        assert rest_of(leader) == ""


def test_a_program_that_makes_its_own_group_still_hears_the_job():
    with job(sys.executable, "-Sc", "import os; os.setpgrp()" + LISTENER) as (leader, _):
        os.killpg(leader.pid, signal.SIGINT)
        assert rest_of(leader) == f"got {signal.SIGINT:d}\n"


@pytest.mark.parametrize("pattern", [b"gpuwhy\0run", b"sigwait"])
def test_a_signal_to_all_that_match_a_command_line_arrives_once(pattern):
    with job(*LISTEN) as (leader, _):
        members = []
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if (
                    os.getpgid(int(folder.name)) == leader.pid
                    and pattern in (folder / "cmdline").read_bytes()
                ):
                    members.append(int(folder.name))
        for pid in sorted(members, reverse=True):
            os.kill(pid, signal.SIGTERM)
        assert rest_of(leader) == f"got {signal.SIGTERM:d}\n"


def test_a_signal_to_the_programs_parent_goes_to_ours():
    script = "trap 'echo heard' USR1; \"$0\" run sh -c 'kill -USR1 $PPID; sleep 0.3; echo unharmed'"
    done = subprocess.run(["sh", "-c", script, GPUWHY], capture_output=True, text=True, timeout=60)
    assert done.stdout == "unharmed\nheard\n"


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_the_job_stops_and_goes_on_as_one(send):
    with job(*LISTEN, int(signal.SIGTSTP)) as (leader, pid):
        send(leader.pid, signal.SIGTSTP)
        assert os.WSTOPSIG(os.waitpid(leader.pid, os.WUNTRACED)[1]) == signal.SIGTSTP
        assert state_of(pid) == "T"
        send(leader.pid, signal.SIGCONT)
        assert rest_of(leader) == f"got {signal.SIGCONT:d}\n"


def test_stopping_the_program_alone_does_not_strand_gpuwhy():
    with job(*LISTEN) as (leader, pid):
        os.kill(pid, signal.SIGSTOP)
        wait_until(lambda: state_of(pid) == "T")
        time.sleep(0.1)
        os.kill(pid, signal.SIGCONT)
        assert rest_of(leader) == f"got {signal.SIGCONT:d}\n"


def test_the_program_outlives_a_killed_gpuwhy(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with job(*LISTEN) as (leader, pid):
        leader.kill()
        leader.wait()
        os.kill(pid, signal.SIGUSR1)
        os.kill(pid, signal.SIGRTMAX)
        assert leader.stdout.read() == f"got {signal.SIGUSR1:d}\n"


def test_time_spent_stopped_is_not_blamed_on_a_line(tmp_path):
    program = "import time\nprint('ready 0', flush=True)\nwhile time.process_time() < 0.3: pass"
    with job("--keep", tmp_path, sys.executable, "-Sc", program) as (leader, _):
        os.killpg(leader.pid, signal.SIGSTOP)
        time.sleep(1.5)
        os.killpg(leader.pid, signal.SIGCONT)
        assert leader.wait() == 0
    run = json.loads((tmp_path / "recording.json").read_text())["run"]
    assert 0 < run["processes"][0]["compute_s"] < run["wall_s"] - 1.4


class Terminal:
    """An interactive shell on a pseudo-terminal, in which $G is gpuwhy."""

    def __init__(self):
        variables = {"PATH": os.environ["PATH"], "PS1": "prompt> ", "TERM": "dumb", "HISTFILE": ""}
        variables.update(G=str(GPUWHY), PYTHON=sys.executable, LISTENER=LISTENER)
        self.pid, self.master = pty.fork()
        if self.pid == 0:
            os.execvpe("bash", ["bash", "--norc", "-i"], variables)
        self.unread = ""

    def answer(self, keys, pattern):
        """Types the keys, and gives all that is shown up to the pattern's end."""
        os.write(self.master, keys.encode())
        while not (match := re.search(pattern, self.unread)):
            assert select.select([self.master], [], [], 30)[0], self.unread
            self.unread += os.read(self.master, 65536).decode(errors="replace")
        shown, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return shown


@pytest.fixture
def terminal():
    opened = Terminal()
    opened.answer("", "prompt> ")
    yield opened
    os.close(opened.master)
    os.waitpid(opened.pid, 0)


def test_the_program_owns_the_terminal_through_ctrl_z_and_ctrl_c(terminal):
    program = "test -t 0 -a -t 1 -a -t 2 && exec sed s/a/b/"
    terminal.answer(f"\"$G\" run sh -c '{program}'\ncat\n", "cbt")
    assert "Stopped" in terminal.answer("\x1a", "prompt> ")
    terminal.answer("fg\nhat\n", "hbt")
    assert "gpuwhy: " in terminal.answer("\x03", "prompt> ")
    assert "status 130" in terminal.answer("echo status $?\n", r"status \d+\s")


def test_keys_that_the_program_handles_arrive_once_and_stop_nothing(terminal):
    shown = terminal.answer('"$G" run "$PYTHON" -Sc "$LISTENER"\n', r"ready \d+\s")
    pid = int(shown.split()[-1])
    keys = {"\x03": signal.SIGINT, "\x1a": signal.SIGTSTP, "\x1c": signal.SIGQUIT}
    shown = "".join(terminal.answer(key, rf"got {number:d}\s") for key, number in keys.items())
    os.kill(os.getpgid(pid), signal.SIGRTMAX)
    shown += terminal.answer("", "prompt> ")
    assert re.findall(r"got (\d+)", shown) == [f"{number:d}" for number in keys.values()]
    assert "Stopped" not in shown
