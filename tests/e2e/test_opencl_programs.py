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


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("history_kept_by_a_loop_that_never_waits", "device-memory-growth"),
        ("events_of_every_batch_kept", "handle-leak"),
        ("views_that_outlive_their_buffers", "device-memory-growth"),
        ("thread_and_context_for_each_job", "context-churn"),
        ("unoptimised_part_that_is_linked", "debug-build"),
        ("xorshift_that_is_linked_and_never_saved", "repeated-random"),
        ("sum_of_the_same_draws", "repeated-random"),
    ],
)
def test_fault_is_blamed_on_the_line_that_bears_its_name(name, cause):
    found = run_program("faulty.py", name)
    assert found.problems == [cause]
    assert found.blamed(cause) == guilty_line(PROGRAMS / "faulty.py", name)


def test_command_buffers_work_and_are_listed_as_unseen():
    found = run_program("command_buffer.py")
    if found.status == 0 and not found.stdout:
        pytest.skip("needs a driver with command buffers")
    assert found.stdout == "replay gave 0\nfirst value changed: True\n"
    assert found.problems == []
    assert "command buffers" in found.unseen
