#pragma once

// The functions that a package's referee defines.

#include <string>

#include "referee/case.hpp"
#include "referee/crash_report.hpp"
#include "runner/system.hpp"

namespace pb::referee {

// One of them, which may be missing.
template <typename Function>
class Callback {
 public:
  Callback(runner::Module& library, const char* name)
      : name_(name), function_(reinterpret_cast<Function*>(library.symbol(name))) {}

  explicit operator bool() const { return function_ != nullptr; }

  auto operator()(auto... arguments) const {
    start_task(name_);
    return function_(arguments...);
  }

 private:
  const char* name_;
  Function* function_;
};

// A failure is the package's mistake. It is never unloaded, since the judge kills this process.
runner::Module& load_library(const std::string& path, const char* part);

struct Callbacks {
  runner::Module& library;
  Callback<decltype(RefereeOpen)> open{library, "RefereeOpen"};
  Callback<decltype(RefereeGenerate)> generate{library, "RefereeGenerate"};
  Callback<decltype(RefereeCheck)> check{library, "RefereeCheck"};
  Callback<decltype(RefereeEdgeCases)> edge_cases{library, "RefereeEdgeCases"};
  Callback<decltype(RefereeSample)> sample{library, "RefereeSample"};
  Callback<decltype(RefereeShrink)> shrink{library, "RefereeShrink"};
  Callback<decltype(RefereeRead)> read{library, "RefereeRead"};
  Callback<decltype(RefereeReadMany)> read_many{library, "RefereeReadMany"};
  Callback<decltype(RefereeWrite)> write{library, "RefereeWrite"};
  Callback<decltype(RefereeExplain)> explain{library, "RefereeExplain"};
  Callback<decltype(RefereeDraw)> draw{library, "RefereeDraw"};
  Callback<decltype(RefereeScore)> score{library, "RefereeScore"};
  Callback<decltype(RefereeReview)> review{library, "RefereeReview"};
};

}  // namespace pb::referee
