# On a tag such as v1.2.3: tests and builds `sim` on each system, as wheels and as a page, attaches
# them all to a draft release, and publishes the page. The repository's Pages source must be
# "GitHub Actions", and its github-pages environment must allow tags.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl makes a static binary, which runs on any Linux whatever its C library.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, extension: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: sim${{ matrix.extension }}
    steps:
      - uses: actions/checkout@v6
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools fonts-dejavu-core
      - run: rustup target add "$TARGET"
      - run: cargo test --locked
      - run: cargo build --locked --release --target "$TARGET"
      - name: Pack the binary with its licence
        run: |
          cp "target/$TARGET/release/$PROGRAM" .
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "sim-$TARGET.zip" "$PROGRAM" LICENSE
          else
            tar -czf "sim-$TARGET.tar.gz" "$PROGRAM" LICENSE
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: sim-${{ matrix.target }}
          path: sim-${{ matrix.target }}.*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: macos-latest, target: universal2-apple-darwin }
          - { os: windows-latest, target: x64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      # One wheel serves every Python from the oldest, on which it is tested.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - run: python -m pip install --upgrade pip
      - run: python -m pip install --group dev dist/*.whl
      - run: pytest
      - uses: actions/upload-artifact@v7
        with:
          name: sim-wheel-${{ matrix.os }}
          path: dist/*.whl

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: web/build.sh
      - run: cargo build --locked && npm --prefix web test -- --project built
      - uses: actions/upload-artifact@v7
        with:
          name: sim-page
          path: web/sim.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    needs: [build, wheels, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: sim*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
