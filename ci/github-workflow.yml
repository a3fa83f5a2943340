# Copy this to .github/workflows/leaderboard.yml in a repository that has its entries in entries/ and
# Puzzlebench as a submodule in puzzlebench/. Under Settings > Pages, set the source to GitHub Actions.
name: Leaderboard

# Never pull_request_target: that would hand secrets and a writable token to a stranger's code.
on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency: leaderboard-${{ github.ref }}

jobs:
  judge:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      results: ${{ steps.bench.outputs.results }}
      # A re-run keeps the earlier attempts' artifacts, and Pages refuses two of one name. The name
      # is passed on from here, since `publish` can be run again alone.
      page: github-pages-${{ github.run_attempt }}
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
          persist-credentials: false
          # The gate takes the old entries from an earlier commit.
          fetch-depth: 0

      # A pull request can read main's history, but only a push to main adds to it.
      - uses: actions/cache/restore@v5
        with:
          path: history
          key: leaderboard-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: leaderboard-

      - id: bench
        uses: ./puzzlebench
        with:
          challenge: cube
          entries: entries
          history: history
          against: ${{ github.event.pull_request.base.sha || github.event.before }}
          fail-on-regression: 5
          options: --sandbox strict

      # A failed entry fails the job, but the leaderboard that shows it is still kept and published.
      - if: ${{ !cancelled() && steps.bench.outputs.results != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: leaderboard
          path: leaderboard
          overwrite: true

      - if: ${{ !cancelled() && steps.bench.outputs.results != '' && github.event_name == 'push' }}
        uses: actions/cache/save@v5
        with:
          path: history
          key: leaderboard-${{ github.run_id }}-${{ github.run_attempt }}

      - if: ${{ !cancelled() && steps.bench.outputs.results != '' && github.event_name == 'push' }}
        uses: actions/upload-pages-artifact@v5
        with:
          name: github-pages-${{ github.run_attempt }}
          path: leaderboard

  # The only job that may write, and it runs no entry.
  publish:
    needs: judge
    if: ${{ !cancelled() && needs.judge.outputs.results != '' && github.event_name == 'push' }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
        with:
          artifact_name: ${{ needs.judge.outputs.page }}
