"""People share reports and recordings, so secrets must reach neither. All the secrets here are made up."""

import json
import sys

import pytest
from harness import gpuwhy
from recordings import MARKER, marks, record

TOKEN = "hf_" + "Qx7" * 11
ARGUMENTS = [
    ("--api-key s3cr3t", "--api-key ***"),
    ("--password=p(w", "--password=***"),
    ("WANDB_API_KEY=0123abcd", "WANDB_API_KEY=***"),
    ("db.password=abc", "db.password=***"),
    ("postgres://ann:p@ss@db/runs", "postgres://***@db/runs"),
    ("https://host/f?a=1&X-Amz-Signature=f00d&b=2", "https://host/f?a=1&X-Amz-Signature=***&b=2"),
    ("-u ann:letmein", "-u ***"),
    (TOKEN, "***"),
    ("-u train.py --max-tokens 512 --tokenizer gpt2 --use-auth-token --fp16", None),
]
LINES = [
    ('login(token="s3cr3t")', 'login(token="***")'),
    ('env["HF_TOKEN"] = "s3cr3t"', 'env["HF_TOKEN"] = "***"'),
    ('setenv("API_KEY", "s3cr3t", 1)', 'setenv("API_KEY", "***", 1)'),
    ('password: str = b"s3cr3t"', 'password: str = b"***"'),
    ('char apiKey[] = "s3cr3t";', 'char apiKey[] = "***";'),
    ('get(url, auth=("ann", "s3cr3t"))', "get(url, auth=(***))"),
    ('{"Authorization": "Basic czNjcjN0"}', '{"Authorization": "***"}'),
    ('system("up --token s3cr3t")', 'system("up --token ***")'),
    ('get("https://host/?token=s3cr3t")', 'get("https://host/?token=***")'),
    ("x" * 175 + ' get("https://ann:s3cr3t-and-more@host")', "x" * 175 + ' get("...'),
    ("y = attend(query=q, key=k, value=v)", None),
    ('token = logits["next"].argmax().item()', None),
    ("best = max(scores, key=lambda s: s.item())", None),
    ('rows = frame[["key", "value"]]', None),
]


def test_arguments():
    command = record("true", *" ".join(typed for typed, _ in ARGUMENTS).split())["command"]
    assert command[1:] == " ".join(shown or typed for typed, shown in ARGUMENTS).split()


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("X-Api-Key: s3cr3t", "X-Api-Key: ***"),
        ("--passphrase=a b", "--passphrase=***"),
        (
            "env TOKEN=abc ./up --key def -H 'Authorization: Basic ghi'",
            "env TOKEN=*** ./up --key *** -H 'Authorization: ***'",
        ),
    ],
)
def test_arguments_that_hold_spaces(word, shown):
    assert record("true", word)["command"][1] == shown


def test_source_lines(tmp_path):
    (tmp_path / "lines").write_text("\n".join(typed for typed, _ in LINES))
    program = (
        "import ctypes, os; mark = ctypes.CDLL(os.environ['MARKER']).mark\n"
        f"for n in range({len(LINES)}): exec(compile('\\n' * n + 'mark(n)', 'lines', 'exec'))"
    )
    found = sorted(marks(sys.executable, "-c", program, cwd=tmp_path), key=lambda mark: mark[0])
    assert [where["source"] for _, where in found] == [shown or typed for typed, shown in LINES]


@pytest.mark.parametrize("secret", ["Tr0ub4dor", "opencl"])
def test_the_value_of_a_secret_variable_is_masked_wherever_it_turns_up(secret, tmp_path):
    script = tmp_path / f"{secret}.py"
    script.write_text(f"import ctypes\nctypes.CDLL({str(MARKER)!r}).mark(1)  # {secret}\nexit(1)")
    flags = ["--json", tmp_path / "r.json", "--keep", tmp_path]
    done = gpuwhy("run", *flags, sys.executable, script, secret, env={"DB_PASSWORD": secret})
    assert "***.py:2" in done.stderr
    run = json.loads((tmp_path / "r.json").read_text())["run"]
    assert secret not in json.dumps([run["command"], run["failed_calls"]])
    assert "Tr0ub4dor" not in done.stderr + "".join(path.read_text() for path in tmp_path.glob("*.json"))
