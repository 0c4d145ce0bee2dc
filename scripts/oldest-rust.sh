#!/usr/bin/env bash
# Checks that the crate builds with the Rust that Cargo.toml names, if rustup or conda-forge can supply that.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
check=(cargo check --locked --target-dir target/oldest)
toolchain=$PWD/target/rust-$version
if timeout 120 rustup toolchain install --profile minimal --no-self-update "$version" 2>/dev/null; then
    rustup run "$version" "${check[@]}"
elif [[ -x $toolchain/bin/cargo ]] || micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=$version"; then
    PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc "${check[@]}"
else
    echo "Rust $version cannot be installed here, so it is not checked." >&2
fi
