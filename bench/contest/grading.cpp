#include "contest/grading.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

constexpr double most_points = 1e6;

std::vector<SpeedStep> steps_in(const TomlFile& file, const toml::table& table) {
  std::vector<SpeedStep> steps;
  for (const toml::table* step : file.tables(table, "speed")) {
    file.check_keys(*step, {"speedup", "points"}, "a step of speed");
    const auto speedup = file.number(*step, "speedup", "a ratio to the reference", 1e-6, 1e9);
    const auto points = file.number(*step, "points", "a number", 0, most_points);
    if (!speedup || !points)
      file.refuse(*step,
                  "each step needs both speedup and points, as in {speedup = 2, points = 10}");
    steps.push_back({*speedup, *points});
  }
  std::ranges::sort(steps, {}, &SpeedStep::speedup);
  const auto is_out_of_order = [](const SpeedStep& a, const SpeedStep& b) {
    return a.speedup == b.speedup || a.points > b.points;
  };
  if (std::ranges::adjacent_find(steps, is_out_of_order) != steps.end()) {
    file.refuse(*table.get("speed"),
                "each step needs a higher speedup than the last, and no fewer points: an entry "
                "earns the points of one step, not their sum");
  }
  return steps;
}

// What the table leaves out stays as it is in `grading`.
BoardGrading board_grading(const TomlFile& file, const toml::table& table, BoardGrading grading) {
  Rubric& rubric = grading.rubric;
  rubric.cases = static_cast<std::uint32_t>(
      file.number(table, "cases", "a whole number", 1, 1000).value_or(rubric.cases));
  if (table.contains("speed")) rubric.steps = steps_in(file, table);
  if (table.contains("scale")) rubric.is_scale = file.flag(table, "scale");
  if (rubric.is_scale && rubric.steps.size() == 1)
    file.refuse(table, "with scale = true, speed needs two or more steps");
  const toml::node* points = table.get("points");
  if (points == nullptr) return grading;
  grading.place = file.place(*points);
  rubric.families.clear();
  grading.points_to_share = 0;
  if (const toml::table* families = points->as_table()) {
    for (const auto& [key, node] : *families) {
      const std::string name(key.str());
      rubric.families.push_back(
          {name, *file.number(*families, name.c_str(), "a number", 0, most_points)});
    }
  } else {
    grading.points_to_share =
        *file.number(table, "points", "a number or a table of families", 0, most_points);
  }
  return grading;
}

}  // namespace

Rubric BoardGrading::for_families(std::span<const std::string> families) const {
  for (const FamilyPoints& named : rubric.families) {
    if (std::ranges::count(families, named.family) > 0) continue;
    throw UsageError(fmt::format("{}: the suite has no family {}.{} Its families are: {}", place,
                                 cited(named.family), suggestion(named.family, families),
                                 joined(families, ", ")));
  }
  Rubric whole = rubric;
  whole.families.clear();
  for (const std::string& family : families) {
    const auto named = std::ranges::find(rubric.families, family, &FamilyPoints::family);
    const double points = named != rubric.families.end()
                              ? named->points
                              : points_to_share / static_cast<double>(families.size());
    if (points > 0) whole.families.push_back({family, points});
  }
  return whole;
}

Grading Grading::read(const TomlFile& file, const toml::table& table,
                      std::span<const std::string> boards) {
  const TomlFile::Keys board_keys{"cases", "points", "speed", "scale"};
  TomlFile::Keys keys = board_keys;
  keys.insert(keys.end(), {"late_penalty", "column"});
  keys.insert(keys.end(), boards.begin(), boards.end());
  file.check_keys(table, keys, "[grading]");
  Grading grading{
      file.number(table, "late_penalty", "a percentage for each day", 0, 100).value_or(0),
      file.text(table, "column"),
      board_grading(
          file, table,
          {.rubric = {.cases = 10}, .points_to_share = table.contains("speed") ? 0.0 : 100.0})};
  for (const std::string& board : boards) {
    if (!table.contains(board)) continue;
    const toml::table& own = file.table(table, board);
    file.check_keys(own, board_keys, fmt::format("[grading.\"{}\"]", board));
    grading.own[board] = board_grading(file, own, grading.usual);
  }
  return grading;
}

const BoardGrading& Grading::of(const std::string& challenge, const std::string& suite) const {
  auto found = own.find(challenge + "/" + suite);
  if (found == own.end()) found = own.find(challenge);
  return found == own.end() ? usual : found->second;
}

}  // namespace pb
