"""Runs clang-tidy on the given sources, in batches.

Most of clang-tidy's time goes to the headers that all files share, so files with the same options are joined
and checked as one. A batch can only acquit: a file that draws any complaint there, if only for a name that
clashes with a neighbour's, is checked again alone, and that verdict counts.
"""

from __future__ import annotations

import functools
import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

BUILD = Path("build").resolve()
BATCH_FILES = 16


@dataclass
class Batch:
    options: tuple[str, ...]
    files: list[Path]


@functools.cache
def compiler_options() -> dict[Path, tuple[str, ...]]:
    options = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"])
        options[Path(entry["file"]).resolve()] = tuple(words[1 : words.index("-o")])
    return options


def batches_of(files: list[Path]) -> list[Batch]:
    """The largest first, so that no core is left with a long one at the end."""
    options = compiler_options()
    batches: list[Batch] = []
    filling: dict[tuple[str, ...], Batch] = {}
    for file in sorted(files):
        if file.suffix != ".cpp" or file not in options:
            batches.append(Batch((), [file]))
            continue
        key = options[file]
        if key not in filling or len(filling[key].files) == BATCH_FILES:
            filling[key] = Batch(key, [])
            batches.append(filling[key])
        filling[key].files.append(file)
    return sorted(batches, key=lambda batch: -len(batch.files))


def joined(files: list[Path]) -> tuple[str, list[Path]]:
    """The text, and the file that each of its lines came from.

    It is pasted rather than included, since some checks look only at the main file.
    """
    lines: list[str] = []
    origins: list[Path] = []
    for file in files:
        included = {line for line in lines if line.startswith("#include")}
        own = [line for line in file.read_text("utf-8").split("\n") if line not in included]
        lines += own
        origins += [file] * len(own)
    return "\n".join(lines), origins


def clang_tidy(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy", "--quiet", *map(str, arguments)]
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )


def suspects(batch: Batch) -> list[Path]:
    """The files that the batch does not acquit."""
    if len(batch.files) < 2:
        return batch.files
    text, origins = joined(batch.files)
    folders = sorted({f"-iquote{file.parent}" for file in batch.files})
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cpp", dir=BUILD) as source:
        source.write(text)
        source.flush()
        done = clang_tidy("--config-file=.clang-tidy", source.name, "--", *batch.options, *folders)
    if done.returncode == 0:
        return []
    places = re.findall(r"^(.+?):(\d+):\d+: (?:error|warning): ", done.stdout, re.MULTILINE)
    named = {origins[int(line) - 1] for path, line in places if path == source.name}
    if not named:
        return batch.files
    # An error in one file can hide those of the others.
    rest = Batch(batch.options, [file for file in batch.files if file not in named])
    return sorted(named) + suspects(rest)


def passes_alone(file: Path) -> bool:
    if file in compiler_options():
        done = clang_tidy("-p", BUILD, file)
    else:  # a script or a test compiles it
        done = clang_tidy(file, "--", "-isystem", sysconfig.get_path("include"))
    if done.returncode != 0:
        print(done.stdout, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    files = [Path(name).resolve() for name in sys.argv[1:]]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        alone = [file for found in pool.map(suspects, batches_of(files)) for file in found]
        verdicts = list(pool.map(passes_alone, alone))
    print(f"clang-tidy: {len(files)} files, {len(alone)} of them alone, {verdicts.count(False)} failed")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
