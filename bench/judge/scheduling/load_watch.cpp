#include "judge/scheduling/load_watch.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

Seconds used_by(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

}  // namespace

Load Load::parse(std::string_view stat, std::span<const int> cores) {
  const Seconds tick(1.0 / static_cast<double>(sysconf(_SC_CLK_TCK)));
  Load load;
  for (const std::string_view line : split(stat, '\n')) {
    if (!line.starts_with("cpu") || line.starts_with("cpu ")) continue;
    std::istringstream fields{std::string(line.substr(3))};
    int number = 0;
    fields >> number;
    const bool is_ours = std::ranges::count(cores, number) > 0;
    // user, nice, system, idle, iowait, irq, softirq, steal
    for (const bool busy : {true, true, true, false, false, true, true, true}) {
      double ticks = 0;
      fields >> ticks;
      (is_ours ? load.our_core_total : load.others_total) += ticks * tick;
      if (busy) (is_ours ? load.our_core_busy : load.others_busy) += ticks * tick;
    }
  }
  return load;
}

Load Load::now(std::span<const int> cores, Seconds referee) {
  Load load = parse(read_system_file("/proc/stat"), cores);
  load.ours = used_by(RUSAGE_SELF) + used_by(RUSAGE_CHILDREN) + referee;
  return load;
}

std::optional<Warning> busy_warning(const Load& before, const Load& after, bool has_threads) {
  // The kernel counts in hundredths of a second, which says nothing about a very short run.
  const Seconds elapsed = after.our_core_total - before.our_core_total;
  if (elapsed < Seconds(0.5)) return std::nullopt;

  const double on_our_core =
      (after.our_core_busy - before.our_core_busy - (after.ours - before.ours)) / elapsed;
  const Seconds others_total = after.others_total - before.others_total;
  const double elsewhere =
      others_total.count() > 0 ? (after.others_busy - before.others_busy) / others_total : 0;
  if (on_our_core < 0.15 && elsewhere < 0.5) return std::nullopt;

  const bool shared = on_our_core >= 0.15;
  if (shared && has_threads) {
    return Warning{
        cores_taken,
        fmt::format(
            "Other programs took {:.0f}% of the cores that were meant for the entries' threads, so "
            "the places cannot be trusted. Stop those programs, or lower --threads.",
            100 * on_our_core)};
  }
  return Warning{"busy-machine",
                 fmt::format("Other programs took {:.0f}% of {}. The places still hold, but times "
                             "may be high and more entries may tie. Stop those programs, or raise "
                             "--budget or --rounds.",
                             100 * (shared ? on_our_core : elsewhere),
                             shared ? "the core that the bench ran on" : "the other cores")};
}

}  // namespace pb
