# shellcheck shell=bash
# What the scripts share. They all work in build/, so each reuses what the others have compiled.

set -euo pipefail

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$repository/build
# shellcheck disable=SC2034 # the scripts use it
packages=$repository/scripts/packages

say() {
    printf '\n== %s\n' "$*"
}

# Prints the package names in the given lists.
names_in() {
    sed 's/#.*//' "$@" | xargs -n1 | sort -u
}

enabled_services() {
    if [[ -d /run/systemd/system ]]; then
        systemctl list-unit-files --type=service --state=enabled --no-legend | cut -d' ' -f1 | sort
    fi
}

# Installs the Debian packages in the given lists that are missing. On other systems it only names them.
install_packages() {
    local name services missing=() as_root=()
    # shellcheck source=/dev/null
    if [[ ! -r /etc/os-release || $(. /etc/os-release && echo "$ID") != debian ]]; then
        say "This is not Debian. If a step fails, install what these Debian packages hold: $(names_in "$@" | xargs)"
        return
    fi
    for name in $(names_in "$@"); do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
    done
    if ((${#missing[@]} > 0)); then
        say "Installing with apt-get: ${missing[*]}"
        ((EUID == 0)) || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        services=$(enabled_services)
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
        # Debian starts the servers that it installs. The tests start their own, so none should be left running.
        comm -13 <(echo "$services") <(enabled_services) | xargs -r "${as_root[@]}" systemctl disable --now
    fi
}

# install_conda_packages <folder> <list>... installs the conda-forge packages in the lists into the folder.
install_conda_packages() {
    local names prefix=$1
    mapfile -t names < <(names_in "${@:2}")
    if [[ $(cat "$prefix/installed" 2>/dev/null) != "${names[*]}" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Debian lacks these, so they come from conda-forge: ${names[*]}. Install micromamba first." >&2
            exit 1
        fi
        say "Installing with micromamba into $prefix: ${names[*]}"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "${names[@]}"
        echo "${names[*]}" >"$prefix/installed"
    fi
}

# use_ccache <folder> makes CMake compile through ccache, which then disregards where in that folder a project lies.
use_ccache() {
    if command -v ccache >/dev/null; then
        export CMAKE_CXX_COMPILER_LAUNCHER="env;CCACHE_BASEDIR=$1;CCACHE_NOHASHDIR=1;ccache"
    fi
}

# Configures the build folder, and takes further arguments for CMake.
configure() {
    use_ccache "$repository"
    # The Python that install_packages provides, rather than one in a home folder that only its owner can read.
    [[ ! -x /usr/bin/python3 ]] || set -- -DPython3_EXECUTABLE=/usr/bin/python3 "$@"
    cmake -S "$repository" -B "$build" -G Ninja --log-level=NOTICE \
        -DCMAKE_CXX_COMPILER_LAUNCHER="${CMAKE_CXX_COMPILER_LAUNCHER:-}" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_INSTALL_MESSAGE=NEVER "$@"
}
