"""Where `gpuwhy run` writes, what it leaves behind, and what it does when it can't write."""

import json
import os
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest
from harness import GPUWHY, diagnose, gpuwhy
from recordings import MARKER

MARK = f"import ctypes, glob, os, sys, time; ctypes.CDLL({str(MARKER)!r}).mark(1)\n"


def in_own_mounts(script, folder):
    """Runs a script that may mount things, in which $0 is gpuwhy."""
    unshare = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*unshare, "mount", "-ttmpfs", "x", folder]).returncode:
        pytest.skip("needs a private mount namespace")
    command = [*unshare, "sh", "-ec", script, GPUWHY, sys.executable, MARK]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("ending", ["exit 0", "exit 3", "kill -KILL $$", "kill -TERM 0"])
def test_scratch_files_are_private_and_removed(ending, tmp_path):
    script = f'stat -c %a "$TMPDIR"/gpuwhy-*; {ending}'
    done = gpuwhy("run", "sh", "-c", script, env={"TMPDIR": tmp_path}, start_new_session=True)
    assert done.stdout == "700\n"
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("options", ["ro", "size=64k"])
def test_a_read_only_or_full_tmpdir_is_passed_over(options, tmp_path):
    script = f'mkdir t; mount -ttmpfs -o {options} x t; TMPDIR=$PWD/t "$0" run --json r.json "$1" -c "$2"'
    assert in_own_mounts(script, tmp_path).returncode == 0
    assert len(json.loads((tmp_path / "r.json").read_text())["run"]["failed_calls"]) == 1


def test_a_disk_that_fills_up_stops_the_recording_and_not_the_program(tmp_path):
    program = 'cat /dev/zero >t/hog || "$0" -c "$1"; echo done'
    script = (
        f"""mkdir t; mount -ttmpfs -o size=40m x t; TMPDIR=$PWD/t "$0" run sh -c '{program}' "$1" "$2" """
    )
    done = in_own_mounts(script, tmp_path)
    assert (done.returncode, done.stdout) == (0, "done\n")
    assert "temporary folder is full" in " ".join(done.stderr.split())


def test_a_file_size_limit_stops_the_recording_and_not_the_program():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    seen = diagnose(sys.executable, "-c", MARK, preexec_fn=limit)
    assert (seen.status, seen.verdict) == (0, "unknown")
    assert "ulimit -f" in seen.unseen


def test_a_crash_of_gpuwhy_waits_for_the_program_and_keeps_its_status(tmp_path):
    # Cutting a file that gpuwhy has mapped gives it a bus error.
    program = MARK + (
        "(channel,) = glob.glob(os.environ['GPUWHY_SESSION'] + '/*.channel')\n"
        "while channel not in open(f'/proc/{os.getppid()}/maps').read(): time.sleep(0.01)\n"
        "os.truncate(channel, 0); time.sleep(0.3); print('done'); sys.exit(5)"
    )
    done = gpuwhy("run", sys.executable, "-c", program, env={"TMPDIR": tmp_path})
    assert (done.returncode, done.stdout) == (5, "done\n")
    assert "gpuwhy itself crashed" in done.stderr


@pytest.mark.parametrize(
    "flags",
    ["--json no/r.json", "--json .", "--json -", "--json /dev/fd/9", "--keep /dev/null/k", "--fail-on x"],
)
def test_bad_options_are_refused_before_the_start(flags, tmp_path):
    done = gpuwhy("run", *flags.split(), "touch", "started", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert list(tmp_path.iterdir()) == []


def test_json_to_a_standard_error_that_is_a_log_file(tmp_path):
    script = '{ echo before >&2; "$0" run --json /dev/stderr true; echo after >&2; } 2>log'
    subprocess.run(["sh", "-c", script, GPUWHY], cwd=tmp_path, check=True)
    log = (tmp_path / "log").read_text()
    assert log.startswith("before\n")
    assert json.loads(log[log.index("\n{") :].removesuffix("after\n"))["run"]["exit_code"] == 0


def test_json_to_a_standard_error_that_is_a_non_blocking_socket():
    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    command = ["true", *["x" * 100_000] * 10]
    with ours, subprocess.Popen([GPUWHY, "run", "--json", "/dev/stderr", *command], stderr=theirs):
        theirs.close()
        time.sleep(0.3)
        log = ours.makefile().read()
    assert json.loads(log[log.index("\n{") :])["run"]["command"] == command


def test_json_to_a_fifo(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with subprocess.Popen([GPUWHY, "run", "--json", fifo, "false"]):
        assert json.loads(fifo.read_text())["run"]["exit_code"] == 1
    assert fifo.is_fifo()


def test_a_fifo_that_nobody_reads_can_be_given_up(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with subprocess.Popen([GPUWHY, "run", "--json", fifo, "true"], stderr=subprocess.PIPE) as waiting:
        waiting.stderr.readline()
        for _ in range(500):
            waiting.terminate()
            time.sleep(0.02)
            if waiting.poll() is not None:
                break
        waiting.kill()
    assert waiting.returncode == -signal.SIGTERM


def test_json_to_a_file_that_is_mounted_as_in_a_container(tmp_path):
    script = 'seq 99999 >host.json; touch r.json; mount --bind host.json r.json; "$0" run --json r.json true'
    assert in_own_mounts(script, tmp_path).returncode == 0
    assert json.loads((tmp_path / "host.json").read_text())["schema"] == 1


def test_a_kept_recording_opens_while_the_program_runs_and_after(tmp_path):
    with subprocess.Popen([GPUWHY, "run", "--keep", tmp_path / "k", "cat"], stdin=subprocess.PIPE) as running:
        while not (tmp_path / "k" / "recording.json").exists():
            assert running.poll() is None
            time.sleep(0.05)
        assert "still running" in gpuwhy("report", tmp_path / "k").stdout
    assert json.loads(gpuwhy("report", "--json", "-", tmp_path / "k").stdout)["run"]["exit_code"] == 0
    assert os.listdir(tmp_path / "k") == ["recording.json"]
