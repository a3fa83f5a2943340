#pragma once

#include "cli/planning/run_options.hpp"

namespace pb {

// Prints each check of `bench challenge verify` as it ends, and returns whether all passed. Throws
// PackageError.
bool verify_package(const Invocation& invocation, const Arguments& arguments,
                    const Package& package);

}  // namespace pb
