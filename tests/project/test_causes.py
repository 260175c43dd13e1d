"""Each cause has its page, its rule, a case that fires and a case that stays silent."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CAUSES = sorted(page.stem for page in (ROOT / "causes").glob("*.toml"))


def test_the_rules_and_the_pages_name_the_same_causes():
    tables = "".join(path.read_text("utf-8") for path in (ROOT / "src" / "rules").glob("*/*_rules.cpp"))
    assert sorted(re.findall(r'"([a-z-]+)", ', tables)) == CAUSES


@pytest.mark.parametrize("cause", CAUSES)
def test_a_cause_is_tested_both_ways(cause):
    cases = (ROOT / "tests" / "rules" / f"{cause.replace('-', '_')}_test.cpp").read_text("utf-8")
    assert {"Fires", "Silent"} <= set(re.findall(r"TEST\(\w+, (Fires|Silent)", cases))


def test_the_index_in_the_docs_is_current():
    index = subprocess.check_output([sys.executable, ROOT / "scripts" / "cause_index.py"], text=True)
    assert index == (ROOT / "docs" / "causes.md").read_text("utf-8")
    assert sorted(re.findall(r"^\| `(.*)` \|", index, re.MULTILINE)) == CAUSES
