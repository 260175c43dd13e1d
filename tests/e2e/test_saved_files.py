"""`gpuwhy report` gives the same result however a file was saved, or one line that says what is wrong."""

import contextlib
import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import termios

import pytest
from harness import GPUWHY, environment, gpuwhy

WHERE = {"file": "/été.py", "line": 31, "source": "total += x.item()"}
FINDING = {"id": "sync-in-loop", "severity": "warning", "title": "the GPU runs dry " * 5, "where": WHERE}
REPORT = {
    "schema": 1,
    "verdict": "problems",
    "findings": [{**FINDING, "seconds": 3.2}],
    "run": {"wall_s": 9, "exit_code": 0, "gpu_used": True, "account": {"kernels": 4, "idle": 5}},
}
WAIT = {"where": WHERE, "count": 4e4, "dry_count": 4e4, "idle_s": 4, "recoverable_s": 3.2}
TIMELINE = {"first_work_s": 1, "last_work_s": 9, "traced_s": 8, "kernel_s": 3, "waits": [WAIT]}
TRACE = {"backend": "cuda", "pid": 7, "devices": [{"used": True}], "timeline": TIMELINE}
RECORDING = {"recording": 1, "run": {"wall_s": 9, "exit_code": 0, "dropped_records": 0, "traces": [TRACE]}}
either = pytest.mark.parametrize("saved", [REPORT, RECORDING], ids=["report", "recording"])


def show(content):
    data = content if isinstance(content, bytes) else content.encode()
    done = subprocess.run([GPUWHY, "report", "-"], input=data, capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def refusal(content):
    status, output, complaint = show(content)
    assert (status, output, complaint.count("\n")) == (2, "", 1), complaint
    return complaint


@either
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding_with_windows_line_ends(saved, encoding):
    text = json.dumps(saved, indent=2, ensure_ascii=False, sort_keys=True).replace("\n", "\r\n")
    status, output, _ = show(text.encode(encoding))
    assert status == 1
    assert "/été.py:31" in output
    assert "~3.2 s" in output


@either
def test_unknown_keys_and_nulls_change_nothing(saved):
    later = {**saved, "machine": None, "new": [{"a": 1}], "run": {**saved["run"], "command": None, "new": 1}}
    assert show(json.dumps(later)) == show(json.dumps(saved))


def test_a_report_copied_with_its_markdown_fence():
    assert show(f"```json\r\n{json.dumps(REPORT)}\r\n```\r\n") == show(json.dumps(REPORT))


@either
def test_cut_at_any_byte(saved):
    data = json.dumps(saved, separators=",:", ensure_ascii=False).encode()
    assert all("cut short" in refusal(data[:end]) for end in range(1, len(data)))


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "it is empty"),
        ("gpuwhy: the GPU was busy", "it is not JSON"),
        (bytes(range(256)), "it is not JSON"),
        ("[1]", "neither a report nor a recording"),
        ('{"schema": 2, "verdict": "new"}', "from a newer gpuwhy"),
        ('{"recording": 2}', "from a newer gpuwhy"),
        ('{"schema": "1"}', "not a version number"),
        ('{"schema": 1, "verdict": null}', 'it has no "verdict"'),
        ('{"schema": 1, "verdict": "fine"}', 'in "verdict", "fine" is none of: healthy'),
        ("[" * 1_000_000, "nested more than"),
        (json.dumps(dict.fromkeys(range(100_000), 0)), "more than 2000 keys"),
        ("[" + "{}," * 3_000_000 + "{}]", "values"),
    ],
    ids=lambda value: str(value)[:20].encode("ascii", "ignore").decode().replace("\0", ""),
)
def test_what_is_not_ours_is_refused(content, why):
    assert why in refusal(content)


def test_endless_input_is_refused():
    assert "over the limit" in gpuwhy("report", "/dev/zero").stderr


@pytest.mark.parametrize(
    ("field", "why"),
    [
        ('"wall_s": 1e300', '"run.wall_s", 1e+300 is out of range'),
        ('"wall_s": 1e999', "overflow"),
        ('"wall_s": "9"', '"run.wall_s", type must be number, but is string'),
        ('"exit_code": 4294967296', '"run.exit_code", 4294967296 is out of range'),
        ('"exit_code": 0.5', "not a whole number"),
        ('"dropped_records": -1', "out of range"),
        ('"dropped_records": 18446744073709551616', "out of range"),
        ('"traces": [{"timeline": 3}]', '"run.traces.timeline", type must be object'),
    ],
)
def test_an_absurd_value_is_named(field, why):
    assert why in refusal(f'{{"recording": 1, "run": {{{field}}}}}')


@either
@pytest.mark.parametrize("number", ["0", "-1", "1e-300", "1e29"])
def test_no_number_makes_nonsense_of_the_text(saved, number):
    text = json.dumps(saved)
    for found in re.finditer(r"(?<=: )[\d.]+", text):
        status, output, _ = show(text[: found.start()] + number + text[found.end() :])
        assert status in {0, 1, 2, 3}
        assert not re.search(r"\b(nan|inf)\b", output), output


def test_control_characters_stay_text():
    evil = "a\x1b[2J\r\x07\x9b\u202eb"
    finding = {"id": evil, "title": evil, "evidence": [evil], "fix": evil}
    finding["where"] = {"file": evil, "source": evil}
    run = {**REPORT["run"], "top_kernels": [{"name": evil, "where": {"function": evil}}]}
    output = show(json.dumps({**REPORT, "findings": [finding], "run": run, "unseen": [{"what": evil}]}))[1]
    assert output.replace("\n", "").isprintable()
    assert r"a\x1b[2J\x0d\x07\x9b\u202eb" in output
    assert gpuwhy("run", evil + "\n").stderr[:-1].isprintable()


def on_a_terminal(path, columns, **variables):
    master, slave = pty.openpty()
    fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    variables = environment({"TERM": "xterm", "NO_COLOR": None, "COLUMNS": None, **variables})
    shown = b""
    with subprocess.Popen([GPUWHY, "report", path], stdout=slave, env=variables):
        os.close(slave)
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while block := os.read(master, 65536):
                shown += block
    os.close(master)
    return shown.decode()


def test_colour_only_on_a_terminal_that_wants_it(tmp_path):
    (path := tmp_path / "r.json").write_text(json.dumps(REPORT))
    assert "\x1b[" in on_a_terminal(path, 80)
    plain = (
        on_a_terminal(path, 80, NO_COLOR="1"),
        on_a_terminal(path, 80, TERM="dumb"),
        show(path.read_text())[1],
    )
    assert all("sync-in-loop" in text and "\x1b" not in text for text in plain)


@pytest.mark.parametrize("columns", [30, 40, 60, 80])
def test_a_narrow_terminal_gets_no_longer_lines(columns, tmp_path):
    (path := tmp_path / "r.json").write_text(json.dumps(RECORDING))
    lines = on_a_terminal(path, columns, NO_COLOR="1", LC_ALL="C.UTF-8").splitlines()
    assert columns - 15 < max(map(len, lines)) <= columns
