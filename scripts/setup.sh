# shellcheck shell=bash
# Sourced by the scripts beside it. Everything here prints to stderr: stdout is for results.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build_dir=$root/build

# shellcheck disable=SC2034  # read by the scripts that source this one
build_packages=(cmake g++ ninja-build locales opencl-c-headers libbenchmark-dev libboost-dev
  libclblast-dev libcli11-dev libelf-dev libfmt-dev libimath-dev libtomlplusplus-dev
  nlohmann-json3-dev)

say() { echo "bench: $*" >&2; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

known_libraries() { PATH=$PATH:/sbin:/usr/sbin ldconfig -p; }

# Installing a second loader could displace the one that a vendor's driver came with.
if ! grep -q 'libOpenCL\.so\.1 ' <<<"$(known_libraries)"; then
  build_packages+=(ocl-icd-libopencl1)
fi

# `doctor` must see the machine as it is, and --driver brings its own.
wants_a_driver() {
  [[ ${1:-} == run || ${1:-} == devices || ${1:-} == tune ]] && [[ " $*" != *" --driver"* ]]
}

machine_has_driver() {
  local library
  [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] && return
  compgen -G "${OPENCL_VENDOR_PATH:-/etc/OpenCL/vendors}/*.icd" >/dev/null && return
  # The libraries that bench looks for when nothing registers them.
  while read -r library; do
    if [[ $library == /* ]]; then
      [[ -e $library ]] && return
    else
      grep -qF "$library " <<<"$(known_libraries)" && return
      on_library_path "$library" && return
    fi
  done <"$root/harness/drivers/known_libraries.txt"
  return 1
}

on_library_path() {
  local folders folder
  IFS=: read -ra folders <<<"${LD_LIBRARY_PATH:-}"
  for folder in "${folders[@]}"; do
    [[ -e $folder/$1 ]] && return
  done
  return 1
}

install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -x $build_dir/bin/bench ]] ||
      say "this is not Debian or Ubuntu; going on if you have the equivalents of: $*"
    return 0
  fi
  local package installed missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  # One unreachable repository fails the update, and need not matter.
  as_root apt-get update -qq >&2 || true
  # apt-get installs nothing if it lacks one package, or if one would displace another.
  local install=(apt-get install -y -qq --no-install-recommends --no-remove) possible=()
  if "${install[@]}" --simulate "${missing[@]}" &>/dev/null; then
    possible=("${missing[@]}")
  else
    for package in "${missing[@]}"; do
      if "${install[@]}" --simulate "${possible[@]}" "$package" >/dev/null; then
        possible+=("$package")
      else
        say "cannot install $package; going on without it"
      fi
    done
  fi
  ((${#possible[@]})) || return 0
  as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" "${possible[@]}" >&2 ||
    say "could not install them; trying to build with what is there"
}

# build TARGET [CMAKE_OPTION...]. Quiet when there is nothing to do.
build() {
  local target=$1 generator=() log
  shift
  mkdir -p "$build_dir"
  (
    flock 9 # two jobs may start from one checkout at once
    if [[ ! -e $build_dir/CMakeCache.txt ]] && command -v ninja >/dev/null; then
      generator=(-G Ninja)
    fi
    if (($#)) || [[ ! -e $build_dir/build.ninja && ! -e $build_dir/Makefile ]]; then
      log=$(cmake -S "$root" -B "$build_dir" "${generator[@]}" "$@" 2>&1) || fail "$log"
    fi
    if [[ -x $build_dir/bin/bench ]]; then
      log=$(cmake --build "$build_dir" --target "$target" --parallel "$(nproc)" 2>&1) || fail "$log"
    else
      say "building; this takes a few minutes, once"
      cmake --build "$build_dir" --target "$target" --parallel "$(nproc)" >&2 || fail ""
    fi
  ) 9>"$build_dir/.lock"
}

fail() {
  echo "$1" >&2
  say "the build failed; it needs the equivalents of: ${build_packages[*]}"
  exit 2
}
