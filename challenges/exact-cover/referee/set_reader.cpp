#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "challenges/exact-cover/referee/forms.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

enum class Part : std::uint8_t { none, universe, secondary, subsets, solution };

constexpr std::string_view blanks = " \t,;";
constexpr std::string_view name_ends = " \t,;[]{}";

// Takes a word such as "Universe:" or "subsets =" from the front of `rest`.
std::optional<Part> take_keyword(std::string_view& rest) {
  constexpr std::array<std::pair<std::string_view, Part>, 4> keywords{
      {{"universe", Part::universe},
       {"secondary", Part::secondary},
       {"subsets", Part::subsets},
       {"solution", Part::solution}}};
  for (const auto& [keyword, part] : keywords) {
    if (lower_case(rest.substr(0, keyword.size())) != keyword) continue;
    const std::size_t mark = rest.find_first_not_of(" \t", keyword.size());
    if (mark == std::string_view::npos || (rest[mark] != ':' && rest[mark] != '=')) continue;
    rest.remove_prefix(mark + 1);
    return part;
  }
  return std::nullopt;
}

bool starts_universe(const Line& line) {
  std::string_view rest = trimmed(line.text);
  return take_keyword(rest) == Part::universe;
}

class SetReader {
 public:
  explicit SetReader(Reading& reading) : reading_(reading) {}

  void read(Lines lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      line_ = &lines[i];
      const bool precedes = i + 1 < lines.size() && starts_universe(lines[i + 1]);
      const bool is_plain = line_->text.find_first_of("[]{}") == std::string::npos;
      if (!starts_universe(*line_) && open_.empty() &&
          (part_ == Part::none ||
           (precedes && is_plain && part_ >= Part::subsets && !is_keyword_alone()))) {
        reading_.note_title(*line_);
        continue;
      }
      for (std::string_view rest = line_->text; !rest.empty();) take_token(rest);
    }
    finish();
  }

 private:
  struct Bracket {
    char closer;
    const Line* line;
    bool holds_sets = false;
  };

  [[nodiscard]] bool is_keyword_alone() const {
    std::string_view rest = trimmed(line_->text);
    return take_keyword(rest).has_value();
  }

  [[noreturn]] void refuse(std::string_view cause) const { reading_.file.refuse(*line_, cause); }

  void take_token(std::string_view& rest) {
    const char c = rest.front();
    if (const std::optional<Part> part = open_.empty() ? take_keyword(rest) : std::nullopt) {
      start(*part);
    } else if (name_ends.find(c) == std::string_view::npos) {
      take_name(rest);
    } else {
      if (c == '[' || c == '{') open(c == '[' ? ']' : '}');
      if (c == ']' || c == '}') close(c);
      rest.remove_prefix(1);
    }
  }

  void start(Part part) {
    if (part == Part::universe) {
      finish();
      builder_.emplace(reading_, *line_);
    } else if (part <= part_) {
      refuse(
          "the parts must be in this order: Universe, then Secondary if there is one, then "
          "Subsets");
    } else if (part == Part::solution) {
      reading_.note(*line_, "the solution given here is ignored");
    }
    part_ = part;
    has_subsets_ = part == Part::subsets || (part == Part::solution && has_subsets_);
    label_ = "";
  }

  void take_name(std::string_view& rest) {
    const char quote = rest.front();
    const std::size_t closing = quote == '"' || quote == '\'' ? rest.find(quote, 1) : 0;
    const bool is_quoted = closing > 1 && closing != std::string_view::npos;
    const std::size_t end = is_quoted ? closing + 1 : rest.find_first_of(name_ends);
    const std::string_view name = is_quoted ? rest.substr(1, closing - 1) : rest.substr(0, end);
    rest.remove_prefix(std::min(end, rest.size()));

    if (part_ == Part::solution) return;
    if (part_ != Part::subsets) return builder_->add_item(*line_, name, part_ == Part::universe);
    if (!open_.empty() && !open_.back().holds_sets) return words_.push_back(name);
    take_label(name, rest);
  }

  // "p: [A, B]" or "p = [A, B]".
  void take_label(std::string_view name, std::string_view& rest) {
    const std::size_t next = std::min(rest.find_first_not_of(blanks), rest.size());
    if (name.ends_with(':') || name.ends_with('=')) {
      name.remove_suffix(1);
    } else if (next < rest.size() && (rest[next] == ':' || rest[next] == '=')) {
      rest.remove_prefix(next + 1);
    } else {
      refuse(fmt::format("{} is outside any subset: put each subset in brackets", cited(name)));
    }
    if (!label_.empty()) refuse(fmt::format("the label {} has no subset", cited(label_)));
    label_ = name;
  }

  // One more pair of brackets may hold all the subsets.
  void open(char closer) {
    if (open_.size() >= (part_ >= Part::subsets ? 2U : 1U) || !words_.empty()) {
      refuse("a bracket opens inside a set, but sets cannot be nested");
    }
    if (!open_.empty()) open_.back().holds_sets = true;
    open_.push_back({closer, line_});
  }

  void close(char closer) {
    if (open_.empty() || open_.back().closer != closer) {
      refuse(fmt::format("this {} has no matching opening bracket", closer));
    }
    if (part_ == Part::subsets && !open_.back().holds_sets) {
      builder_->add_option(*open_.back().line, words_, std::exchange(label_, ""));
    }
    words_.clear();
    open_.pop_back();
  }

  void finish() {
    if (!open_.empty()) reading_.file.refuse(*open_.back().line, "a bracket is never closed");
    if (!builder_) return;
    if (!has_subsets_) refuse("a Universe needs Subsets after it");
    if (!label_.empty()) refuse(fmt::format("the label {} has no subset", cited(label_)));
    builder_->finish();
  }

  Reading& reading_;
  const Line* line_ = nullptr;
  Part part_ = Part::none;
  bool has_subsets_ = false;
  std::optional<Builder> builder_;
  std::vector<Bracket> open_;
  std::vector<std::string_view> words_;
  std::string_view label_;
};

}  // namespace

bool has_sets(Lines lines) { return std::ranges::any_of(lines, starts_universe); }

void read_sets(Reading& reading, Lines lines) { SetReader(reading).read(lines); }

}  // namespace pb::exact_cover
