#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace pb::test {

// Checks a RapidCheck property on the same inputs in every run, unless RC_PARAMS asks for others.
template <typename Property>
void check_property(Property property) {
  setenv("RC_PARAMS", "seed=1994", 0);
  EXPECT_TRUE(rc::check(std::move(property)));
}

}  // namespace pb::test
