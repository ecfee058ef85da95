# Builds the packages for a tag such as v1.0.0, and attaches them to a draft release. It has never been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-and-windows:
    # The packages need the C library of the system that builds them, or a later one.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y dpkg-dev g++-mingw-w64-x86-64 zip
      - run: rustup toolchain install 1.95 --profile minimal --target x86_64-pc-windows-gnu && rustup default 1.95
      - run: cargo install --locked cargo-deb@3.8.0 cargo-bundle-licenses@5.0.0
      - run: packaging/build
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/packages/*

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo install --locked cargo-bundle@0.12.0 cargo-bundle-licenses@5.0.0
      - run: packaging/build macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/packages/*

  release:
    if: github.ref_type == 'tag'
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum compgrid* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes compgrid* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
