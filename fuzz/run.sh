#!/usr/bin/env bash
# Fuzzes readers, one on each core, and prints a line for each. It fails if any has findings.
#
#   run.sh BUILD SECONDS [READER...]
set -euo pipefail
build=$(realpath "$1")
seconds=$2
shift 2
leaks=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../tests/sanitizers/leaks.txt")
export LSAN_OPTIONS="suppressions='$leaks'"

fuzz_one() {
    local folder=$build/runs/$1 status=0 TIMEFORMAT='%U %S'
    rm -rf "$folder/tmp" "$folder/findings.old"
    mkdir -p "$folder/tmp"
    # Earlier findings run first, so each stays a finding until it is mended.
    if [[ -d $folder/findings ]]; then
        find "$folder/findings" -type f -exec cp -t "$folder/corpus" {} +
        mv "$folder/findings" "$folder/findings.old"
    fi
    { time TMPDIR=$folder/tmp "$build/tests/weft_fuzz" --reader="$1" --in="$folder" --seconds="$seconds" \
        >"$folder/log" 2>&1 || status=$?; } 2>"$folder/time"
    rm -rf "$folder/tmp"
    awk -v name="$1" -v found="$(find "$folder/findings" -type f | wc -l)" '
        FILENAME ~ /time$/ { seconds = $1 + $2 }
        /^#[0-9]+.* cov: / { edges = $4; first = first ? first : edges }
        /INITED/ { first = $4 }
        /number_of_executed_units/ { runs = $2 }
        /^SUMMARY/ { summaries = summaries "\n    " $0 }
        END { printf "%-13s %7d %10d %10d %8d %9d%s\n", name, seconds, runs, first, edges, found, summaries }' \
        "$folder/time" "$folder/log"
    ((status == 0)) && [[ -z $(ls "$folder/findings") ]]
}

mapfile -t readers < <("$build/tests/weft_fuzz" --list)
for reader in "$@"; do
    if [[ " ${readers[*]} " != *" $reader "* ]]; then
        echo "error: there is no reader $reader; choose from: ${readers[*]}" >&2
        exit 2
    fi
done
(($# == 0)) || readers=("$@")

export -f fuzz_one
export build seconds
printf '%-13s %7s %10s %10s %8s %9s\n' reader seconds inputs 'at start' edges findings
# shellcheck disable=SC2016
if ! printf '%s\n' "${readers[@]}" |
    xargs -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" bash -c 'fuzz_one "$1"' _; then
    echo "error: there are findings; see log and findings/ in $build/runs/READER" >&2
    exit 1
fi
