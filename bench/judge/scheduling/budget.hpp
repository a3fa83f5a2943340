#pragma once

// The time that a package allows for each case.
//
// Now and then the host of a virtual machine holds a process up, and that counts as the process's
// own time. So a few slight overruns are forgiven, though too few to win a place with.

#include <map>
#include <string>

#include "support/units.hpp"
#include "workload/case_data.hpp"

namespace pb {

class Budget {
 public:
  Budget(Seconds allowed, bool forgives) : allowed_(allowed), forgives_(forgives) {}

  // For each case that an entry runs.
  std::optional<Fault> charge(const std::string& entry, Seconds taken);

 private:
  struct Account {
    std::size_t cases = 0;
    std::size_t overruns = 0;
  };

  Seconds allowed_;
  bool forgives_;
  std::map<std::string, Account> accounts_;
};

}  // namespace pb
