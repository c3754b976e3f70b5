#!/usr/bin/env bash
# Cross-compiles Weft for 64-bit Arm, and runs it under qemu. Only test_on.sh calls this, in a root of its own, since
# installing another architecture's libraries upgrades the system's.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

build=build/arm64
suites=(core steering collision)

sudo dpkg --add-architecture arm64
sudo apt-get update -qq
packages=(g++-aarch64-linux-gnu qemu-user cmake ninja-build ccache python3 pkgconf:arm64)
for package in $(awk '$1 == "build"' cmake/packages.txt | grep -oE '\S+-dev') libgmock-dev; do
    # python3-dev would replace the interpreter that the build runs.
    [[ $package != python3-dev ]] || package=libpython3-dev
    if apt-cache show "$package" | grep -x 'Architecture: all' >/dev/null; then
        packages+=("$package")
    else
        packages+=("$package:arm64")
    fi
done
sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null

cmake --preset release -B "$build" --log-level=WARNING -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64 \
    -DPKG_CONFIG_EXECUTABLE=/usr/bin/aarch64-linux-gnu-pkg-config -DWEFT_WARNINGS_AS_ERRORS=ON \
    -DWEFT_WITH_WINDOW=OFF -DWEFT_WITH_AUDIO=OFF
mapfile -t samples < <(basename -a samples/*/)
cmake --build "$build" --parallel "$(nproc)" --target weft weft_script "${samples[@]}" "${suites[@]/#/test_}"

export WEFT_EMULATOR=qemu-aarch64
scripts/golden/golden.sh verify "$build" --simd neon
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error \
    --tests-regex "^($(IFS='|' && echo "${suites[*]}"))\\."
