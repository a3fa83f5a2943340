name: Puzzlebench
description: Check, time and rank entries to a programming challenge, and write a leaderboard.
branding:
  icon: award
  color: purple

inputs:
  challenge:
    description: A built-in challenge, or the folder of your own.
    default: cube
  entries:
    description: Libraries, sources, folders or patterns, one to a line (default, entries).
    default: ""
  submissions:
    description: A folder in which each file or folder is one entry.
    default: ""
  with-dll:
    description: Set up Wine, so that Windows entries are judged too.
    default: "false"
  output:
    description: The folder for index.html and the other reports.
    default: leaderboard
  against:
    description: A git revision. Each entry is timed beside its version there, for the regression gate.
    default: ""
  history:
    description: A folder of earlier records, to which this run is added. Without against, the newest is the baseline.
    default: ""
  fail-on-regression:
    description: Fail if an entry broke, or is slower by more than this many per cent.
    default: ""
  allow-failures:
    description: Succeed even if an entry fails.
    default: "false"
  redact:
    description: Keep the seed, the cases and source code out of the log and the reports.
    default: "false"
  clock:
    description: What ranks cube entries, all-in or solve.
    default: all-in
  options:
    description: More options for bench, separated by blanks.
    default: ""

outputs:
  results:
    description: The path of the JSON record. Empty if the bench could not run.
    value: ${{ steps.judge.outputs.results }}

runs:
  using: composite
  steps:
    # Inputs travel as variables, so that none of them is ever read as a command.
    - id: judge
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/leaderboard"'
      env:
        PB_CHALLENGE: ${{ inputs.challenge }}
        PB_ENTRIES: ${{ inputs.entries }}
        PB_SUBMISSIONS: ${{ inputs.submissions }}
        PB_WITH_DLL: ${{ inputs.with-dll }}
        PB_OUTPUT: ${{ inputs.output }}
        PB_AGAINST: ${{ inputs.against }}
        PB_HISTORY: ${{ inputs.history }}
        PB_FAIL_ON_REGRESSION: ${{ inputs.fail-on-regression }}
        PB_ALLOW_FAILURES: ${{ inputs.allow-failures }}
        PB_REDACT: ${{ inputs.redact }}
        PB_CLOCK: ${{ inputs.clock }}
        PB_OPTIONS: ${{ inputs.options }}
