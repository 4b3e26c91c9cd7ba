name: Tests

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable
      - run: .ci/run

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      # Without CI, a language that is not installed is skipped.
      - run: env -u CI cargo test

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo run -- verify

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.88 --profile minimal
      - name: Install the packaged crate and run it outside the checkout
        run: |
          cargo +1.88 package --locked
          cargo +1.88 install --locked --path target/package/gridcheck-*/
          cd "$RUNNER_TEMP"
          gridcheck verify
          gridcheck check "$GITHUB_WORKSPACE/tests/solutions/right/coins.py"
