"""Every build of Python 3 that can be found: on PATH, under pyenv, or listed in GPUWHY_TEST_PYTHONS."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

QUERY = "import ctypes, sys; print(sys.version_info[1], sys.abiflags)"


def candidates():
    yield sys.executable
    yield from filter(None, os.environ.get("GPUWHY_TEST_PYTHONS", "").split(os.pathsep))
    yield from sorted(
        Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")).glob("versions/3*/bin/python")
    )
    for folder in os.get_exec_path():
        if Path(folder).name != "shims":
            yield from (path for path in Path(folder).glob("python3*") if re.fullmatch(r"[\w.]+", path.name))


@functools.cache
def found():
    """The path of one interpreter for each minor version and set of ABI flags."""
    builds = {}
    for path in dict.fromkeys(candidates()):
        if os.access(path, os.X_OK):
            answer = subprocess.run([path, "-Sc", QUERY], capture_output=True, text=True).stdout.split()
            if answer:
                builds.setdefault((int(answer[0]), "".join(answer[1:])), str(path))
    return dict(sorted(builds.items()))


def pythons(supported=True):
    """As parameters for pytest."""
    return [
        pytest.param(path, id=f"3.{minor}{flags}")
        for (minor, flags), path in found().items()
        if (9 <= minor <= 14) == supported
    ]
