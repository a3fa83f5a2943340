#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "report/cells.hpp"
#include "report/feedback.hpp"
#include "report/grades.hpp"
#include "report/renderers.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {

std::string to_gradescope(const Record& record) {
  using Json = nlohmann::ordered_json;
  std::set<std::string> entries;
  for (const Student& student : course_of(record)->students) {
    if (student.entry) entries.insert(*student.entry);
  }
  if (entries.size() != 1) {
    throw UsageError(fmt::format("Gradescope's results are for one submission, and this run has {}",
                                 entries.size()));
  }
  const std::string& name = *entries.begin();
  const Grade grade = grade_of(record, name);
  const auto rounded = [](double value) { return std::round(value * 100) / 100; };

  // Its default format for the whole output would take a student's text for HTML.
  Json results{{"score", grade.points},
               {"output", valid_utf8(feedback_for(record, name))},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"test_name_format", "text"},
               {"visibility", "visible"},
               {"stdout_visibility", "hidden"},
               {"tests", Json::array()},
               {"leaderboard",
                Json::array({{{"name", "Points"}, {"value", grade.points}, {"order", "desc"}}})}};
  for (const GradePart& part : grade.parts) {
    results["tests"].push_back(
        {{"name", printable(part.name)},
         {"score", rounded(part.points)},
         {"max_score", rounded(part.most)},
         {"status", rounded(part.points) == rounded(part.most) ? "passed" : "failed"},
         {"output", part.why},
         {"visibility", "visible"}});
  }
  // Each submission has a machine of its own, so only a ratio can be compared between them.
  for (const Board& board : record.boards) {
    const EntryResult* entry = board.entry_named(name);
    if (!board.reference || entry == nullptr) continue;
    const std::string title = board.score && board.rubric && !board.rubric->steps.empty()
                                  ? "Score over the reference's"
                                  : "Speed-up";
    results["leaderboard"].push_back(
        {{"name", record.boards.size() > 1
                      ? fmt::format("{}, {}", title, printable(title_of(board)))
                      : title},
         {"value", std::round(1000 * (entry->speed_mark ? entry->speed_mark->speedup
                                                        : entry->speedup.value_or(0))) /
                       1000},
         {"order", "desc"}});
  }
  return results.dump(1) + "\n";
}

}  // namespace pb
