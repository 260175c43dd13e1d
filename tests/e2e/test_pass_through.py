"""The program's streams, descriptors and ending are the same under `gpuwhy run` as without it."""

import json
import os
import signal
import subprocess
import sys

import pytest
from harness import GPUWHY, diagnose, gpuwhy


def shell(script, **options):
    """Runs a script in which $0 is gpuwhy."""
    options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(["sh", "-c", script, GPUWHY], capture_output=True, text=True, timeout=60, **options)


def test_bytes_pass_through_both_ways():
    data = bytes(range(256)) * 4096
    done = subprocess.run([GPUWHY, "run", "tee", "/dev/stderr"], input=data, capture_output=True)
    assert done.stdout == data
    assert done.stderr.startswith(data + b"\ngpuwhy: ")


def test_input_that_the_program_leaves_is_left():
    assert shell('"$0" run true; cat', input="later", stdin=None).stdout == "later"


def test_arguments_arrive_as_they_are():
    words = ["", "--json", "-h", "--", "a b", "$HOME", "é"]
    assert gpuwhy("run", "printf", "[%s]", *words).stdout == "".join(f"[{word}]" for word in words)


@pytest.mark.parametrize("status", [0, 1, 2, 127, 255])
def test_exit_status(status):
    seen = diagnose("sh", "-c", f"exit {status}")
    assert (seen.status, seen.run["exit_code"], seen.run["signal"]) == (status, status, None)


@pytest.mark.parametrize("name", ["KILL", "SEGV", "ABRT", "TERM", "INT", "PIPE", "RTMIN"])
def test_a_fatal_signal_is_reported_and_raised_again(name, tmp_path):
    number = signal.Signals[f"SIG{name}"]
    seen = diagnose("sh", "-c", f"ulimit -c 0; kill -{number:d} $$", cwd=tmp_path)
    assert (seen.status, seen.run["exit_code"], seen.run["signal"]) == (-number, None, number)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("content", "mode", "status", "why"),
    [
        (None, 0, 127, "train: command not found"),
        ("#!/bin/sh\n", 0o644, 126, "Permission denied"),
        ("#!/no/such/python\n", 0o755, 127, "the interpreter that it names does not exist"),
    ],
)
@pytest.mark.parametrize("name", ["./train", "train"])
def test_a_program_that_cannot_start_gets_one_line(name, content, mode, status, why, tmp_path):
    if content:
        (tmp_path / "train").write_text(content)
        (tmp_path / "train").chmod(mode)
    done = gpuwhy("run", name, cwd=tmp_path, env={"PATH": tmp_path, "TMPDIR": tmp_path})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert why in done.stderr
    assert list(tmp_path.glob("gpuwhy*")) == []


@pytest.mark.parametrize("redirections", ["7</dev/null", "<&-", "<&- >&- 2>&-"])
def test_the_program_gets_the_same_descriptors(redirections, tmp_path):
    (tmp_path / "list.py").write_text(
        "import os, sys\n"
        "found = [n for n in range(256) if os.path.lexists(f'/proc/self/fd/{n}')]\n"
        "open(sys.argv[1], 'w').write(str(found))\n"
        "sys.exit(5)"
    )
    command = f"{sys.executable} -S list.py"
    script = f'{command} bare {redirections}; "$0" run --json r.json {command} watched {redirections}'
    assert shell(script, cwd=tmp_path).returncode == 5
    assert (tmp_path / "watched").read_text() == (tmp_path / "bare").read_text()
    assert json.loads((tmp_path / "r.json").read_text())["run"]["exit_code"] == 5


def test_the_program_inherits_the_same_signal_mask_and_dispositions():
    def odd_parent():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
        for number in (signal.SIGHUP, signal.SIGCHLD, signal.SIGSEGV):
            signal.signal(number, signal.SIG_IGN)

    command = ["grep", "-E", "Sig(Blk|Ign)|Umask", "/proc/self/status"]
    bare = subprocess.run(command, capture_output=True, text=True, preexec_fn=odd_parent)
    watched = gpuwhy("run", *command, preexec_fn=odd_parent)
    assert (watched.returncode, watched.stdout) == (0, bare.stdout)


def test_a_daemon_that_is_left_behind_holds_neither_gpuwhy_nor_a_pipe():
    done = gpuwhy("run", "sh", "-c", "sleep 600 >/dev/null 2>&1 & echo $!", timeout=30)
    os.kill(int(done.stdout), signal.SIGKILL)  # fails unless it is still there
    assert done.returncode == 0


def test_a_reader_that_leaves_ends_the_program_as_usual():
    done = shell('{ "$0" run yes; echo "status $?" >&2; } | head -1')
    assert done.stdout == "y\n"
    assert done.stderr.endswith(f"status {128 + signal.SIGPIPE}\n")


def test_a_report_that_cannot_be_written_leaves_the_status():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as broken, open("/dev/full", "wb") as full:
        for stream in (broken, full):
            assert subprocess.run([GPUWHY, "run", "sh", "-c", "exit 7"], stderr=stream).returncode == 7
