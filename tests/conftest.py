"""Tests marked `gpu` are counted as skipped, never as passed, where there is no GPU."""

from pathlib import Path

import pytest


def pytest_runtest_setup(item):
    has_gpu = any(Path("/dev").glob("nvidia[0-9]*")) or Path("/dev/dxg").exists()
    if item.get_closest_marker("gpu") and not has_gpu:
        pytest.skip("needs an NVIDIA GPU")
