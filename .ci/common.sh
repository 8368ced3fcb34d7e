# shellcheck shell=bash
# What the scripts in this folder share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export QIPAN_CORPUS=${QIPAN_CORPUS:-$(dirname "$PWD")/shared/data}
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
# Tools that Debian lacks are kept here from run to run.
export QIPAN_TOOLS=${QIPAN_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/qipan-ci}

step() {
    printf '\n== %s\n' "$*"
    "$@"
}

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Usage: install_toolchain FOLDER VERSION PACKAGE, where the package adds a target or its source.
install_toolchain() {
    command -v micromamba >/dev/null ||
        { echo "add this target with rustup, or install micromamba" >&2 && exit 1; }
    step micromamba create --quiet --yes --prefix "$1" --channel conda-forge --no-deps \
        {rust,rust-std-x86_64-unknown-linux-gnu,"$3"}="$2"
}
