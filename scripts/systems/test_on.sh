#!/usr/bin/env bash
# Tests the working tree on another system, in a fresh debootstrap root that is removed afterwards. It needs root.
#
#   test_on.sh SUITE [OPTION...]   runs the README's two commands on a Debian suite; options go to `./dev test`
#   test_on.sh arm64               cross-compiles in this system's suite, and replays the golden recordings under qemu
#
# Downloaded packages and compiled objects are kept in build/on/SUITE. Neither can hide a missing package.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

system=$1
shift
suite=$system
if [[ $system == arm64 ]]; then
    suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
elif [[ ! $suite =~ ^[a-z]+$ || ! -f /usr/share/debootstrap/scripts/$suite ]]; then
    echo "error: there is no system $suite; name arm64, or a Debian suite such as bookworm, trixie or testing" >&2
    exit 2
fi

cache=$PWD/build/on/$system
corpus=${WEFT_CORPUS:-../shared/corpus}
mkdir -p "$cache"/{base,packages,ccache}
root=$(mktemp -d /var/tmp/weft-root.XXXXXX)
trap 'rm -rf --one-file-system "$root"; chown -R --reference=. "$cache"' EXIT
chmod 755 "$root"

echo "Making a fresh root of $suite" >&2
if ! debootstrap --variant=minbase --include=sudo --cache-dir="$cache/base" "$suite" "$root" >"$cache/log" 2>&1; then
    tail "$cache/log" >&2
    exit 1
fi
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
echo "127.0.0.1 localhost $(uname -n)" >"$root/etc/hosts"

# The commands run as an ordinary user who has sudo, on the files that a clone would have.
chroot "$root" useradd --create-home --uid 1000 user
echo "user ALL=(ALL) NOPASSWD: ALL" >"$root/etc/sudoers.d/user"
home=$root/home/user
mkdir -p "$home"/{weft,.cache/ccache,shared}
git -c safe.directory="$PWD" ls-files -z --cached --others --exclude-standard |
    tar --null --files-from=- --ignore-failed-read -c | tar -x -C "$home/weft"
[[ ! -d $corpus ]] || cp -rL "$corpus" "$home/shared/corpus"
chown -R 1000:1000 "$home" "$cache/ccache"

if [[ $system == arm64 ]]; then
    commands=scripts/systems/arm64.sh
else
    commands='./dev run >/dev/null && ./dev build && ./dev test "$@"'
fi

# The mounts and every process end with the namespace, so removing the root cannot reach outside it.
# shellcheck disable=SC2016 # the inner shell expands these
unshare --mount --pid --fork --kill-child bash -euc '
    mount -t proc proc "$0/proc"
    mount --rbind /sys "$0/sys"
    mount --rbind /dev "$0/dev"
    mount --bind "$1/packages" "$0/var/cache/apt/archives"
    mount --bind "$1/ccache" "$0/home/user/.cache/ccache"
    chroot --userspec=1000:1000 "$0" env -i -C /home/user/weft "${@:2}"
    exit' "$root" "$cache" \
    HOME=/home/user PATH=/usr/bin:/bin LANG=C.UTF-8 WEFT_WARNINGS_AS_ERRORS=ON bash -c "$commands" bash "$@"
echo "Weft passes on $system" >&2
