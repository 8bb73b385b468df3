# shellcheck shell=bash
# Installing what is missing, quietly when nothing is. Source this file.

# install_packages NAME...: installs those Debian packages that are not installed yet.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        return 0 # Not Debian: the build will name whatever it lacks.
    fi
    local installed package missing=() as_root=()
    # shellcheck disable=SC2016 # dpkg-query expands these.
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq
        -o DPkg::Lock::Timeout=600 -o Dpkg::Use-Pty=0)
    echo "Installing ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may well have what is needed.
    "${apt[@]}" update >&2 </dev/null || true
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null </dev/null
}

# install_node_packages FOLDER: installs what FOLDER/package.json names, and Node if there is none.
install_node_packages() {
    command -v npm >/dev/null || install_packages nodejs npm
    local record=$1/node_modules/.package-lock.json
    if [[ ! $record -nt $1/package.json ]]; then
        echo "Installing the npm packages of $1" >&2
        npm install --prefix "$1" --no-package-lock --no-audit --no-fund --ignore-scripts \
            --loglevel error >&2 </dev/null
        touch "$record"
    fi
}

# unpack_debian_source NAME FOLDER: puts a package's source in FOLDER, unless that exists. It asks
# the machine's own mirrors through lists of its own, so apt's settings stay as they are.
unpack_debian_source() {
    [[ ! -d $2 ]] || return 0
    install_packages dpkg-dev
    echo "Fetching the source of $1" >&2
    local work=$2.fetching list
    rm -rf "$work"
    mkdir -p "$work/sources" "$work/lists/partial"
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $list ]] ||
            sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$work/sources/${list##*/}"
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2 || true
    (cd "$work" && "${apt[@]}" source "$1" >/dev/null)
    mv "$work/$1"-*/ "$2"
    rm -rf "$work"
}
