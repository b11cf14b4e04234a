# shellcheck shell=bash
# Sourced by the run scripts: installs missing packages, and builds.
# Keep it to bash 3.2, which macOS ships.

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_root=${EIGENCLUSTER_BUILD_DIR:-$source_root/build}
[[ $build_root == /* ]] || build_root=$PWD/$build_root
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

say() { printf 'eigencluster: %s\n' "$*" >&2; }

fail() {
    say "$*"
    exit 1
}

has_command() { command -v "$1" >/dev/null; }

# is_present FILES: looks for files, not packages, so that a copy the user installed by hand counts.
is_present() {
    local files prefixes file prefix
    IFS='|' read -ra files <<<"$1"
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}/usr:/usr/local:/opt/homebrew"
    for file in "${files[@]}"; do
        if [[ $file == bin/* ]]; then
            has_command "${file#bin/}" && return
        else
            for prefix in "${prefixes[@]}"; do
                compgen -G "$prefix/$file" >/dev/null && return
            done
        fi
    done
    return 1
}

# missing_packages MANAGER PURPOSE...: one name a line; Debian's where MANAGER has none.
missing_packages() {
    local manager=$1 purpose files apt dnf brew package
    shift
    while read -r purpose files apt dnf brew; do
        if [[ " $* " != *" $purpose "* ]] || is_present "$files"; then continue; fi
        case $manager in
        dnf) package=$dnf ;;
        brew) package=$brew ;;
        *) package=- ;;
        esac
        if [[ $package == - ]]; then echo "$apt"; else echo "$package"; fi
    done <"$source_root/cmake/packages.txt"
}

package_manager() {
    local manager
    for manager in apt-get dnf brew; do
        if has_command $manager; then
            echo $manager
            return
        fi
    done
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        has_command sudo && sudo "$@"
    fi
}

# install_with MANAGER PACKAGE...
install_with() {
    local manager=$1
    shift
    case $manager in
    apt-get)
        # One unreachable source fails the update, though the others may hold all that we need.
        as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    brew) brew install "$@" ;;
    esac
}

# install_missing PURPOSE...: the purposes are those in the first column of packages.txt.
install_missing() {
    local manager missing
    manager=$(package_manager)
    read -ra missing <<<"$(missing_packages "$manager" "$@" | sort -u | tr '\n' ' ')"
    ((${#missing[@]} > 0)) || return 0

    [[ -n $manager ]] || fail "found no apt-get, dnf or brew. Install these (Debian's names), list" \
        "their prefix in CMAKE_PREFIX_PATH if it is unusual, and run again: ${missing[*]}"
    say "installing with $manager: ${missing[*]}"
    install_with "$manager" "${missing[@]}" ||
        fail "could not install them. Have an administrator run: $manager install ${missing[*]}"
}

# configure FOLDER CMAKE_OPTION...
configure() {
    cmake -S "$source_root" -G Ninja --log-level=WARNING -B "$@"
}

# build FOLDER [CMAKE_BUILD_OPTION...]
build() {
    cmake --build "$@" --parallel "$jobs"
}

# check FOLDER [CTEST_OPTION...]
check() {
    ctest --output-on-failure --no-tests=error --parallel "$jobs" --test-dir "$@"
}

# Options for every build that runs tests. Catch2 is optional in a plain build, but not here.
# shellcheck disable=SC2034
strict_options=(-DEIGENCLUSTER_WARNINGS_AS_ERRORS=ON -DCMAKE_REQUIRE_FIND_PACKAGE_Catch2=ON)
