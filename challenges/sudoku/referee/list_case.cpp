#include "challenges/sudoku/referee/list_case.hpp"

#include <fmt/format.h>

#include "challenges/sudoku/referee/case.hpp"
#include "scramblers/sudoku/bitboard.hpp"
#include "scramblers/sudoku/listed.hpp"
#include "workload/argument.hpp"

namespace pb::sudoku {
namespace {

constexpr std::size_t listed_squares = 81;

// A solution or a rating may stand beside it.
std::optional<Grid81> puzzle_on(std::string_view line) {
  if (line.size() == listed_squares) return listed_puzzle(line);
  static constexpr auto is_separator = [] {
    std::array<bool, 256> table{};
    for (const unsigned char c : std::string_view(" \t,;|\":")) table[c] = true;
    return table;
  }();
  if (line.find('/') != std::string_view::npos || line.find('\r') != std::string_view::npos)
    return std::nullopt;
  const auto ends_word = [&](std::size_t at) {
    return at == line.size() ||
           (at < line.size() && is_separator[static_cast<unsigned char>(line[at])]);
  };
  const auto is_full = [](const Grid81& grid) {
    return std::memchr(grid.data(), 0, grid.size()) == nullptr;
  };
  std::optional<Grid81> found;
  for (std::size_t start = 0, end = 0; start < line.size(); start = ++end) {
    const std::optional<Grid81> word = ends_word(start + listed_squares)
                                           ? listed_puzzle(line.substr(start, listed_squares))
                                           : std::nullopt;
    if (!word) {
      while (!ends_word(end)) ++end;
      if (end - start >= listed_squares) return std::nullopt;
      continue;
    }
    end += listed_squares;
    if (found && is_full(*word)) continue;
    if (found && !is_full(*found)) return std::nullopt;
    found = word;
  }
  return found;
}

class ListCase final : public RefereeCase {
 public:
  ListCase(Cells givens, std::vector<std::size_t> lines, Quota quota, const RefereeOptions& options)
      : givens_(std::move(givens)), lines_(std::move(lines)), quota_(quota), options_(options) {}

  void add_arguments(PbCase* c) const override {
    PbAddInteger(c, "limit", quota_.limit);
    PbAddInteger(c, "keep", quota_.keep);
    add_puzzles(c, *boxes({3, 3}), givens_, static_cast<std::uint32_t>(lines_.size()));
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return lines_.size() * answer_bytes;
  }

  [[nodiscard]] std::optional<Fault> check(const Returned& returned,
                                           PbReport* report) const override {
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Returned one = answer_to(i, returned);
      const bool is_sound = one.value > 0 && (quota_.limit == 0 || one.value <= quota_.limit) &&
                            completes(view_as<std::uint8_t>(one.output).data(), givens_of(i)) &&
                            (options_.trusted_entry || one.value == count_of(i));
      if (is_sound) continue;
      if (std::optional<Fault> fault = alone(i)->check(one, report)) return fault;
    }
    return std::nullopt;
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    Solution all;
    std::string& out = options_.is_for_json ? all.json : all.text;
    out.reserve(lines_.size() * (options_.is_for_json ? 200 : 160));
    std::int64_t last_count = 0;
    std::string before;
    const std::string after = options_.is_for_json ? fmt::format(R"("],"count_checked":{},"line":)",
                                                                 !options_.trusted_entry)
                                                   : "\n";
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      const Returned one = answer_to(i, returned);
      const fmt::format_int number(lines_[i]);
      const std::string_view line(number.data(), number.size());
      if (one.value <= 0) {
        all.exists = false;
        out += unsolved_line(i, one);
        continue;
      }
      if (std::exchange(last_count, one.value) != one.value) before = words_before(one.value);
      std::array<char, listed_squares> digits;
      write_digits(view_as<std::uint8_t>(one.output).data(), digits.data());
      if (!options_.is_for_json) out.append("line ").append(line);
      out.append(before).append(digits.data(), digits.size()).append(after);
      if (options_.is_for_json) out.append(line).append("}\n");
    }
    return all;
  }

  [[nodiscard]] CaseText text() const override { return {}; }
  [[nodiscard]] Picture picture() const override { return {}; }
  [[nodiscard]] std::vector<CasePtr> simpler() const override { return {}; }

 private:
  static constexpr std::size_t answer_bytes = sizeof(std::int64_t) + listed_squares;

  [[nodiscard]] const std::uint8_t* givens_of(std::size_t index) const {
    return &givens_[index * listed_squares];
  }

  [[nodiscard]] Cells cells_of(std::size_t index) const {
    return {givens_of(index), givens_of(index) + listed_squares};
  }

  static Returned answer_to(std::size_t index, const Returned& all) {
    const std::span answer = all.output.subspan(index * answer_bytes, answer_bytes);
    return {load<std::int64_t>(answer.data()), answer.last(listed_squares)};
  }

  // For a legal puzzle.
  [[nodiscard]] std::int64_t count_of(std::size_t index) const {
    Random random({});
    std::int64_t count = 0;
    Bitboard(cells_of(index)).search(random, [&](const Bitboard&) {
      return ++count < quota_.limit;
    });
    return count;
  }

  // A puzzle without a solution is always counted again.
  [[nodiscard]] CasePtr alone(std::size_t index) const {
    Cells cells = cells_of(index);
    SearchCase::SearchLimits limits{quota_, effort::chosen(options_)};
    if (quota_.limit > 0 && quota_.limit <= 2 && !defect_of(*boxes({3, 3}), cells))
      limits.solutions = count_of(index);
    return make_case({boxes({3, 3})}, std::move(cells), limits);
  }

  [[nodiscard]] std::string words_before(std::int64_t count) const {
    if (!options_.is_for_json) return fmt::format(": {}: ", headline(count, quota_));
    return fmt::format(R"({{"status":"solved","count":{},"complete":{},"solutions":[")", count,
                       quota_.is_complete(count));
  }

  [[nodiscard]] std::string unsolved_line(std::size_t index, const Returned& returned) const {
    const CasePtr puzzle = alone(index);
    const std::size_t line = lines_[index];
    if (const auto& illegal = puzzle->illegal()) {
      if (!options_.is_for_json)
        return fmt::format("line {}: illegal: {}\n", line, illegal->reason);
      return json_object({{"status", "\"illegal\""},
                          {"reason", json_quoted(illegal->reason)},
                          {"line", line}}) +
             "\n";
    }
    const Solution none = puzzle->solution(returned);
    if (!options_.is_for_json) return fmt::format("line {}: {}\n", line, none.text);
    return fmt::format("{{\"status\":\"unsolvable\",{},\"line\":{}}}\n",
                       std::string_view(none.json).substr(1, none.json.size() - 2), line);
  }

  Cells givens_;
  std::vector<std::size_t> lines_;
  Quota quota_;
  RefereeOptions options_;
};

}  // namespace

CasePtr read_list(std::string_view& text, const RefereeOptions& options) {
  // Fewer gain nothing from this, and may be the rows of some larger form.
  constexpr std::size_t fewest = 64;
  const Quota quota = Quota::chosen(options, 2);
  const bool can_be_counted = options.trusted_entry || (quota.limit > 0 && quota.limit <= 2);
  if (quota.keep != 1 || !can_be_counted) return nullptr;
  for (const char* name : {"layout", "glyphs", "solutions", "difficulty"}) {
    if (RefereeOptions::setting(name)) return nullptr;
  }

  Cells givens;
  givens.reserve(text.size());
  std::vector<std::size_t> lines;
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  for (std::size_t number = PbFirstLine(); !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.size() != listed_squares || line[0] == '#') {
      if (line.find('\r') != std::string_view::npos) break;
      line = line.substr(0, line.find('#'));
    }
    if (const std::optional<Grid81> puzzle = puzzle_on(line)) {
      givens.insert(givens.end(), puzzle->begin(), puzzle->end());
      lines.push_back(number);
    } else if (line.find_first_not_of(' ') != std::string_view::npos) {
      break;
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  if (lines.size() < fewest) return nullptr;
  if (options.trusted_entry)
    PbRemark(
        "in a long list, the referee checks each solution, but does not check that it is unique");
  return std::make_shared<ListCase>(std::move(givens), std::move(lines), quota, options);
}

}  // namespace pb::sudoku
