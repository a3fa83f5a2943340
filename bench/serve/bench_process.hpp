#pragma once

// The site judges nothing itself. It runs the same commands as an organiser would.

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace pb {

struct BenchProcess {
  std::vector<std::string> arguments;
  std::filesystem::path folder;  // to run it in
  std::vector<int> cores;        // none for this thread's

  // It dies with this thread, and if a stop is asked for. Throws UsageError with its last words,
  // unless it exits with 0.
  void run(const std::function<bool()>& must_stop = [] { return false; }) const;
};

// Made anew, and empty.
std::filesystem::path fresh_folder(const std::filesystem::path& folder);

// Every file below it.
std::map<std::string, std::string> files_in(const std::filesystem::path& folder);

}  // namespace pb
