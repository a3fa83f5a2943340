#include "referee/checking.hpp"

#include <fmt/format.h>

#include <bit>

#include "referee/board.hpp"
#include "referee/pointers.hpp"
#include "referee/reference.hpp"
#include "referee/report.hpp"

namespace pb::referee {
namespace {

std::optional<Fault> verdict_on(const Callbacks& referee, const PbCase& c, const PbAnswer& answer,
                                PbReport& report) {
  if (!referee.check) return difference_from_reference(c, answer);
  report.next_answer();
  referee.check(&c, &answer, &report);
  if (report.fault) report.fault->frames = std::move(report.picture.frames);
  return std::move(report.fault);
}

std::optional<Fault> fault_in(const Callbacks& referee, const PbCase& c, PbAnswer answer,
                              PbReport& report) {
  std::vector<std::byte> copy;
  std::optional<Fault> fault = c.broken_fence(answer.bytes);
  if (!fault) fault = make_readable(c, answer, copy);
  return fault ? fault : verdict_on(referee, c, answer, report);
}

}  // namespace

std::optional<Fault> make_readable(const PbCase& c, PbAnswer& answer,
                                   std::vector<std::byte>& room) {
  if (!c.pointers) return std::nullopt;
  room.assign(answer.bytes.begin(), answer.bytes.end());
  answer.bytes = room;
  return bring_pointers_back(c, room);
}

PbAnswer answer_at(const PbCase& c, CheckMode mode, const Answers& answers) {
  const std::size_t fixed = c.size.extent.answer_bytes;
  const bool watched = mode == CheckMode::watched;
  return {&c, answers.bytes.first(fixed),
          answers.bytes.subspan(fixed, watched || c.file ? SIZE_MAX : 0), watched,
          answers.ns_per_tick};
}

CheckResult check_answers(const Callbacks& referee, const Batch& batch, Range range, CheckMode mode,
                          const Answers& answers) {
  const RefereeSetup& setup = board().setup;
  CheckResult checked;
  PbReport report;
  std::vector<Figures> parts;  // each is as long as all those after it
  Answers left = answers;
  for (std::size_t i = range.first; i < range.end(); ++i) {
    const PbCase& c = *batch.cases[i];
    const std::size_t bytes = c.size.extent.answer_bytes;
    const std::size_t to_go = range.end() - i;
    const std::size_t cycle = batch.cases_per_cycle;
    if (setup.is_scored && i > range.first && to_go % cycle == 0 &&
        std::has_single_bit(to_go / cycle))
      parts.push_back(std::exchange(report.figures, {}));
    checked.fault = left.bytes.size() < bytes
                        ? Fault::garbled()
                        : fault_in(referee, c, answer_at(c, mode, left), report);
    if (checked.fault) {
      checked.fault->index = i;
      return checked;
    }
    if (setup.replayed) {
      if (!report.fingerprint) mistake("with replay = true, it must call PbSetFingerprint");
      checked.fingerprints.push_back(*report.fingerprint);
    }
    if ((setup.flags & PB_OWN_CLOCK) != 0 && mode == CheckMode::timed) {
      if (!report.time_ns) mistake("it must call PbSetTime when the package's own clock is used");
      checked.own_clock_ns.push_back(*report.time_ns);
    }
    if (batch.is_clocked && to_go <= wire::clocked_cycles * cycle) {
      const auto ticks = load<std::uint64_t>(left.bytes.data() + sizeof(std::int64_t));
      checked.family_ns[c.is_typed ? fmt::format("line {}", c.source.line) : c.family->name].add(
          static_cast<double>(ticks) * answers.ns_per_tick);
    }
    left.bytes = left.bytes.subspan(bytes);
  }
  for (parts.push_back(std::move(report.figures)); !parts.empty(); parts.pop_back()) {
    add_figures(checked.figures, parts.back());
    if (setup.is_scored) checked.figure_marks.push_back(checked.figures);
  }
  return checked;
}

void check_reference(const Callbacks& referee, const PbCase& c) {
  if (!has_reference() || (c.file && !c.reference)) return;
  PbReport report;
  const std::optional<Fault> fault = verdict_on(referee, c, reference_answer(c), report);
  if (!fault || !is_failure(fault->verdict)) return;
  mistake(fmt::format("it refused the answer of the package's own reference: {}",
                      fault->happened.empty() ? fault->detail : fault->happened),
          report.refused_at);
}

void prepare_to_check(const Callbacks& referee, const PbCase& c) {
  if (!c.file && (!referee.check || is_reference_needed())) reference_answer(c);
}

}  // namespace pb::referee
