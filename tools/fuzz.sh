#!/usr/bin/env bash
# Runs libFuzzer on each named reader, or on all, under ASan and UBSan.
#
#   tools/fuzz.sh [READER...]
#   FUZZ_SECONDS  for each reader (default 600)
#
# Corpora, logs and the inputs that failed stay in build/fuzz/runs/. Files that you put into a
# reader's corpus there are mutated too.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

install_packages "${build_packages[@]}" libgmock-dev clang-22 libclang-rt-22-dev
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzz --target fuzzer

fuzz() {
  local runs=build/fuzz/runs/$1
  mkdir -p "$runs/corpus"
  if build/fuzz/fuzzer --reader="$1" --samples="$runs/corpus" -max_total_time="${FUZZ_SECONDS:-600}" \
    -max_len=8192 -timeout=10 -artifact_prefix="$runs/" "$runs/corpus" 2>"$runs/log"; then
    echo "$1: $(tail -n 1 "$runs/log")"
  else
    echo "$1: FAILED; see $runs/log"
    return 1
  fi
}
export -f fuzz

# shellcheck disable=SC2016  # The inner shell expands it.
echo "${*:-$(build/fuzz/fuzzer)}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"'
