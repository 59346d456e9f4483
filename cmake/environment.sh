# shellcheck shell=bash
# Shared by ./smemlab, ./run-tests and .ci/run. Needs $root, the checkout. Prints to standard error.

# packages_in FILE: the packages of a conda environment file, one on each line.
packages_in() { sed -n '/^dependencies:/,$ s/^  - \([^ #]*\).*/\1/p' "$1"; }

# install_packages FOLDER PACKAGE...: makes FOLDER a conda environment that has at least these.
install_packages() {
  local folder=$1 action=create had=() tool
  shift
  if [[ -f $folder/installed ]]; then
    action=install
    mapfile -t had <"$folder/installed"
    printf '%s\n' "$@" | grep -qvxFf "$folder/installed" || return 0
  fi
  tool=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
  if [[ -z $tool ]]; then
    echo "smemlab: install micromamba (https://mamba.readthedocs.io), mamba or conda, put it on" \
      "the PATH, and run this again. It fetches the compilers and libraries; no root is needed." >&2
    exit 2
  fi
  echo "smemlab: installing packages from conda-forge into $folder" >&2
  [[ $action == install ]] || rm -rf "$folder"
  mkdir -p "$(dirname "$folder")"
  # Naming the channel this way keeps conda away from its default ones, and from their terms of service.
  "$tool" "$action" --yes --prefix "$folder" --override-channels --channel conda-forge \
    "${had[@]}" "$@" </dev/null >&2 || exit 2
  printf '%s\n' "${had[@]}" "$@" | sort -u >"$folder/installed"
}

# The environment lives outside the checkout because its g++ can't run from a path with a
# space, and so that checkouts share it.
environments=${SMEMLAB_ENVIRONMENTS:-${XDG_CACHE_HOME:-$HOME/.cache}/smemlab-environments}
preset=${SMEMLAB_PRESET:-release}
unwanted='^$'
[[ $preset != viewer ]] || unwanted='^cuda-\|^libcurand\|^libdwarf'
mapfile -t packages < <(packages_in "${root:?}/environment.yml" | grep -v "$unwanted" |
  sed "${SMEMLAB_CUDA:+s/cuda-version=.*/cuda-version=$SMEMLAB_CUDA/}")
environment=$environments/$(cksum <<<"${packages[*]}" | cut -d ' ' -f 1)
build=$root/build/$preset-$(basename "$environment")

# Its own environment, since it brings compilers of its own. It takes 2 GB.
emscripten_version=4.0.9
emscripten=$environments/emscripten-$emscripten_version

# also OPTION...: turns on these parts of the build, which most users never need, for good.
options=()
needs_emscripten=
also() {
  for option; do
    options+=("-DSMEMLAB_$option=ON")
    case $option in
    TESTS) packages+=(gtest gmock) ;;
    PAGES)
      packages+=(nodejs)
      needs_emscripten=yes
      ;;
    esac
  done
}

# with_tools COMMAND...: runs it with the environment's programs first, and no other's settings.
with_tools() {
  env -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LDFLAGS -u NVCC_PREPEND_FLAGS \
    PATH="$environment/bin:$PATH" "$@"
}

configure() {
  with_tools cmake -S "$root" -B "$build" --log-level=WARNING -Wno-unused-cli \
    -DSMEMLAB_EMCMAKE="$emscripten/bin/emcmake" -DSMEMLAB_WASM_BUILD="$root/build/wasm-$emscripten_version" \
    "$@" </dev/null >&2 || exit 2
}

# build_targets TARGET...: installs, configures and builds whatever is missing or stale.
build_targets() (
  mkdir -p "$environments" "$build" || exit 2
  exec 8>"$environment.lock" 9>"$build/lock"
  flock 8
  install_packages "$environment" "${packages[@]}"
  if [[ -n $needs_emscripten ]]; then
    exec 8>"$emscripten.lock"
    flock 8
    install_packages "$emscripten" "emscripten=$emscripten_version"
  fi
  flock --unlock 8
  flock 9
  if [[ ! -f $build/build.ninja ]]; then
    echo "smemlab: building for the first time, which takes a few minutes" >&2
    configure --preset "$preset" -DCMAKE_PREFIX_PATH="$environment" -DCUDAToolkit_ROOT="$environment" \
      -DCMAKE_CXX_COMPILER="$environment/bin/g++" -DCMAKE_C_COMPILER="$environment/bin/gcc" \
      -DSMEMLAB_TESTS=OFF -DSMEMLAB_PAGES=OFF "${options[@]}"
  fi
  for option in "${options[@]}"; do
    name=${option#-D}
    grep -qx "${name%=ON}:BOOL=ON" "$build/CMakeCache.txt" || configure "${options[@]}"
  done
  # A build with nothing to do stays silent.
  with_tools ninja -C "$build" -j "$(nproc)" "$@" </dev/null |
    sed -u -e '/^ninja: \(Entering\|no work\)/d' -e '/Re-checking globbed/d' >&2
  [[ ${PIPESTATUS[0]} == 0 ]] || exit 2
)
