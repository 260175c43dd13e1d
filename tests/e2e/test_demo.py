"""`gpuwhy demo` diagnoses real programs."""

import json
from pathlib import Path

import pytest
from harness import gpuwhy


@pytest.mark.skipif(any(Path("/dev").glob("nvidia[0-9]*")), reason="tells of a machine without a GPU")
def test_without_a_gpu_the_tour_leads_with_pi_and_shows_true_failures():
    done = gpuwhy("demo")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("== pi:")
    for finding in ("error[repeated-random]", "warning[context-churn]", "error[library-corrupt]"):
        assert finding in done.stdout


def test_json_on_standard_output_holds_nothing_else():
    report = json.loads(gpuwhy("demo", "pi", "--json", "-").stdout)
    assert report["findings"][0]["id"] == "repeated-random"


def test_an_unknown_scene_is_told_the_real_ones():
    done = gpuwhy("demo", "pie")
    assert (done.returncode, done.stdout) == (2, "")
    assert "pi, fallback" in done.stderr
