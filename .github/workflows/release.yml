name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - runner: ubuntu-24.04
            target: x86_64-unknown-linux-gnu
            # Keeps the code that runs often on few pages.
            layout: -- -Cllvm-args=-enable-split-machine-functions -Clink-arg=-Wl,-z,keep-text-section-prefix
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # On Linux this builds against an old glibc, so that the binary runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          # The training reads this rustc's output, so it must be of a modelled LLVM.
          rust-toolchain: "1.95"
          rustup-components: llvm-tools
          args: --release --pgo --interpreter python3 --out wheels ${{ matrix.layout }}
      - name: Run the project's suite with the wheel's binary, and pack it
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install --no-index --find-links wheels costlit
          costlit=$RUNNER_TEMP/venv/bin/costlit
          "$costlit" lit --succinct lit-tests
          folder=costlit-$TARGET
          mkdir -p dist "$folder/bin"
          cp "$costlit" "$folder/bin/"
          cp LICENSE README.md "$folder/"
          "$costlit" man "$folder/share/man/man1"
          tar -czf "dist/$folder.tar.gz" "$folder"
          cp wheels/*.whl dist/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
