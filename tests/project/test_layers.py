"""Data moves one way: observe, then judge, then show. Each folder of src/ includes only what it may."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2] / "src"

MAY_USE = {
    "model": set(),
    "wire": set(),
    "os": set(),
    "knowledge": {"model"},
    "machine": {"model", "os"},
    "agent": {"wire"},
    "record": {"model", "os", "wire"},
    "rules": {"model", "knowledge"},
    "render": {"model"},
}
MAY_USE["cli"] = set(MAY_USE)

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">/]+)/[^">]*[">]', re.MULTILINE)


def forbidden_includes(folder, code):
    forbidden = (set(MAY_USE) | {".."}) - MAY_USE[folder] - {folder}
    return [match[0].strip() for match in INCLUDE.finditer(code) if match[1] in forbidden]


def test_every_folder_is_in_the_table():
    assert {path.name for path in SOURCE.iterdir() if path.is_dir()} <= set(MAY_USE)


@pytest.mark.parametrize("folder", MAY_USE)
def test_folder_includes_only_what_it_may(folder):
    files = [path for path in (SOURCE / folder).rglob("*") if path.suffix in {".h", ".c", ".cpp"}]
    found = {str(path): forbidden_includes(folder, path.read_text(encoding="utf-8")) for path in files}
    assert {path: includes for path, includes in found.items() if includes} == {}


@pytest.mark.parametrize("line", ['#include "os/files.h"', "# include <os/files.h>", '#include "../os/a.h"'])
def test_a_forbidden_include_is_caught(line):
    code = f'#include <sys/stat.h>\n#include "model/run.h"\n{line}\n'
    assert forbidden_includes("rules", code) == [line]
