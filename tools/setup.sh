# shellcheck shell=bash
# What ./run, ./check and .ci/run share: packages, configuring, building and Python.
# All of it prints on standard error, so that standard output is the command's alone.
#
#   TWINBIT_BUILD_DIR    where to build (default: build/)
#   TWINBIT_CMAKE_FLAGS  more -DNAME=VALUE settings, which win over ours

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=$(realpath -m "${TWINBIT_BUILD_DIR:-$root/build}")
venv=$build_dir/venv

# shellcheck disable=SC2034  # The scripts that source this file use them.
{
  build_packages=(g++ cmake ninja-build pkg-config libfmt-dev libxxhash-dev libhwy-dev libtbb-dev
    libcli11-dev nlohmann-json3-dev libjpeg-dev libpng-dev libtiff-dev libwebp-dev libexif-dev
    liblcms2-dev libnifti2-dev libtomlplusplus-dev zlib1g-dev libvulkan-dev glslang-tools
    libdraco-dev libmeshoptimizer-dev libglm-dev libfreetype-dev libharfbuzz-dev libfribidi-dev
    libfontconfig-dev fonts-dejavu-core)
  # Mesa has a driver that draws on the CPU, for machines with no GPU.
  drawing_packages=(libvulkan1 mesa-vulkan-drivers)
  viewer_packages=(libglfw3-dev libimgui-dev)
  test_packages=(libgtest-dev libgmock-dev python3-dev python3-venv vulkan-validationlayers gltfpack
    "${drawing_packages[@]}" "${viewer_packages[@]}" ffmpeg openbox xdotool xvfb fish man-db zsh
    mono-mcs mono-runtime fonts-cantarell fonts-nanum)
}

say() {
  printf 'twinbit: %s\n' "$*" >&2
}

# For advice that would otherwise come with every run.
say_once() {
  mkdir -p "$build_dir"
  if ! grep -qsxF "$*" "$build_dir/advice.txt"; then
    say "$*"
    echo "$*" >>"$build_dir/advice.txt"
  fi
}

# Whether this is Debian 12+ or Ubuntu 24.04+, whose packages are known to serve.
is_known_system() (
  [[ -r /etc/os-release ]] || return 1
  # shellcheck disable=SC1091
  source /etc/os-release
  case ${ID:-} in
    debian) dpkg --compare-versions "${VERSION_ID:-99}" ge 12 ;; # Testing has no number.
    ubuntu) dpkg --compare-versions "${VERSION_ID:-0}" ge 24.04 ;;
    *) return 1 ;;
  esac
)

install_packages() {
  if ! is_known_system; then
    say_once "packages are installed only on Debian 12+ and Ubuntu 24.04+." \
      "Going on; this needs your system's equivalents of: $*"
    return
  fi
  local states package missing=() as_root=()
  states=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$states == *$'\n'"$package installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID == 0)); then
    say "installing missing packages: ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "installing missing packages, with sudo: ${missing[*]}"
    as_root=(sudo)
  else
    say_once "there is no sudo. Going on; if the build fails, run as root:" \
      "apt-get install ${missing[*]}"
    return
  fi
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  "${apt[@]}" update </dev/null >&2 || say "apt-get update failed; trying the lists that are here"
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Prints CMake's settings for CUDA, one a line: on only where there is a card, and for that card.
cuda_settings() {
  local nvcc
  if [[ $(nvidia-smi --list-gpus 2>/dev/null) == *"GPU "[0-9]* ]]; then
    nvcc=$(command -v "${CUDACXX:-nvcc}" || command -v /usr/local/cuda/bin/nvcc || true)
    if [[ -n $nvcc && $("$nvcc" --version) =~ release\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 12)); then
      printf '%s\n' -DTWINBIT_CUDA=ON -DCMAKE_CUDA_ARCHITECTURES=native "-DCMAKE_CUDA_COMPILER=$nvcc"
      return
    fi
    say_once "there is an NVIDIA card, but no nvcc of CUDA 12 or later, so this build is for the" \
      "CPU alone. To use the card, install the CUDA toolkit and run this again."
  fi
  echo -DTWINBIT_CUDA=OFF
}

is_cached() {
  local line
  line=$(grep -s "^$1:" "$build_dir/CMakeCache.txt") && [[ ${line#*=} == "$2" ]]
}

# Configures the release preset with these -DNAME=VALUE settings, unless it has them already.
# Others keep their values, so ./run and ./check share one build.
configure() {
  local cuda more setting name flags=() is_current=true
  local -A values=()
  mapfile -t cuda < <(cuda_settings)
  read -ra more <<<"${TWINBIT_CMAKE_FLAGS:-}"
  for setting in "${cuda[@]}" "$@" "${more[@]}"; do
    name=${setting%%[:=]*}
    values[${name#-D}]=${setting#*=}
  done
  for name in "${!values[@]}"; do
    flags+=("-D$name=${values[$name]}")
    is_cached "$name" "${values[$name]}" || is_current=false
  done
  # CMake refuses a cache that was made before the checkout moved.
  is_cached CMAKE_HOME_DIRECTORY "$root" || { flags+=(--fresh) && is_current=false; }
  [[ $is_current == true && -f $build_dir/build.ninja ]] && return

  say "configuring, with CUDA ${values[TWINBIT_CUDA]}"
  if ! (cd "$root" && cmake --preset release -B "$build_dir" "${flags[@]}") \
    >"$build_dir/configure.log" 2>&1; then
    cat "$build_dir/configure.log" >&2
    rm -f "$build_dir/build.ninja"
    say "configuring failed"
    return 1
  fi
}

# build TARGET [-DNAME=VALUE...]. It is silent when the target is up to date.
build() (
  local target=$1
  shift
  mkdir -p "$build_dir"
  # Several ./run at once, as from xargs, take turns.
  exec 9>"$build_dir/build.lock"
  flock 9
  configure "$@"
  if [[ $(ninja -C "$build_dir" -n "$target" 2>&1) != *"no work to do"* ]]; then
    [[ -e $build_dir/twinbit ]] || say "building; the first time takes about ten minutes on two cores"
    cmake --build "$build_dir" --target "$target" </dev/null >&2
  fi
)

# Installs a requirements file into the virtual environment, unless it has that very list.
install_python_packages() {
  local installed
  installed=$venv/installed-$(cksum <"$1" | tr ' ' -)
  if ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
    python3 -m venv --clear "$venv" >&2
  fi
  if [[ ! -e $installed ]]; then
    say "installing ${1#"$root/"} into $venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$1" >&2
    touch "$installed"
  fi
}

# Runs the C++ tests of a build folder, and then the Python tests against its command and package.
run_tests() (
  cd "$root" || return
  # Set to nothing, it turns the Vulkan validation layer off.
  export TWINBIT_VULKAN_VALIDATE=${TWINBIT_VULKAN_VALIDATE-1}
  ctest --test-dir "$1" --output-on-failure --no-tests=error --progress --parallel "$(nproc)"
  local left_out=()
  build_dir=$1 is_cached TWINBIT_PYTHON ON || left_out=(--ignore tests/python)
  TWINBIT=$1/twinbit "$venv/bin/python" -m pytest --quiet "${left_out[@]}"
)
