#include "judge/exchange.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "wire/calls.hpp"

namespace pb {
namespace {

// NaN becomes `low`.
double bounded(double value, double low, double high) {
  return value >= low ? std::min(value, high) : low;
}

}  // namespace

Exchange::Exchange(const Workload::Traits& traits)
    : capacity_(traits.capacity),
      layout_(capacity_),
      mix_(static_cast<std::uint32_t>(traits.mix)),
      file_(memfd_create("bench-exchange", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  // The seal keeps a runner from shrinking the file, which would kill the judge with SIGBUS.
  if (!file_ || ftruncate(file_.get(), static_cast<off_t>(layout_.total)) != 0 ||
      fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    throw_system_error("cannot make shared memory");
  }
  void* mapped = mmap(nullptr, layout_.total, PROT_READ | PROT_WRITE, MAP_SHARED, file_.get(), 0);
  if (mapped == MAP_FAILED) throw_system_error("cannot map shared memory");
  memory_ = static_cast<std::byte*>(mapped);
}

Exchange::~Exchange() { munmap(memory_, layout_.total); }

wire::Command Exchange::put(const Cases& cases, Range range, Scrutiny scrutiny) {
  const wire::Extent extent = cases.extent(range, scrutiny);
  if (extent.case_bytes > capacity_.case_bytes || extent.answer_bytes > capacity_.answer_bytes) {
    throw std::logic_error("a challenge's cases do not fit the room that it asked for");
  }
  shared().cases_done = 0;
  shared().answer_bytes = 0;
  cases.write(range, scrutiny, {memory_ + layout_.cases_at, extent.case_bytes},
              {memory_ + wire::Layout::answers_at, extent.answer_bytes});
  return {wire::Order::run, static_cast<std::uint32_t>(range.count), mix_, extent};
}

Reply Exchange::take(const wire::Command& command) const {
  constexpr double longest_ns = 1e15;
  const wire::Status copy = status();
  const std::byte* answers = memory_ + wire::Layout::answers_at;
  Reply reply;
  reply.answers.assign(answers, answers + std::min(copy.answer_bytes, command.extent.answer_bytes));
  reply.ns_per_tick = bounded(copy.ns_per_tick, 0.01, 1000);

  std::vector<double>& marks = reply.timing.mark_ns;
  for (std::uint64_t cases = command.mix;; cases *= 2) {
    marks.push_back(
        bounded(copy.mark_ns[marks.size()], marks.empty() ? 1 : marks.back(), longest_ns));
    if (cases >= command.cases) return reply;
  }
}

wire::Status Exchange::status() const {
  auto copy = wire::load<wire::Status>(memory_);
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
