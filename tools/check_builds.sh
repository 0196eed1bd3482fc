#!/usr/bin/env bash
# Checks the pinned hashes, and some random cases, under other compilers, flags and processors.
# ./check has GCC at -O3. Each build here takes 5 to 45 minutes of one core, in build/builds/.
#
#   tools/check_builds.sh [gcc-O0|clang-O0|clang-O3|fast-math|arm64|threads]...
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
builds=$root/build/builds

# build_host NAME COMPILER FLAGS [-DNAME=VALUE...]
build_host() {
  cmake -G Ninja -S "$root/tests/builds" -B "$builds/$1" --log-level=WARNING \
    "-DCMAKE_CXX_COMPILER=$2" "-DCMAKE_CXX_FLAGS=$3" -DTWINBIT_PRECOMPILE=ON \
    -DTWINBIT_IO=OFF -DTWINBIT_VULKAN=OFF "${@:4}"
  cmake --build "$builds/$1"
}

# Unpacks Debian's libraries for ARM64 into a folder, and leaves the system's own alone.
fetch_arm64_libraries() (
  mkdir -p "$1"/{lists,archives}/partial
  cd "$1"
  local apt=(apt-get -q -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1" -o Dir::State::status=/dev/null)
  "${apt[@]}" update || say "apt-get update failed; trying the lists that came"
  "${apt[@]}" download '^libfmt(-dev|[0-9]+)$' '^libhwy(-dev|[0-9]+(t64)?)$' \
    '^libtbb(-dev|[0-9]+|malloc2|bind-2-5)$' libxxhash-dev
  for package in ./*.deb; do dpkg --extract "$package" .; done
)

check_arm64() {
  local libraries=$builds/arm64-libraries
  local emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu
    -E "LD_LIBRARY_PATH=$libraries/usr/lib/aarch64-linux-gnu")
  install_packages g++-aarch64-linux-gnu qemu-user
  [[ -d $libraries/usr ]] || fetch_arm64_libraries "$libraries"
  build_host arm64 aarch64-linux-gnu-g++ -O2 -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 "-DCMAKE_PREFIX_PATH=$libraries/usr" \
    "-DCMAKE_CROSSCOMPILING_EMULATOR=$(IFS=';' && echo "${emulator[*]}")"
  "${emulator[@]}" "$builds/arm64/fast_math_host" 2 2
}

check() {
  local host=$builds/$1/fast_math_host
  local plain_pool="-I'$root/tests/builds/plain_pool'"
  [[ $1 != clang-* ]] || install_packages clang-22
  case $1 in
    gcc-O0)
      build_host "$1" g++ -O0
      "$host" 2
      ;;
    clang-O0)
      build_host "$1" clang++-22 -O0
      "$host" 2
      ;;
    clang-O3)
      build_host "$1" clang++-22 "-O3 $plain_pool"
      "$host" 5 {2..16}
      ;;
    # As in a game that gives its own flags to all that it builds.
    fast-math)
      build_host "$1" g++ "-O2 -ffast-math -march=native"
      "$host" 5 0
      ;;
    arm64) check_arm64 ;;
    threads)
      build_host "$1" g++ "-O1 -g1 -fsanitize=thread $plain_pool" \
        -DTWINBIT_SIMD_FLAGS=-DHWY_COMPILE_ONLY_STATIC
      XDG_CACHE_HOME=$builds "$host" 2 x8 # `auto` keeps its measurements there.
      ;;
    *)
      say "there is no build '$1'"
      exit 2
      ;;
  esac
}

install_packages "${build_packages[@]}"
(($# > 0)) || set -- gcc-O0 clang-O0 clang-O3 fast-math arm64 threads
for name; do
  say "$name"
  check "$name"
done
say "all passed: $*"
