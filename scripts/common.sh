# shellcheck shell=bash
# What the project's scripts share.

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs the Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

arm=aarch64-unknown-linux-gnu

# Puts a Rust that can build for $arm on the path. Where rustup cannot add the target, conda-forge has a compiler that
# comes with it.
use_arm_toolchain() {
    local toolchain=$PWD/target/arm-toolchain
    [[ -d $(rustc --print target-libdir --target $arm) ]] && return
    [[ ! -d $toolchain ]] && rustup target add $arm && return
    [[ -d $toolchain ]] || micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
        rust=1.89.0 rust-std-$arm=1.89.0
    PATH=$toolchain/bin:$PATH
}
