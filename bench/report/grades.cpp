#include "report/grades.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "report/cells.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

double to_hundredths(double points) { return std::round(points * 100) / 100; }

const EntryResult* result_on(const Board& board, const std::optional<std::string>& entry) {
  return entry ? board.entry_named(*entry) : nullptr;
}

GradePart part_for(const FamilyPoints& family, const EntryResult* entry) {
  GradePart part{.name = family.family, .most = family.points, .why = "nothing was submitted"};
  if (entry == nullptr || !entry->graded_cases) return part;
  const auto cases = std::ranges::find(*entry->graded_cases, family.family, &CheckGroup::name);
  if (cases == entry->graded_cases->end() || cases->tried == 0) return part;
  part.points = part.most * static_cast<double>(cases->passed) / static_cast<double>(cases->tried);
  part.why = fmt::format("{} of {} passed", cases->passed, counted(cases->tried, "case"));
  return part;
}

GradePart speed_part(const Board& board, const EntryResult* entry) {
  const std::vector<SpeedStep>& steps = board.rubric->steps;
  GradePart part{.name = board.score ? "score" : "speed",
                 .most = steps.back().points,
                 .why = "only an entry that passes every check is timed"};
  if (entry == nullptr || !entry->speed_mark) return part;
  const auto [speedup, points] = *entry->speed_mark;
  part.points = points;
  part.why = fmt::format("{} times as {} as the reference", format_number(speedup),
                         board.score ? "good" : "fast");
  if (std::ranges::any_of(steps, [&](const SpeedStep& step) {
        return step.speedup > entry->speed_mark->speedup && step.points > 0 &&
               step.points <= part.points;
      }))
    part.why += ", which is close enough to the target to earn these points";
  const auto next = std::ranges::upper_bound(steps, points, {}, &SpeedStep::points);
  if (next != steps.end())
    part.why += fmt::format("; {:g} times earns {}", next->speedup, points_text(next->points));
  return part;
}

std::uint64_t days_late(const EntryResult* entry) {
  constexpr std::uint64_t a_day = 86'400;
  if (entry == nullptr || !entry->contestant || !entry->contestant->is_late()) return 0;
  return std::max<std::uint64_t>((entry->contestant->late_s + a_day - 1) / a_day, 1);
}

}  // namespace

const Course* course_of(const Record& record) {
  return record.contest && record.contest->course ? &*record.contest->course : nullptr;
}

std::optional<std::string> why_ungraded(const Record& record) {
  if (course_of(record) == nullptr) return "grading needs a --contest with a [grading] table";
  if (record.shard) return "this is only one shard: get them from `bench merge`";
  if (!record.complete) return "the run is not finished: finish it with --resume";
  std::uint32_t graded = 0;
  for (const Board& board : record.boards) {
    if (!board.rubric) continue;
    ++graded;
    if (board.rubric->steps.empty()) continue;
    if (board.rounds == 0 && board.fixed_rounds == 0U &&
        std::ranges::count(board.entries, Verdict::pass, &EntryResult::verdict) > 0)
      return "some points are for speed, and --check does not time entries";
    for (const EntryResult& entry : board.entries) {
      if (entry.graded_cases && entry.verdict == Verdict::pass && !entry.speed_mark) {
        return fmt::format(
            "an entry on {} was never timed against the reference: make sure that the reference "
            "passes, and run again without --resume",
            title_of(board));
      }
    }
  }
  if (graded != course_of(record)->boards)
    return "the run's boards differ from those in the contest file";
  return std::nullopt;
}

Grade grade_of(const Record& record, const std::optional<std::string>& entry) {
  Grade grade;
  for (const Board& board : record.boards) {
    if (!board.rubric) continue;
    const std::size_t first = grade.parts.size();
    const EntryResult* result = result_on(board, entry);
    for (const FamilyPoints& family : board.rubric->families)
      grade.parts.push_back(part_for(family, result));
    if (!board.rubric->steps.empty()) grade.parts.push_back(speed_part(board, result));
    for (GradePart& part : std::span(grade.parts).subspan(first)) {
      part.board = &board;
      if (course_of(record)->boards > 1)
        part.name = fmt::format("{}: {}", title_of(board), part.name);
      grade.points += part.points;
      grade.most += part.most;
    }
  }
  grade.days_late = days_late(first_result(record, entry));
  grade.late_percent =
      std::min(100.0, course_of(record)->late_penalty * static_cast<double>(grade.days_late));
  grade.points *= 1 - grade.late_percent / 100;
  if (grade.most > 0) grade.share = grade.points / grade.most;
  grade.points = to_hundredths(grade.points);
  grade.most = to_hundredths(grade.most);
  return grade;
}

std::string points_text(double points) { return fmt::format("{:.12g}", to_hundredths(points)); }

std::string penalty_text(const Grade& grade) {
  if (grade.late_percent == 0) return "";
  return fmt::format("{:g}% off, for being {} late", grade.late_percent,
                     counted(grade.days_late, "day"));
}

std::string status_of(const Record& record, const Student& student) {
  if (!student.entry) return "missing";
  for (const Board& board : record.boards) {
    const EntryResult* result = result_on(board, student.entry);
    if (result != nullptr && result->verdict != Verdict::pass)
      return std::string(to_string(result->verdict));
  }
  return "pass";
}

const EntryResult* first_result(const Record& record, const std::optional<std::string>& entry) {
  for (const Board& board : record.boards) {
    if (const EntryResult* result = result_on(board, entry)) return result;
  }
  return nullptr;
}

}  // namespace pb
