#pragma once

// A live contest. docs/organiser/live.md describes it.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "record/record.hpp"

namespace pb {

struct SiteOptions {
  std::string contest_file;
  std::filesystem::path data;
  std::string listen;
  std::size_t most_bytes = 0;     // in a submission
  std::size_t most_waiting = 0;   // for each contestant
  std::size_t most_per_hour = 0;  // likewise
  std::vector<Record> past_contests;
  std::vector<double> season_points;

  // Any thread may call these. `tell` takes a kind and a message.
  std::function<void(std::string_view)> print;
  std::function<void(std::string_view, std::string_view)> tell;
};

// Until SIGINT or SIGTERM. Throws UsageError if it cannot start.
void serve_contest(SiteOptions options);

}  // namespace pb
