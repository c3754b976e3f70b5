#!/bin/sh
# Checks the assets, and then plays the game with no window.   usage: tests/play.sh [WEFT]
set -eu
weft=${1:-weft}
tests=$(dirname "$0")

"$weft" -C "$tests" check --strict

trace=$("$weft" -C "$tests" run --headless --input "$tests/swim.input" --steps 90 --trace -)
case $trace in
*'"entity":"Duck","name":"Ate"'*) echo "passed: the duck swam to the bread and ate it" ;;
*)
    printf '%s\nfailed: the duck did not eat\n' "$trace"
    exit 1
    ;;
esac
