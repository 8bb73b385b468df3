# shellcheck shell=bash
# Peers in C and C++: bench/native/LIBRARY/WORK.c or .cpp. They stay out of the CMake build, so that
# only someone who runs them needs their libraries. Source tools/build.sh, then this file.

# use_library LIBRARY: installs it, and sets the arrays `compile_flags` and `link_flags`.
use_library() {
    compile_flags=(-O2 -g -Wall -Wextra -Werror -D_XOPEN_SOURCE=700 -I"${root:?}/bench/protocol")
    case $1 in
    assimp)
        install_packages libassimp-dev
        link_flags=(-lassimp)
        ;;
    bullet)
        install_packages libbullet-dev
        compile_flags+=(-isystem /usr/include/bullet)
        link_flags=(-lBulletDynamics -lBulletCollision -lLinearMath)
        ;;
    embree)
        install_packages libembree-dev
        link_flags=(-lembree3)
        ;;
    *)
        echo "bench/native/peers.sh knows no library $1" >&2
        return 1
        ;;
    esac
}

# build_peer SOURCE PROGRAM
build_peer() {
    use_library "$(basename "$(dirname "$1")")"
    cc "${compile_flags[@]}" "$1" "$root/bench/protocol/serve.c" -o "$2" \
        "${link_flags[@]}" -lstdc++ -lm
}

# tidy_peer SOURCE
tidy_peer() {
    use_library "$(basename "$(dirname "$1")")"
    clang-tidy --quiet "$1" -- "${compile_flags[@]}"
}
