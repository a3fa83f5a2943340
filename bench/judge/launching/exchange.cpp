#include "judge/launching/exchange.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

// NaN becomes `low`.
double bounded(double value, double low, double high) {
  return value >= low ? std::min(value, high) : low;
}

}  // namespace

Exchange::Exchange(const Workload::Traits& traits)
    : layout_(traits.capacity),
      cases_per_cycle_(static_cast<std::uint32_t>(traits.cases_per_cycle)),
      memory_(layout_.total) {}

wire::Command Exchange::put(const Cases& cases, Range range, CheckMode mode, wire::Shifts shifts) {
  shared().cases_done = 0;
  shared().answer_bytes = 0;
  wire::MemoryLayout shifted = layout_;
  shifted.cases_at += shifts.cases;
  const wire::Handling handling = cases.write(range, mode, memory_, shifted);
  return {wire::Order::run, static_cast<std::uint32_t>(range.count),
          cases_per_cycle_, cases.extent(range, mode),
          handling,         shifts};
}

Reply Exchange::take(const Cases& cases, const wire::Command& command) const {
  constexpr double longest_ns = 1e15;
  const wire::Status copy = status();
  const std::byte* answers = memory_.data() + wire::MemoryLayout::answers_at;
  Reply reply;
  reply.answers =
      cases.copy_answers({answers, std::min(copy.answer_bytes, command.extent.answer_bytes)});
  reply.ns_per_tick = bounded(copy.ns_per_tick, 0.01, 1000);

  std::vector<double>& marks = reply.timing.mark_ns;
  for (std::uint64_t count = command.cases_per_cycle;; count *= 2) {
    marks.push_back(
        bounded(copy.mark_ns[marks.size()], marks.empty() ? 1 : marks.back(), longest_ns));
    if (count >= command.cases) return reply;
  }
}

wire::Status Exchange::status() const {
  auto copy = load<wire::Status>(memory_.data());
  copy.message.back() = '\0';
  copy.author.back() = '\0';
  copy.refused_file.back() = '\0';
  return copy;
}

std::optional<std::string> Exchange::author() const {
  constexpr std::size_t longest = 200;
  const wire::Status copy = status();
  if (copy.author.front() == '\0') return std::nullopt;
  return shortened(copy.author.data(), longest);
}

}  // namespace pb
