#include "report/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cwctype>
#include <set>

#include "report/cells.hpp"
#include "report/entry_facts.hpp"
#include "report/grades.hpp"
#include "report/history.hpp"
#include "report/privacy.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

std::string file_stem(std::string_view name) {
  constexpr std::size_t longest = 50;
  std::string stem = shortened(printable(name), longest);
  std::ranges::replace_if(
      stem,
      [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos; },
      '_');
  return stem.empty() || stem.starts_with('.') || stem.starts_with('-') ? "_" + stem : stem;
}

// Some file systems do not tell capitals apart.
std::u32string without_capitals(std::string_view stem) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  std::u32string letters = to_utf32(lower_case(stem));
  if (unicode == nullptr) return letters;
  for (char32_t& letter : letters) letter = towlower_l(letter, unicode);
  return letters;
}

// The names that can stand as they are choose first, so that no file bears another entry's name.
std::map<std::string, std::string> stems_for(
    const std::map<std::string, const EntryResult*>& by_name) {
  std::set<std::u32string> taken;
  std::map<std::string, std::string> stems;
  for (const auto& [name, entry] : by_name) {
    const std::string prefix = entry->hand_in ? entry->hand_in->return_prefix : "";
    const bool is_returned =
        !prefix.empty() && prefix.size() < 230 && prefix.find('/') == std::string::npos;
    const std::string stem = is_returned ? printable(prefix) + "feedback" : name;
    if ((is_returned || file_stem(name) == name) && taken.insert(without_capitals(stem)).second)
      stems[name] = stem;
  }
  for (const auto& [name, entry] : by_name) {
    if (stems.contains(name)) continue;
    std::string stem = file_stem(name);
    for (int copy = 2; !taken.insert(without_capitals(stem)).second; ++copy)
      stem = fmt::format("{}~{}", file_stem(name), copy);
    stems[name] = stem;
  }
  return stems;
}

std::string points_section(const Grade& grade) {
  std::string text =
      fmt::format("\nPoints: {} of {}\n", points_text(grade.points), points_text(grade.most));
  for (const GradePart& part : grade.parts) {
    text += fmt::format("  {:<12} {} of {}: {}\n", printable(part.name), points_text(part.points),
                        points_text(part.most), part.why);
  }
  return grade.late_percent > 0 ? fmt::format("{}  {:<12} {}\n", text, "late", penalty_text(grade))
                                : text;
}

std::string section_of(const Board& board, const EntryResult& result) {
  EntryResult entry = for_its_author(result, board);
  // The points have said how many cases passed.
  if (entry.graded_cases) entry.checks.clear();
  std::string text =
      fmt::format("\n{}: {}\n", printable(title_of(board)), to_string(entry.verdict));
  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:<13}{}\n", label, printable(value));
  };
  if (is_carried_over(board)) add("judged", "in an earlier run");
  for (const auto& [label, value] : entry_facts(board, entry)) add(label, value);
  if (is_failure(entry.verdict)) {
    if (board.is_secret && entry.failure && entry.failure->stage != "load")
      add("case", "it is secret");
    const std::string failure = terminal_failure(entry, false);
    text += failure.substr(failure.find('\n') + 1);
  }
  return text;
}

}  // namespace

std::string feedback_for(const Record& record, const std::string& name) {
  std::string text =
      fmt::format("Feedback for {}, judged {}\n", printable(name), printable(record.started));
  const EntryResult& first = *first_result(record, name);
  if (first.graded_cases && !why_ungraded(record)) text += points_section(grade_of(record, name));
  for (const Board& board : record.boards) {
    if (const EntryResult* entry = board.entry_named(name)) text += section_of(board, *entry);
  }
  if (!first.compiler_warnings.empty()) text += "\nThe compiler warned:\n";
  for (const std::string& warning : for_its_author(first, {}).compiler_warnings)
    text += fmt::format("  {}\n", printable(warning));
  return text;
}

std::map<std::string, std::string> feedback_files(const Record& record) {
  std::map<std::string, const EntryResult*> by_name;
  for (const Board& board : record.boards) {
    for (const EntryResult& entry : board.entries) {
      const bool is_yardstick = board.rubric && !entry.graded_cases;
      if (!entry.builtin && !entry.has_note(note::earlier) && !is_yardstick)
        by_name.emplace(entry.name, &entry);
    }
  }
  std::map<std::string, std::string> files;
  for (const auto& [name, stem] : stems_for(by_name))
    files[fmt::format("{}{}", stem, feedback_extension)] = feedback_for(record, name);
  return files;
}

}  // namespace pb
