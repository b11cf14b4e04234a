# shellcheck shell=bash
# Sourced after setup.sh by .ci/run, tests/consumers/run and tests/platforms/run, which are lists of named checks.

# require_known KNOWN_NAMES NAME...
require_known() {
    local known=$1 name
    shift
    for name; do
        [[ " $known " == *" $name "* ]] || fail "'$name' is not one of: $known"
    done
}

# run_each PREFIX NAME...: calls the function PREFIX+NAME for each NAME.
run_each() {
    local function_prefix=$1 name start
    shift
    for name; do
        say "== $name"
        start=$SECONDS
        "$function_prefix$name"
        say "== $name took $((SECONDS - start)) s"
    done
}

# conda_prefix NAME PACKAGE...: prints a prefix that holds conda-forge's PACKAGEs.
conda_prefix() {
    local prefix=${build_root:?}/conda/$1
    shift
    # The stamp is written last, so an install that was interrupted is made again.
    if [[ ! -f $prefix/stamp || $(<"$prefix/stamp") != "$*" ]]; then
        say "installing from conda-forge into $prefix: $*"
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
            "$@" >&2 || return
        echo "$*" >"$prefix/stamp"
    fi
    echo "$prefix"
}

# can_use_conda CHECK: if not, says that CHECK is skipped, in the file SKIP_LOG too if that is set.
can_use_conda() {
    has_command micromamba && return
    say "SKIPPED, because micromamba is not installed: $1" 2>&1 | tee -a "${SKIP_LOG:-/dev/null}" >&2
    return 1
}

# Prints a prefix with all that builds and tests the Python package.
python_environment() {
    conda_prefix python python=3.14 pip nanobind scikit-build-core python-build mypy pytest \
        numpy scipy scikit-learn pandas dask-core distributed
}
