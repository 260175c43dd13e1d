#!/usr/bin/env bash
# Checks every file that git knows or would add. With --format, rewrites the layout instead.
# Needs build/compile_commands.json, tests included: `make lint` sees to that.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.deps/venv/bin:$PATH

# on_files 'PATTERN...' COMMAND...
on_files() {
  local patterns file
  read -ra patterns <<<"$1"
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" |
    while IFS= read -rd '' file; do if [[ -e $file ]]; then printf '%s\0' "$file"; fi; done |
    xargs -0 --no-run-if-empty "${@:2}"
}

readonly native='*.c *.cpp *.h *.cu *.cl'
if [[ ${1:-} == --format ]]; then
  on_files "$native" clang-format -i
  ruff check --quiet --select I --fix
  ruff format --quiet
  exit
fi

failed=()
check() {
  echo "lint: $1"
  "${@:2}" || failed+=("$1")
}

check clang-format on_files "$native" clang-format --dry-run --Werror
check 'ruff format' ruff format --quiet --diff
check 'ruff check' ruff check --quiet
check mypy on_files '*.py :!tests/' mypy --no-error-summary
check shellcheck on_files '*.sh .ci/run' shellcheck
check clang-tidy on_files '*.c *.cpp' python scripts/tidy.py

if ((${#failed[@]} > 0)); then
  echo "lint: failed: ${failed[*]}" >&2
  exit 1
fi
