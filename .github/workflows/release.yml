name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          # Built against an older glibc than the runner's, so that they start on older systems.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1-bookworm" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      # So that players need no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          rustup default stable
      - name: Build
        run: |
          cargo install --locked --path . --target "$TARGET" --root staging
          cargo install --locked --path cli --target "$TARGET" --root staging
      - name: Check the binaries
        if: matrix.target != 'x86_64-apple-darwin' # cross-compiled
        run: |
          staging/bin/ucci go perft 4 | grep -x 'Nodes searched: 3290240'
          printf 'START 15\nBEGIN\nEND\n' | staging/bin/pbrain-qipan | grep -x '7,7'
          staging/bin/qipan --version
      - name: Pack
        run: |
          name="qipan-$TARGET"
          mv staging/bin "$name"
          cp -r README*.md LICENSE-* docs "$name"
          mkdir dist
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  wheels:
    strategy:
      matrix:
        include:
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          rust-toolchain: stable
          args: --release --locked --manifest-path python/Cargo.toml --out dist
      - name: Test the wheel
        if: matrix.target != 'x86_64-apple-darwin' # cross-compiled
        run: |
          pip install dist/*.whl pytest
          pytest python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error

  npm:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: wasm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
          rustup default stable
      - name: Build, test and pack
        run: |
          npm run build
          node --test tests/node.test.js
          npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: wasm/qipan-*.tgz
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [build, wheels, npm]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Create a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum qipan-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes qipan-* SHA256SUMS
