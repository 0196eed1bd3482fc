#!/usr/bin/env bash
# Builds a wheel that holds every library it needs but the C and C++ runtimes and the GPU drivers.
#
#   tools/build_wheel.sh [--cuda] [FOLDER]
#
# It is for the python3 on the PATH, and for systems whose glibc is no older than this one's.
# --cuda adds code for every supported card. The wheel goes to FOLDER (default: out/).
set -euo pipefail
TWINBIT_BUILD_DIR=$(mktemp -d)
trap 'rm -rf "$TWINBIT_BUILD_DIR"' EXIT
# shellcheck source=tools/setup.sh
source "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/setup.sh"

with_cuda=OFF
if [[ ${1:-} == --cuda ]]; then
  with_cuda=ON
  shift
fi
if (($# > 1)) || [[ ${1:-} == -* ]]; then
  say "usage: tools/build_wheel.sh [--cuda] [FOLDER]"
  exit 2
fi

install_packages "${build_packages[@]}" python3-dev python3-venv
install_python_packages "$root/tools/wheel_requirements.txt"
"$venv/bin/python" -m pip wheel --disable-pip-version-check --no-deps --wheel-dir "$build_dir" \
  --config-settings "cmake.define.TWINBIT_CUDA=$with_cuda" "$root"
# The policy counts on every system having these two, which fonts need and small containers lack.
sed -i -E 's/"(libglib-2.0.so.0|libexpat.so.1)"/"libc.so.6"/g' \
  "$venv"/lib/python*/site-packages/auditwheel/policy/manylinux-policy.json
PATH=$venv/bin:$PATH auditwheel repair --wheel-dir "${1:-$root/out}" "$build_dir"/twinbit-*.whl
