#pragma once

#include <sys/stat.h>

#include <string>

#include "wire/protocol.hpp"

namespace pb::wire {

// No limit of the kernel's holds for one process, or for root, so whoever waits for an entry looks.
inline bool has_too_many_threads(pid_t process) {
  struct stat folder {};
  return stat(("/proc/" + std::to_string(process) + "/task").c_str(), &folder) == 0 &&
         folder.st_nlink > most_live_threads + 2;
}

}  // namespace pb::wire
