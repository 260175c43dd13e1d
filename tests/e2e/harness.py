"""Drives the built gpuwhy as a user would."""

import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GPUWHY_BUILD", ROOT / "build"))
GPUWHY = BUILD / "bin" / "gpuwhy"
EXAMPLES = BUILD / "lib" / "gpuwhy" / "examples"
# Where the tests on a real GPU save the recordings that they name with `keep_as`.
RECORDINGS = os.environ.get("GPUWHY_RECORDINGS")


def environment(changes=None):
    """This environment with the changes made. A value of None removes its variable."""
    merged = {**os.environ, **(changes or {})}
    return {name: str(value) for name, value in merged.items() if value is not None}


def gpuwhy(*arguments, env=None, timeout=120, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(
        [GPUWHY, *map(str, arguments)],
        env=environment(env),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        **options,
    )


@dataclass
class Diagnosis:
    status: int
    stdout: str
    stderr: str
    report: dict

    def __repr__(self):
        return f"<status {self.status}\n{self.stderr}>"

    @property
    def verdict(self):
        return self.report["verdict"]

    @property
    def run(self):
        return self.report["run"]

    @property
    def problems(self):
        """The ids of the errors and warnings."""
        return [found["id"] for found in self.report["findings"] if found["severity"] != "note"]

    @property
    def unseen(self):
        return "\n".join(f"{entry['what']}: {entry['why']}" for entry in self.report["unseen"])

    def finding(self, cause):
        found = [finding for finding in self.report["findings"] if finding["id"] == cause]
        assert len(found) == 1, f"expected one {cause}:\n{self.stderr}"
        return found[0]

    def blamed(self, cause):
        where = self.finding(cause).get("where", {})
        return Path(where.get("file", "")).name, where.get("line")


def diagnose(*command, flags=(), keep_as=None, **options):
    """Runs the command under `gpuwhy run`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.json"
        keep = ["--keep", Path(RECORDINGS, keep_as)] if RECORDINGS and keep_as else []
        done = gpuwhy("run", "--json", path, *keep, *flags, "--", *command, **options)
        assert path.exists(), f"no report:\n{done.stderr}"
        print(done.stderr)  # pytest shows it when the test fails
        return Diagnosis(done.returncode, done.stdout, done.stderr, json.loads(path.read_text("utf-8")))


def guilty_line(source, cause):
    """The file's name, and the number of the line that it marks with `blame: CAUSE`, beside or above it."""
    lines = Path(source).read_text("utf-8").splitlines()
    (number,) = [n for n, line in enumerate(lines, 1) if re.search(rf"blame:.*\b{cause}(?![\w-])", line)]
    return Path(source).name, number + lines[number - 1].lstrip().startswith(("#", "//"))
