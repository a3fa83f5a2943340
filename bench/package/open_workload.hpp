#pragma once

#include "compile/compile.hpp"
#include "package/package.hpp"

namespace pb {

struct WorkloadOptions {
  std::string suite;             // one of the package's, `own_suite_name` or `custom_suite_name`
  std::optional<NamedText> own;  // the user's cases, in place of the suite's
  std::string clock{all_in_clock};
  std::uint32_t threads = 1;
  bool is_solving = false;
  bool trusts_entry = false;
  bool is_for_json = false;
  std::map<std::string, std::string> settings;  // those that the user gave
};

// Builds the package if need be, and starts its referee under the guards of `compiling`. Throws
// UsageError if the user's cases or settings will not do, and PackageError.
std::unique_ptr<Workload> open_workload(const Package& package, const WorkloadOptions& options,
                                        const CompileOptions& compiling);

}  // namespace pb
