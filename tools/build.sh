# shellcheck shell=bash
# The packages that Trefoil needs, and building it. Source this file; it sets $root.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/tools/packages.sh"

install_engine_packages() {
    install_packages build-essential cmake ninja-build pkg-config \
        libegl-dev libgles-dev libegl1 libegl-mesa0 libgl1-mesa-dri \
        rapidjson-dev libspng-dev libturbojpeg0-dev libdeflate-dev libharfbuzz-dev \
        libwebp-dev libstb-dev libdraco-dev libmeshoptimizer-dev libassimp-dev \
        libfast-float-dev libcsv-dev libsdl2-dev libgles2
}

install_test_packages() {
    install_engine_packages
    install_packages libcmocka-dev fonts-dejavu-core fonts-cantarell fonts-wqy-microhei \
        xvfb xdotool x11-xkb-utils libx11-dev libglfw3-dev
}

# configure PRESET TESTS: TESTS is ON where they are needed. OFF leaves them as they were.
configure() {
    local folder=$root/build/$1 log
    # CMake reruns by itself when its own files change, but not when a preset does.
    if [[ $folder/build.ninja -nt $root/CMakePresets.json ]] &&
        { [[ $2 == OFF ]] || grep -qx 'TREFOIL_TESTS:BOOL=ON' "$folder/CMakeCache.txt"; }; then
        return 0
    fi
    if ! log=$(cmake -S "$root" --preset "$1" -DTREFOIL_TESTS="$2" 2>&1); then
        echo "$log" >&2
        rm -f "$folder/build.ninja"
        return 1
    fi
}

# build PRESET [TARGET...]: says nothing when all is up to date, and nothing on standard output.
build() {
    local folder=$root/build/$1
    shift
    # Ninja does not expect a second copy of itself in the folder.
    flock "$folder" ninja -C "$folder" "$@" </dev/null 2>&1 |
        sed -uE '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
    return "${PIPESTATUS[0]}"
}

# run_tests PRESET [CTEST OPTION...]
run_tests() {
    configure "$1" ON
    build "$1"
    (cd "$root" && ctest --parallel "$(nproc)" --preset "$@")
}

# run_conformance PREFIX...: the cases whose names start with one of them.
run_conformance() {
    local check=$root/../shared/conformance/check
    if [[ ! -f $check ]]; then
        echo "Skipped: there is no $check"
        return
    fi
    install_packages python3-numpy python3-pil
    "$root/run" # which builds the command, and shows that the demo runs
    "$check" --trefoil "$root/build/release/trefoil" "$@"
}
