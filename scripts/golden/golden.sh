#!/usr/bin/env bash
# Keeps the golden recordings in tests/golden: one for each sample, of the first 600 steps of its demo.input, and one
# for each level of Shepherd, in which its autopilot wins.
#
#   golden.sh renew BUILD    record each again, with the `weft`, the samples and `play_shepherd` that are built in BUILD
#   golden.sh wins BUILD     record only Shepherd's levels again
#   golden.sh verify BUILD [OPTION...]
#                            replay each with them, through $WEFT_EMULATOR if that is set; options go to `weft replay`
#   golden.sh toolchains     build with clang++ at -O2 and with g++ at -O0, and verify with both
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
unset WEFT_PLUGINS_PATH

mapfile -t samples < <(basename -a samples/*/)
levels=(meadow ford crag)

wins() {
    local level input steps
    mkdir -p tests/golden
    for level in "${levels[@]}"; do
        input=$("$1/tests/play_shepherd" "$level")
        steps=${input##*# won in }
        "$1/bin/weft" -C samples/shepherd run --headless --world "urn:tiled-map:$level" --steps "${steps%% *}" \
            --input <(echo "$input") --record "tests/golden/shepherd-$level.weftrec"
        echo "renewed tests/golden/shepherd-$level.weftrec"
    done
}

renew() {
    local sample
    wins "$1"
    for sample in "${samples[@]}"; do
        "$1/bin/weft" -C "samples/$sample" run --headless --steps 600 --input "samples/$sample/demo.input" \
            --record "tests/golden/$sample.weftrec"
        echo "renewed tests/golden/$sample.weftrec"
    done
}

verify() {
    local file name said status=0
    for file in tests/golden/*.weftrec; do
        name=$(basename -s .weftrec "$file")
        said=$(${WEFT_EMULATOR:-} "$1/bin/weft" -C "samples/${name%-*}" replay "$file" "${@:2}") || status=1
        echo "$*, $name: $said"
        # A recording of another release also plays to its end, but with no hash compared.
        [[ $said == *" steps match" ]] || status=1
    done
    return $status
}

# build_with FOLDER COMPILER TYPE FLAGS
# Warnings are no errors here, since clang 19 warns of libstdc++ 12's own std::stable_sort.
build_with() {
    cmake -B "$1" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$2" -DCMAKE_BUILD_TYPE="$3" \
        -DCMAKE_CXX_FLAGS_"${3^^}"="$4" -DWEFT_WITH_WINDOW=OFF -DWEFT_WITH_AUDIO=OFF -DWEFT_WITH_INSPECTOR=OFF
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

case ${1:-} in
renew | wins | verify) "$1" "${2:-build/release}" "${@:3}" ;;
toolchains)
    build_with build/clang-O2 "$(command -v clang++-19 || echo clang++)" Release "-O2 -DNDEBUG"
    verify build/clang-O2
    build_with build/gcc-O0 g++ Debug -O0
    verify build/gcc-O0
    ;;
*)
    echo "usage: $0 renew [BUILD] | wins [BUILD] | verify [BUILD [OPTION...]] | toolchains" >&2
    exit 2
    ;;
esac
