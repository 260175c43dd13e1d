# A thin front to CMake. Each target first installs what it needs: see docs/building.md.
PYTEST := .deps/venv/bin/python -m pytest

.PHONY: all demo test test-gpu lint format clean dev-build dev-configure
.NOTPARALLEL:

all:
	@scripts/install-deps.sh build
	@test -f build/build.ninja || cmake --preset release
	@cmake --build build

demo: all
	@build/bin/gpuwhy demo

test: dev-build
	ctest --test-dir build --output-on-failure --no-tests=error --parallel $$(nproc)
	$(PYTEST)

test-gpu: dev-build
	$(PYTEST) -m gpu

lint: dev-configure
	@scripts/install-deps.sh lint
	@scripts/lint.sh

format:
	@scripts/install-deps.sh lint
	@scripts/lint.sh --format

clean:
	rm -rf build

dev-build: dev-configure
	@cmake --build build

dev-configure:
	@scripts/install-deps.sh build test
	@test -f build/build.ninja && grep -qs '^GPUWHY_TESTS:BOOL=ON' build/CMakeCache.txt || cmake --preset dev
