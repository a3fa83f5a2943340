pb_add_library(pb_judge
  SOURCES child.cpp confined_runner.cpp control.cpp control_group.cpp diagnose.cpp exchange.cpp
          gate.cpp judge.cpp load_watch.cpp machine.cpp measure.cpp merge.cpp plan.cpp
          postmortem.cpp ranking.cpp replay.cpp round_tally.cpp rounds.cpp sandbox.cpp session.cpp
          sponge.cpp summary.cpp times.cpp wine.cpp wine_filter.cpp
  USES pb_challenge pb_submission
  USES_PRIVATELY benchmark::benchmark PkgConfig::libseccomp)
