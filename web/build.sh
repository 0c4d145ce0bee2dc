#!/usr/bin/env bash
# Builds the page, as web/sim.html or as the file that is named. It needs Node.js 20.19 or later,
# and installs the rest: Rust's WebAssembly target, and the packages in package-lock.json.
set -euo pipefail
page=${1:-$(dirname "$0")/sim.html}
[[ $page == /* ]] || page=$PWD/$page
cd "$(dirname "$0")/.."
source scripts/common.sh

command -v npm >/dev/null || fail "npm is missing; install Node.js from nodejs.org"
wasm=wasm32-unknown-unknown

build_module() {
    use_rust_for $wasm || fail "there is no Rust for WebAssembly; run: rustup target add $wasm"
    cargo fetch --locked
    # A module holds the paths of its source files, which must say nothing of this machine.
    local flags=(-Ctarget-feature=+simd128 "-Clink-arg=--max-memory=$((1 << 30))") folder
    flags+=("--remap-path-prefix=$PWD=." "--remap-path-prefix=$(rustc --print sysroot)=rust")
    for folder in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do
        flags+=("--remap-path-prefix=$folder=crates")
    done
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo build --locked --package snakesim-web --profile web --target $wasm --target-dir target/web
}

# In a shell of its own, since it may use another Rust.
(build_module)
cargo run --locked --quiet --package snakesim-bind -- target/web/$wasm/web/snakesim_web.wasm web/src/generated
gzip --best --no-name --force web/src/generated/engine_bg.wasm

cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
npx vite build --logLevel warn
cp dist/index.html "$page"

bytes=$(wc -c <"$page")
((bytes <= 2500000)) || fail "the page has $bytes bytes, which is over 2.5 MB"
echo "Built $page, of $bytes bytes."
