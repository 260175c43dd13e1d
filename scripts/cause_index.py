#!/usr/bin/env python3
"""Prints docs/causes.md, from the pages in causes/."""

import re
from pathlib import Path

PAGES = Path(__file__).resolve().parents[1] / "causes"
HEADINGS = {
    "no-gpu": "Why there is no GPU work",
    "slow": "Why it is slow",
    "leak": "Why it leaks, or repeats itself",
}
INTRODUCTION = """# Causes

The ids are stable. `gpuwhy explain ID` prints a cause's page: what happens, the evidence for it,
the healthy look-alike that it leaves alone, and the fix in each framework's terms.

To add a cause, write its page in `causes/`, its rule in `src/rules/` and its tests in `tests/rules/`, and run
`scripts/cause_index.py > docs/causes.md`."""


def field(page: Path, name: str) -> str:
    (value,) = re.findall(rf'^{name} = "(.*)"$', page.read_text("utf-8"), re.MULTILINE)
    return str(value)


def main() -> None:
    print(INTRODUCTION)
    for family, heading in HEADINGS.items():
        print(f"\n## {heading}\n\n| Id | Meaning |\n|---|---|")
        for page in sorted(PAGES.glob("*.toml")):
            if field(page, "family") == family:
                print(f"| `{page.stem}` | {field(page, 'title')} |")


if __name__ == "__main__":
    main()
