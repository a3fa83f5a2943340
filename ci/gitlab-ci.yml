# Copy this into .gitlab-ci.yml in a repository that has its entries in entries/ and Puzzlebench as a
# submodule in puzzlebench/. Keep secrets in protected variables, which merge requests do not get.
leaderboard:
  stage: test
  image: debian:12
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables:
        HISTORY_POLICY: pull-push
        PB_AGAINST: $CI_COMMIT_BEFORE_SHA
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      variables:
        PB_AGAINST: $CI_MERGE_REQUEST_DIFF_BASE_SHA
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    # The gate takes the old entries from an earlier commit.
    GIT_DEPTH: "0"
    HISTORY_POLICY: pull
    PB_CHALLENGE: cube
    PB_ENTRIES: entries
    PB_HISTORY: history
    PB_FAIL_ON_REGRESSION: "5"
  cache:
    key: leaderboard
    paths: [history]
    policy: $HISTORY_POLICY
    # Lets merge requests read the default branch's history.
    unprotect: true
    when: always
  script:
    - puzzlebench/scripts/leaderboard
  artifacts:
    when: always
    paths: [leaderboard]
    reports:
      junit: leaderboard/junit.xml

pages:
  stage: deploy
  image: debian:12
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  script:
    - mv leaderboard public
  artifacts:
    paths: [public]
