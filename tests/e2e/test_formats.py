"""What a release saved opens, whole, in every later one; and reports follow their schema."""

import json

import jsonschema
import pytest
from harness import EXAMPLES, ROOT, diagnose, gpuwhy

FIXTURES = ROOT / "tests" / "fixtures"
SCHEMA = json.loads((ROOT / "docs" / "report.schema.json").read_text("utf-8"))

# Each cause, and how its line begins.
ON_A_REAL_GPU = {
    "cuda_sync_in_loop": ("sync-in-loop", "cudaMemcpy(&first"),
    "cupy_tiny_kernels": ("tiny-kernels", "cupy.multiply("),
    "jax_sync_in_loop": ("sync-in-loop", "changes.append("),
    "torch_host_bound": ("host-bound", "rows = generator"),
    "torch_pageable_transfers": ("pageable-transfers", "on_gpu = batch.to("),
    "torch_sync_in_loop": ("sync-in-loop", "total += x[x > 0]"),
}


def closed(schema):
    """The schema, refusing the keys that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {**inner, "additionalProperties": False} if "properties" in schema else inner


def reopened(source):
    report = json.loads(gpuwhy("report", "--json", "-", source).stdout)
    jsonschema.validate(report, closed(SCHEMA))
    return report


def holds(later, saved):
    if isinstance(saved, dict):
        return all(key in later and holds(later[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(later) == len(saved) and all(map(holds, later, saved))
    return later == saved


def test_a_report_of_format_1_opens_whole():
    path = FIXTURES / "format-1" / "report.json"
    assert holds(reopened(path), json.loads(path.read_text("utf-8")))


def test_a_recording_of_format_1_still_gives_its_report():
    saved = json.loads((FIXTURES / "format-1" / "report.json").read_text("utf-8"))
    report = reopened(FIXTURES / "format-1")
    assert holds(report, {key: saved[key] for key in ("verdict", "machine", "run", "devices")})
    assert holds(
        report["findings"][0], {key: saved["findings"][0][key] for key in ("id", "where", "seconds")}
    )


@pytest.mark.parametrize("name", ON_A_REAL_GPU)
def test_a_slow_sample_recorded_on_a_real_gpu(name):
    cause, line = ON_A_REAL_GPU[name]
    (finding,) = [
        found for found in reopened(FIXTURES / "h200" / name)["findings"] if found["severity"] != "note"
    ]
    assert finding["id"] == cause
    assert finding["where"]["source"].startswith(line)


@pytest.mark.parametrize("name", ["torch_resnet50", *(f"{name}_fixed" for name in ON_A_REAL_GPU)])
def test_a_healthy_sample_recorded_on_a_real_gpu(name):
    assert reopened(FIXTURES / "h200" / name)["verdict"] == "healthy"


@pytest.mark.parametrize(
    "command",
    [["true"], ["sh", "-c", "kill -9 $$"], [EXAMPLES / "cuda_or_cpu"], [EXAMPLES / "opencl_build_failed"]],
    ids=["plain", "killed", "fallback", "failed"],
)
def test_the_schema_describes_every_key_of_a_run(command):
    jsonschema.validate(diagnose(*command).report, closed(SCHEMA))


def test_the_schema_describes_a_causes_page():
    page = json.loads(gpuwhy("explain", "sync-in-loop", "--json", "-").stdout)
    jsonschema.validate(page, closed(SCHEMA))
    assert page["gpuwhy"] in gpuwhy("--version").stdout.split()
