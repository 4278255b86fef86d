# Builds a binary for each platform, plays and audits games with it there, and, for a tag such as
# v0.1.0, attaches them all to a draft release.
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
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, target: x86_64-unknown-linux-musl}
          - {os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl}
          - {os: macos-latest, target: aarch64-apple-darwin}
          - {os: macos-latest, target: x86_64-apple-darwin}
          # So that players need no Visual C++ runtime.
          - {os: windows-latest, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static}
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy musl-tools && echo CC=musl-gcc >> "$GITHUB_ENV"
      - run: rustup update stable && rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - run: sh .ci/smoke "$PWD/built/bin"
      - name: Pack
        run: |
          cp README.md LICENSE docs/font-notice.txt built/bin
          mkdir packed && cd built/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../packed/turnseal-$TARGET.zip" ./*
          else
            tar czf "../../packed/turnseal-$TARGET.tar.gz" ./*
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: packed

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum turnseal-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" turnseal-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
