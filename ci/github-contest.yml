# Judges a contest on several runners at once. Copy this to .github/workflows/contest.yml in a
# repository that has contest.toml, and Puzzlebench as a submodule in puzzlebench/.
name: Contest

on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
          persist-credentials: false
      - run: puzzlebench/scripts/package
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: puzzlebench/build/packages/*.deb
          overwrite: true
      - id: seed
        run: echo "seed=$(od -An -N8 -tu8 /dev/urandom | tr -d ' ')" >>"$GITHUB_OUTPUT"

  judge:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: package
          path: ${{ runner.temp }}
      - run: sudo apt-get update && sudo apt-get install -y "$RUNNER_TEMP"/*.deb
      # In a contest, a failed entry is a result and not a fault.
      - run: >-
          bench --contest contest.toml --sandbox strict --allow-failures --seed "$SEED"
          --shard "$SHARD/$SHARDS" --report "shard-$SHARD.json"
        env:
          SEED: ${{ needs.build.outputs.seed }}
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: judge
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sudo apt-get update && sudo apt-get install -y ./*.deb
      - run: |
          bench merge shard-*.json --allow-failures --report result/results.json \
            --report result/index.html --report result/results.csv --report result/summary.md
          cat result/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: result
          path: result
          overwrite: true
