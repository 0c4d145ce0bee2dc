# shellcheck shell=bash
# What the project's scripts share.

fail() {
    echo "error: $*" >&2
    exit 1
}

# Installs the Debian packages that are missing.
install_packages() {
    local package missing=() as_root=(env)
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
oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)

# Puts conda-forge's build of the oldest supported Rust on the path, with the standard library for a
# target if one is named.
use_conda_rust() {
    local prefix=$PWD/target/rust-$oldest_rust target=${1:-} verb=create
    command -v micromamba >/dev/null || return 1
    if [[ ! -x $prefix/bin/cargo || ! -d $prefix/lib/rustlib/$target ]]; then
        [[ -d $prefix/conda-meta ]] && verb=install
        micromamba "$verb" --yes --quiet --prefix "$prefix" --channel conda-forge \
            "rust=$oldest_rust" ${target:+"rust-std-$target=$oldest_rust"} || return 1
    fi
    PATH=$prefix/bin:$PATH
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

# Puts a Rust that can build for a target on the path, from rustup or else from conda-forge.
# Fails if neither has one.
use_rust_for() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] ||
        timeout 120 rustup target add "$1" 2>/dev/null ||
        use_conda_rust "$1"
}

use_oldest_rust() {
    if timeout 120 rustup toolchain install --profile minimal --no-self-update "$oldest_rust" 2>/dev/null; then
        export RUSTUP_TOOLCHAIN=$oldest_rust
    else
        use_conda_rust
    fi
}

# Lets cargo build for 64-bit Arm, and run what it builds under emulation.
use_arm_emulator() {
    install_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross || return 1
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
    use_rust_for $arm
}

# Puts actionlint on the path. Fails if it is not installed and conda-forge cannot supply it.
use_actionlint() {
    local prefix=$PWD/target/actionlint
    PATH=$PATH:$prefix/bin
    command -v actionlint >/dev/null ||
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge actionlint
}

# Puts Firefox on the path, with its WebDriver server, which Debian lacks, and a reader of PDF files.
use_firefox() {
    local prefix=$PWD/target/geckodriver
    install_packages firefox-esr poppler-utils || return 1
    PATH=$PATH:$prefix/bin
    command -v geckodriver >/dev/null ||
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge geckodriver
}

# Installs WebKitGTK, its WebDriver server, and a display for it.
use_webkit() {
    install_packages webkit2gtk-driver xvfb xauth
}

# Puts a virtual environment on the path, with the tools that pyproject.toml lists.
use_python_tools() {
    python3 -m venv target/python
    PATH=$PWD/target/python/bin:$PATH
    pip install --quiet "pip>=25.1" # the first with --group
    pip install --quiet --group dev
}
