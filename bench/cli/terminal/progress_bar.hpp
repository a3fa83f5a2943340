#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace pb {

// One line on stderr, if that is a terminal. It is gone again when this is destroyed.
class ProgressBar {
 public:
  explicit ProgressBar(std::string title);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::string_view task, double fraction);

 private:
  using Wall = std::chrono::steady_clock;

  std::string title_;
  bool enabled_;
  Wall::time_point phase_start_;
};

}  // namespace pb
