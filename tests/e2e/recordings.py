"""Runs programs for their recordings, which hold more than their reports."""

import json
import tempfile
from pathlib import Path

from harness import BUILD, gpuwhy

MARKER = BUILD / "tests" / "sites" / "libgpuwhy_marker.so"
PROGRAMS = Path(__file__).resolve().parents[1] / "sites" / "programs"


def record(*command, **options):
    """The recorded run of a program that must succeed."""
    with tempfile.TemporaryDirectory() as folder:
        done = gpuwhy("run", "--keep", folder, "--", *command, **options)
        assert done.returncode == 0, done.stderr
        return json.loads((Path(folder) / "recording.json").read_text("utf-8"))["run"]


def marks(*command, env=None, **options):
    """Each number that the program gave to mark(), with the place that gpuwhy found for the call."""
    run = record(*command, env={"MARKER": MARKER, **(env or {})}, **options)
    return [(call["status"], call["where"]) for trace in run["traces"] for call in trace["failures"]]
