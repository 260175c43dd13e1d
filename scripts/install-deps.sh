#!/usr/bin/env bash
# Says what is missing for the given groups (build, nvidia, test, lint), and installs it.
# System packages come from apt. PyPI's are pinned in scripts/requirements/, and go into .deps/.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly deps=.deps
readonly venv=$deps/venv
missing=()           # Debian packages without which we can't go on
missing_optional=()  # those that some releases lack, and that we can do without

say() { echo "gpuwhy: $*" >&2; }

has_command() { command -v "$1" >/dev/null; }
has_file() { compgen -G "$1" >/dev/null; }
has_header() { has_file "/usr/include/$1" || has_file "/usr/local/include/$1"; }

# need PACKAGE TEST...
need() { "${@:2}" || missing+=("$1"); }
want() { "${@:2}" || grep -qsx "$1" $deps/unavailable || missing_optional+=("$1"); }

apt_get() {
  local sudo=()
  if ((EUID != 0)); then sudo=(sudo); fi
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 "$@" >/dev/null
}

can_use_apt() { has_command apt-get && { ((EUID == 0)) || has_command sudo; }; }

install_missing() {
  ((${#missing[@]} + ${#missing_optional[@]} > 0)) || return 0
  say "missing: ${missing[*]} ${missing_optional[*]}"
  local package usable=false
  if can_use_apt; then
    usable=true
    apt_get update || say "apt-get update failed; trying the package lists that are here"
  elif ((${#missing[@]} > 0)); then
    say "can't install without apt-get and root or sudo. Install these, or their equivalents: ${missing[*]}"
    exit 1
  fi
  for package in "${missing_optional[@]}"; do
    if $usable && [[ $(apt-cache madison "$package") ]]; then
      missing+=("$package")
    else
      say "going on without $package"
      echo "$package" >>$deps/unavailable
    fi
  done
  if ((${#missing[@]} > 0)); then
    say "installing with apt: ${missing[*]}"
    apt_get install -y --no-install-recommends "${missing[@]}"
  fi
  missing=() missing_optional=()
}

has_venv_module() { python3 -c 'import ensurepip, venv' 2>/dev/null; }

make_venv() {
  [[ -x $venv/bin/python && -x $venv/bin/pip ]] && return
  need python3-venv has_venv_module
  install_missing
  python3 -m venv --clear $venv
}

# pip_install GROUP FOLDER [OPTION...]. A copy of the pins in FOLDER marks them as installed there.
pip_install() {
  local pins=scripts/requirements/$1.txt stamp=$2/$1.installed
  cmp -s "$pins" "$stamp" && return
  say "missing, installing from PyPI into $2: $(grep -o '^[a-z][^ ;]*' "$pins" | xargs)"
  make_venv &&
    $venv/bin/python -m pip install --quiet --disable-pip-version-check -r "$pins" "${@:3}" &&
    cp "$pins" "$stamp"
}

group_nvidia() {
  pip_install nvidia $deps/nvidia --no-deps --upgrade --target $deps/nvidia ||
    say "NVIDIA's headers could not be downloaded; the build will look for an installed CUDA 13 toolkit"
}

group_build() {
  need g++ has_command "${CXX:-c++}"
  need cmake has_command cmake
  need ninja-build has_command ninja
  need libdw-dev has_header elfutils/libdwfl.h
  need opencl-c-headers has_header CL/cl_icd.h
  # The sample programs run on these.
  want ocl-icd-opencl-dev has_file '/usr/lib/*/libOpenCL.so'
  want pocl-opencl-icd has_file '/etc/OpenCL/vendors/pocl*.icd'
  # CMake downloads those of these that are absent or too old.
  want libcli11-dev has_header CLI/CLI.hpp
  want libfmt-dev has_header fmt/core.h
  want libtomlplusplus-dev has_header toml++/toml.h
  want nlohmann-json3-dev has_header nlohmann/json.hpp
  want ca-certificates has_file /etc/ssl/certs/ca-certificates.crt
  install_missing
  group_nvidia
}

group_test() {
  want libgtest-dev has_header gtest/gtest.h
  want libgmock-dev has_header gmock/gmock.h
  want clinfo has_command clinfo
  # Programs that a loader audit could harm.
  want libjemalloc2 has_file '/usr/lib/*/libjemalloc.so.2'
  want libc6-i386 has_file /lib/ld-linux.so.2
  install_missing
  pip_install test $venv
}

group_lint() {
  need git has_command git
  need shellcheck has_command shellcheck
  need python3-dev has_header "python3*/Python.h"  # clang-tidy reads scripts/python_layout.c
  install_missing
  pip_install test $venv  # mypy reads numpy's types
  pip_install lint $venv
}

mkdir -p $deps
for group in "$@"; do
  case $group in
    build) group_build ;;
    nvidia) group_nvidia ;;
    test) group_test ;;
    lint) group_lint ;;
    *) say "usage: $0 [build] [nvidia] [test] [lint]" && exit 2 ;;
  esac
done
