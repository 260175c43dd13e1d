"""Programs in the styles that people write: near misses that must stay silent, and faults in other shapes."""

import re

import pytest
from harness import guilty_line
from opencl_gallery import PROGRAMS, assert_healthy, run_program

HEALTHY = re.findall(r"^def (\w+)\(\)", (PROGRAMS / "healthy.py").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("name", HEALTHY)
def test_near_miss_is_healthy(name):
    assert_healthy(run_program("healthy.py", name))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("value_pasted_into_the_source", "repeated-compilation"),
        ("helper_that_takes_host_arrays", "round-trips"),
        ("events_kept_for_nothing", "handle-leak"),
        ("one_seed_in_every_process", "repeated-random"),
    ],
)
def test_fault_is_blamed_on_its_line(name, cause):
    found = run_program("faulty.py", name)
    assert found.problems == [cause]
    assert found.blamed(cause) == guilty_line(PROGRAMS / "faulty.py", cause)
