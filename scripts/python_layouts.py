#!/usr/bin/env python3
"""Prints src/wire/python/layouts.h, from the headers of the Python interpreters that are named."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

PROBE = Path(__file__).with_name("python_layout.c")
HEAD = """\
// Written by scripts/python_layouts.py from CPython's own headers. Do not edit.
#pragma once

#include <array>

#include "wire/python/layout.h"

namespace gpuwhy::wire::python {

// clang-format off
inline constexpr std::array kLayouts{"""
TAIL = """\
};
// clang-format on

}  // namespace gpuwhy::wire::python"""
WIDTH = 110


def measure(python: str) -> list[str]:
    """The initialisers of one interpreter's Layout, such as '.minor = 12,'."""
    query = "import sysconfig; print(sysconfig.get_path('include'))"
    include = subprocess.check_output([python, "-c", query], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "probe"
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-w", "-DNDEBUG", f"-I{include}", PROBE, "-o", program], check=True)
        return subprocess.check_output([program], text=True).splitlines()


def entry(fields: list[str]) -> str:
    lines = ["    Layout{" + fields[0]]
    for field in fields[1:]:
        if len(lines[-1]) + len(field) + 2 > WIDTH:
            lines.append(" " * 10)
        lines[-1] += " " + field
    return "\n".join(lines).removesuffix(",") + "},"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", nargs="+", help="an interpreter whose headers are installed")
    entries = [entry(measure(python)) for python in parser.parse_args().python]
    print(HEAD, *entries, TAIL, sep="\n")


if __name__ == "__main__":
    main()
