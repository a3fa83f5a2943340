#include "challenges/assignment/amounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view grouping = " '";

struct Parts {
  bool negative = false;
  std::string_view prefix;  // with any blank between it and the number
  std::string_view number;
  std::string_view suffix;
};

bool is_currency(std::string_view text) {
  constexpr std::array<std::string_view, 30> known{
      "",    "$",   "€",   "£",   "¥",   "₹",   "₩",   "₽", "₺",   "R$",
      "US$", "A$",  "C$",  "kr",  "kr.", "zł",  "Kč",  "Ft",  "Fr.", "USD",
      "EUR", "GBP", "CHF", "JPY", "CAD", "AUD", "SEK", "PLN", "h",   "min"};
  return std::ranges::count(known, trimmed(text)) > 0;
}

std::optional<Parts> parts_of(std::string_view cell) {
  Parts parts;
  const auto take_sign = [&](std::string_view& text) {
    for (const std::string_view minus : {"-", "−"}) {
      if (!text.starts_with(minus) || parts.negative) continue;
      text.remove_prefix(minus.size());
      parts.negative = true;
    }
  };
  // Accountants put a loss in brackets.
  parts.negative = cell.starts_with('(') && cell.ends_with(')');
  if (parts.negative) cell = cell.substr(1, cell.size() - 2);
  take_sign(cell);
  std::size_t first = cell.find_first_of(digits);
  if (first == std::string_view::npos) return std::nullopt;
  if (first > 0 && cell[first - 1] == '.' && is_currency(cell.substr(0, first - 1))) --first;
  const std::size_t end = cell.find_last_of(digits) + 1;
  parts.prefix = cell.substr(0, first);
  parts.number = cell.substr(first, end - first);
  parts.suffix = cell.substr(end);
  if (parts.prefix.ends_with('-') && !std::exchange(parts.negative, true))
    parts.prefix.remove_suffix(1);
  if (!is_currency(parts.prefix) || !is_currency(parts.suffix) ||
      parts.number.find_first_not_of("0123456789., '") != std::string_view::npos) {
    return std::nullopt;
  }
  return parts;
}

// Which of the point and the comma this number shows to be the decimal mark, or 0 if neither.
char decimal_mark_in(std::string_view number) {
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = number[last];
  if (number.find(mark) != last) return mark == '.' ? ',' : '.';
  const bool could_group = number.size() - last == 4 && last >= 1 && last <= 3 &&
                           number[0] != '0' && number.find_first_not_of(digits) == last;
  return could_group ? 0 : mark;
}

class Reader {
 public:
  Reader(const TextFile& file, std::span<const TypedAmount> cells) : file_(file), cells_(cells) {}

  Amounts read(char delimiter) {
    for (const TypedAmount& cell : cells_) survey(cell);
    if (settled_by_ == nullptr && unsettled_ != nullptr) guess_mark(delimiter);
    Unit& unit = result_.unit;
    if (unsettled_ != nullptr && unit.decimal_mark == ',' &&
        unsettled_->text.find(',') != std::string::npos) {
      note(*unsettled_, "a fraction, since the table has a decimal comma");
    }
    for (const TypedAmount& cell : cells_) {
      const std::string_view number = parts_of(cell.text)->number;
      const std::size_t mark = number.find(unit.decimal_mark);
      if (mark != std::string_view::npos)
        unit.decimals = std::max(unit.decimals, number.size() - mark - 1);
    }
    result_.values.reserve(cells_.size());
    for (const TypedAmount& cell : cells_) result_.values.push_back(value_of(cell));
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(const TypedAmount& cell, std::string_view cause) const {
    file_.refuse(*cell.line, fmt::format("{} {}", cited(cell.text), cause));
  }

  void note(const TypedAmount& cell, std::string_view meaning) {
    result_.notes.push_back(fmt::format("{}: {} is taken as {}", file_.place(cell.line->number),
                                        cited(cell.text), meaning));
  }

  void survey(const TypedAmount& cell) {
    if (cell.text.empty()) file_.refuse(*cell.line, "a cell is empty: every job needs a pay");
    const std::optional<Parts> parts = parts_of(cell.text);
    if (!parts) refuse(cell, "is not an amount");
    Unit& unit = result_.unit;
    if (!parts->prefix.empty() || !parts->suffix.empty()) {
      const auto currency = [](std::string_view before, std::string_view after) {
        return std::string(trimmed(before)) + std::string(trimmed(after));
      };
      const std::string known = currency(unit.prefix, unit.suffix);
      if (!known.empty() && known != currency(parts->prefix, parts->suffix)) {
        refuse(cell, "is in another unit than the " + known + " before it");
      }
      unit.prefix = parts->prefix;
      unit.suffix = parts->suffix;
    }

    const char mark = decimal_mark_in(parts->number);
    if (mark == 0) {
      const bool has_mark = parts->number.find_first_of(".,") != std::string_view::npos;
      if (has_mark && unsettled_ == nullptr) unsettled_ = &cell;
    } else if (settled_by_ == nullptr) {
      settled_by_ = &cell;
      unit.decimal_mark = mark;
    } else if (mark != unit.decimal_mark) {
      refuse(cell, fmt::format("has another decimal mark than {} on line {}",
                               cited(settled_by_->text), settled_by_->line->number));
    }
  }

  // Every mark has three digits after it. Semicolons come from countries that write 1.200 for 1200.
  void guess_mark(char delimiter) {
    const auto with_point = std::ranges::find_if(cells_, [](const TypedAmount& cell) {
      return parts_of(cell.text)->number.find('.') != std::string_view::npos;
    });
    if (delimiter == ';' && with_point != cells_.end()) {
      refuse(*with_point,
             "could be thousands or a fraction: leave out the point, or give two decimals");
    }
    note(*unsettled_, &*with_point == unsettled_ ? "a fraction" : "thousands");
  }

  [[nodiscard]] std::int32_t value_of(const TypedAmount& cell) const {
    const Unit& unit = result_.unit;
    const Parts parts = *parts_of(cell.text);
    const std::size_t mark = std::min(parts.number.find(unit.decimal_mark), parts.number.size());
    const std::string_view fraction = parts.number.substr(std::min(mark + 1, parts.number.size()));
    const std::string separators = std::string(grouping) + (unit.decimal_mark == '.' ? ',' : '.');
    const std::vector<std::string_view> groups = words_of(parts.number.substr(0, mark), separators);
    // India groups by twos, before the last three.
    if ((groups.size() > 1 && groups.back().size() != 3) ||
        fraction.find_first_not_of(digits) != std::string_view::npos) {
      refuse(cell, "is not one amount");
    }
    std::string scaled = parts.negative ? "-0" : "0";
    for (const std::string_view group : groups) scaled += group;
    scaled.append(fraction).append(unit.decimals - fraction.size(), '0');
    if (const auto value = whole_number<std::int32_t>(scaled)) return *value;
    refuse(cell, "is past the limit of " + unit.show(INT32_MAX));
  }

  const TextFile& file_;
  std::span<const TypedAmount> cells_;
  const TypedAmount* settled_by_ = nullptr;
  const TypedAmount* unsettled_ = nullptr;
  Amounts result_;
};

}  // namespace

std::string Unit::json(std::int64_t amount) const {
  std::string text = fmt::format("{:0{}}", std::abs(amount), decimals + 1);
  if (decimals > 0) text.insert(text.size() - decimals, ".");
  return (amount < 0 ? "-" : "") + text;
}

std::string Unit::show(std::int64_t amount) const {
  std::string number = json(std::abs(amount));
  std::ranges::replace(number, '.', decimal_mark);
  return (amount < 0 ? "-" : "") + prefix + number + suffix;
}

bool is_amount(std::string_view cell) { return parts_of(cell).has_value(); }

Amounts read_amounts(const TextFile& file, std::span<const TypedAmount> cells, char delimiter) {
  return Reader(file, cells).read(delimiter);
}

}  // namespace pb::assignment
