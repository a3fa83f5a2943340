#pragma once

#include <set>
#include <string>

namespace pb {

// Hands out each name once: a second claim to x gets x#2.
class UniqueNames {
 public:
  std::string claim(const std::string& wanted) {
    std::string name = wanted;
    for (int copy = 2; !taken_.insert(name).second; ++copy)
      name = wanted + "#" + std::to_string(copy);
    return name;
  }

 private:
  std::set<std::string> taken_;
};

}  // namespace pb
