#include "challenges/exact-cover/referee/reader.hpp"

#include <utility>

#include "challenges/exact-cover/referee/case.hpp"
#include "challenges/exact-cover/referee/comments.hpp"
#include "challenges/exact-cover/referee/forms.hpp"
#include "challenges/exact-cover/referee/packing_reader.hpp"
#include "support/table_cells.hpp"

namespace pb::exact_cover {
namespace {

void read_section(Reading& reading, Lines lines) {
  if (lines.empty()) return;
  const bool is_plain = is_plain_dlx(lines);
  if (!is_plain && has_sets(lines)) {
    read_sets(reading, lines);
  } else if (!is_plain && is_matrix(lines)) {
    read_matrices(reading, lines);
  } else {
    read_dlx(reading, lines);
  }
}

}  // namespace

Reading read_puzzles(const TextFile& file) {
  Reading reading{file};
  if (read_packings(reading)) return reading;
  const std::vector<Line> content = content_of(file);
  // An item may even be called ---.
  if (is_plain_dlx(content)) {
    read_dlx(reading, content);
    return reading;
  }
  std::vector<Line> section;
  for (const Line& line : content) {
    if (!is_rule(line.text)) {
      section.push_back(line);
    } else if (section.size() > 1 || has_sets(section)) {
      // Under a single line, a rule only underlines a title or a heading.
      read_section(reading, std::exchange(section, {}));
    }
  }
  read_section(reading, section);
  return reading;
}

TypedCases read_cases(const TextFile& file, const RefereeOptions& options) {
  Reading reading = read_puzzles(file);
  TypedCases typed{.notes = std::move(reading.notes)};
  const Quota quota = Quota::chosen(options, 0);
  for (Puzzle& puzzle : reading.puzzles) {
    const std::size_t line = puzzle.line;
    quota.require_room(solution_bytes_of(puzzle.instance), file, {line});
    typed.puzzles.push_back({make_case(std::move(puzzle), {quota, effort::chosen(options)}), line});
  }
  return typed;
}

}  // namespace pb::exact_cover
