name: Fuzz and sweep

on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [lock, coins, clocks, reader, format, maker, statement]
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo install cargo-fuzz --version 0.13.2 --locked
      # A cache is never overwritten, so each run saves under a new key and restores the newest.
      - uses: actions/cache@v5
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus-${{ matrix.target }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.target }}-
      - run: cargo fuzz run -s none "$TARGET" -- -max_total_time=1200
      - name: Minimize what was found
        if: failure() && contains(fromJSON('["lock", "coins", "clocks"]'), matrix.target)
        run: cargo run --release -- minimize "fuzz/artifacts/$TARGET" --save counterexamples || [ $? = 1 ]
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: fuzz-${{ matrix.target }}
          path: |
            counterexamples
            fuzz/artifacts

  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        sweep:
          - { puzzle: lock, size: "4,4" }
          - { puzzle: coins, size: 6x6 }
          - { puzzle: clocks, size: "4" }
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: >-
          cargo run --release -- sweep ${{ matrix.sweep.puzzle }} --size ${{ matrix.sweep.size }}
          --shard ${{ matrix.shard }}/4 --save counterexamples
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: sweep-${{ matrix.sweep.puzzle }}-${{ matrix.shard }}
          path: counterexamples
