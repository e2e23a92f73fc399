#!/bin/sh
# Checks that the lock needs no compiler on other systems, and that the oldest versions we allow still work.
set -eu
uv=$PWD/.venv/bin/uv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

wheels_for() {
    for python in 3.11 3.13; do
        MACOSX_DEPLOYMENT_TARGET=${3:-14} "$uv" pip install --quiet --dry-run --only-binary :all: --require-hashes \
            --python-platform "$2" --python-version $python --target "$scratch/none" --requirement requirements.lock
    done
    echo "The lock has wheels for $1."
}

wheels_for "Windows x64" x86_64-pc-windows-msvc
wheels_for "macOS 14 on Apple silicon" aarch64-apple-darwin 14
wheels_for "macOS 15 on Intel" x86_64-apple-darwin 15

"$uv" venv --quiet --python .venv/bin/python "$scratch/oldest"
"$uv" pip install --quiet --no-config --python "$scratch/oldest" --resolution lowest-direct --only-binary :all: \
    --requirement pyproject.toml
"$uv" pip install --quiet --no-config --python "$scratch/oldest" --no-deps .
cd "$scratch"
export RULEPRESS_CACHE="$scratch/cache"
oldest/bin/rulepress new game > /dev/null
oldest/bin/rulepress build game --strict > /dev/null
oldest/bin/rulepress read output/game/standard/sheets/pregens.pdf > /dev/null
echo "The oldest versions build a game."
