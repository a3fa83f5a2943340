#pragma once

#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

// Instances with fewer options or fewer items, roughly the smallest first.
std::vector<Instance> simpler_than(const Instance& instance);

}  // namespace pb::exact_cover
