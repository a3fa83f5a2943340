#include "support/cores.hpp"

#include <sched.h>

namespace pb {

const std::vector<int>& allowed_cores() {
  static const std::vector<int> cores = [] {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return std::vector{0};
    std::vector<int> all;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) all.push_back(core);
    }
    return all;
  }();
  return cores;
}

}  // namespace pb
