#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <unordered_map>

namespace pb {

// So many requests in a second for each key, after a first burst.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int per_second, int burst)
      : cost_(Clock::duration(std::chrono::seconds(1)) / per_second), credit_(burst * cost_) {}

  bool allows(const std::string& key, Clock::time_point now = Clock::now()) {
    if (now > next_sweep_) {
      std::erase_if(paid_until_, [&](const auto& each) { return each.second < now; });
      next_sweep_ = now + credit_;
    }
    Clock::time_point& paid_until = paid_until_[key];
    if (paid_until - now >= credit_) return false;
    paid_until = std::max(paid_until, now) + cost_;
    return true;
  }

 private:
  Clock::duration cost_;
  Clock::duration credit_;
  Clock::time_point next_sweep_;
  std::unordered_map<std::string, Clock::time_point> paid_until_;
};

}  // namespace pb
