#!/bin/sh
# Usage: run.sh BUILD SECONDS|check NAME...
# A timed run keeps its corpus in BUILD/corpus/NAME; a check starts from the seeds alone.
# An input that fails is saved as BUILD/NAME-crash-*: give it to the program to repeat it.
set -eu

build=$1
length=$2
shift 2

seeds_of() {
    case $1 in
    mail) echo tests/parser/replies ;;
    scenario) echo tests/scenarios rules/scenarios rules/books ;;
    *) echo "tests/fuzz/seeds/$1" ;;
    esac
}

for name in "$@"; do
    corpus=$build/corpus/$name
    extent=-max_total_time=$length
    if [ "$length" = check ]; then
        corpus=$corpus-check
        extent='-seed=1 -runs=1000'
        rm -rf "$corpus"
    fi
    mkdir -p "$corpus"
    dictionary=
    if [ -f "tests/fuzz/$name.dict" ]; then
        dictionary=-dict=tests/fuzz/$name.dict
    fi
    log=$build/$name.log
    # shellcheck disable=SC2046,SC2086 # These are lists of words.
    if "$build/tests/fuzz/fuzz_$name" $extent $dictionary -timeout=20 \
        -artifact_prefix="$build/$name-" "$corpus" $(seeds_of "$name") >"$log" 2>&1; then
        echo "ok   fuzz $name: $(tail -n 1 "$log")"
    else
        grep -v '^#[0-9]' "$log" | tail -n 80
        echo "FAIL fuzz $name"
        exit 1
    fi
done
