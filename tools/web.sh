# shellcheck shell=bash
# The browser's tool chain, and building with it. Source this file after build.sh.

# Debian's Emscripten needs Debian's Node modules, also where Node itself is not Debian's.
export NODE_PATH=/usr/share/nodejs

install_web_packages() {
    install_packages cmake ninja-build emscripten python3 rapidjson-dev libfast-float-dev libstb-dev
    local name
    for name in harfbuzz libcsv libwebp; do
        unpack_debian_source "$name" "${root:?}/build/sources/$name"
    done
    install_node_packages "$root/web"
}

# build_web TARGET...: "all" is the pages, in build/web/site.
build_web() {
    install_web_packages
    configure web OFF
    build web "$@"
}

# tidy_web SOURCE: clang-tidy, told what emcc would add. SOURCE is a path from the root.
tidy_web() {
    local sysroot
    sysroot=$(em-config CACHE)/sysroot
    clang-tidy -p "$root/build/web" --quiet --extra-arg=--target=wasm32-unknown-emscripten \
        --extra-arg=--sysroot="$sysroot" "$root/$1"
}
