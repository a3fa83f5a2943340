#pragma once

#include <functional>

#include "support/units.hpp"

namespace pb {

// Runs `body` once as a Google Benchmark on manual time, and returns the time that the library
// reports. Its own repetitions do not interleave, so the order of measurements stays with the
// caller. Whatever `body` throws is thrown from here.
Nanoseconds measure(const std::function<Nanoseconds()>& body);

}  // namespace pb
