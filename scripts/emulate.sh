#!/usr/bin/env bash
# Shows under emulation that other processors pick the right kernel and give the same counts as this one:
# x86-64 without AVX-512, x86-64 without AVX2, and 64-bit Arm with NEON. It says nothing of their speed.
# For Debian or Ubuntu on x86-64. It installs qemu, a cross linker and Rust's library for Arm if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/common.sh

cargo build --release --locked
native=target/release/sim

use_arm_emulator || fail "neither rustup nor conda-forge has a Rust for $arm"
cargo build --release --locked --target $arm --target-dir target/cross

games=(
    "classic"
    "classic --overshoot bounce --max-turns 300"
    "classic --dice 2d6 --players 3"
    "classic --dice 4d6 --overshoot win --enter-on 10,14"
    "family --bump --three-in-a-row cancel"
    "lesson --players 9 --again-on ladder"
    "two-dice"
    "classic --size 255 --players 2 --bump --dice 2d6"
    "lesson --players 40 --again-on 6"
    "classroom"
    "classroom --players 20 --dice 0,1,2,6 --finish last"
    "classic --ladder-chance 0.12345 --miss 6,26:2 --players 3 --bump --max-turns 60"
    "classic --size 400 --players 2"
)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Plays a game, and prints its ledger, whose checksum covers every count.
ledger() {
    local -a words
    read -ra words <<<"$1"
    "${@:2}" "${words[@]}" --games 300000 --seed 7 --json --out "$work/out" 2>"$work/log" | sed -n '/"ledger"/,$p'
}

same_counts() {
    local kernel=$1 game expected found
    for game in "${games[@]}"; do
        expected=$(ledger "$game" $native)
        found=$(ledger "$game" "${@:2}")
        [[ $expected == *checksum* && $found == "$expected" ]] || fail "${*:2} $game gave other counts"
        # The large board is on the general engine, whose summary names no kernel.
        [[ $game == *"--size 400"* ]] || grep -q "with the $kernel kernel" "$work/log" ||
            fail "${*:2} $game did not use the $kernel kernel"
    done
    echo "${*:2}: the $kernel kernel, and the same counts in ${#games[@]} games"
}

refuses() {
    local status=0
    "${@:2}" classic --kernel "$1" --out "$work/out" 2>/dev/null || status=$?
    ((status == 2)) || fail "${*:2} did not refuse the $1 kernel"
}

same_counts avx2 qemu-x86_64 -cpu Haswell $native
refuses avx512 qemu-x86_64 -cpu Haswell $native
same_counts scalar qemu-x86_64 -cpu Nehalem $native
refuses avx2 qemu-x86_64 -cpu Nehalem $native
same_counts neon qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$arm/release/sim
refuses avx2 qemu-aarch64 -L /usr/aarch64-linux-gnu target/cross/$arm/release/sim
