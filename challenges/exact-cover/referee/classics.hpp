#pragma once

// Instances that take too long to count for every case. Each is solved once, and a case is the same
// with some options taken out: its solutions are those that did not need them. So every case has
// its own verified count, and a remembered one is no use.

#include "challenges/common/definition.hpp"
#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

// Makes cases that lack one option in `one_in`. `make` runs when the first is wanted.
Maker thinned_classic(std::function<Instance()> make, std::uint32_t one_in);

}  // namespace pb::exact_cover
