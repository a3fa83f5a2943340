#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace pb {

using Timestamp = std::chrono::sys_seconds;

// "Z", "UTC", "GMT+1", "+05:30", "-0800", "CET". Nothing if it is no zone.
std::optional<std::chrono::minutes> zone_named(std::string_view name);

// An offset as above, or a place such as Europe/London, whose offset depends on the day.
class TimeZone {
 public:
  explicit TimeZone(std::chrono::minutes offset) : offset_(offset) {}

  // Nothing if there is no such zone.
  static std::optional<TimeZone> named(std::string_view name);

  // The moment at which its clocks show this.
  [[nodiscard]] Timestamp moment_of(Timestamp shown) const;

 private:
  std::chrono::minutes offset_;
  std::string place_;
};

// A date, a time and a zone, as in ISO 8601, an e-mail's header or a spreadsheet. `usual_zone`
// serves if the text has none. Throws UsageError with the cause alone.
Timestamp parse_timestamp(std::string_view text, const std::optional<TimeZone>& usual_zone = {});

// "2027-01-10T23:59:00Z". These sort as the moments do.
std::string utc_text(Timestamp moment);

}  // namespace pb
