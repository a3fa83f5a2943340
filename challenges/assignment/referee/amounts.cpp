#include "challenges/assignment/referee/amounts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::assignment {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view grouping = " '";

// Spreadsheets keep this many, and the rest of a longer fraction is the noise of binary arithmetic.
constexpr std::size_t significant_digits = 15;

// This leaves room for the sums of the largest table.
constexpr std::size_t most_digits = 30;

struct Parts {
  bool negative = false;
  std::string_view prefix;  // with any blank between it and the number
  std::string_view number;
  std::optional<std::int16_t> exponent;
  std::string_view suffix;
};

bool is_currency(std::string_view text) {
  constexpr std::array<std::string_view, 31> known{
      "",    "$",   "€",   "£",   "¥",   "₹",   "₩",  "₽", "₺",   "R$",  "US$",
      "A$",  "C$",  "kr",  "kr.", "zł",  "Kč",  "Ft", "Fr.", "USD", "EUR", "GBP",
      "CHF", "JPY", "CAD", "AUD", "SEK", "PLN", "h",  "min", "%"};
  return std::ranges::find(known, trimmed(text)) != known.end();
}

std::optional<Parts> parts_of(std::string_view cell) {
  // A large table has millions of plain whole numbers.
  if (is_digits(cell)) return Parts{.number = cell};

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
  if (!parts.negative && cell.starts_with('+')) cell.remove_prefix(1);
  std::size_t first = cell.find_first_of(digits);
  if (first == std::string_view::npos) return std::nullopt;
  if (first > 0 && cell[first - 1] == '.' && is_currency(cell.substr(0, first - 1))) --first;
  const std::size_t end = cell.find_last_of(digits) + 1;
  parts.prefix = cell.substr(0, first);
  parts.number = cell.substr(first, end - first);
  parts.suffix = cell.substr(end);
  // NumPy prints 5 as "5.".
  if (parts.suffix == ".") parts.suffix = "";
  if (const std::size_t e = parts.number.find_first_of("eE"); e != std::string_view::npos) {
    parts.exponent =
        parse_number<std::int16_t>(parts.number.substr(e + (parts.number[e + 1] == '+' ? 2 : 1)));
    if (!parts.exponent) return std::nullopt;
    parts.number = parts.number.substr(0, e);
  }
  if (parts.prefix.ends_with('-') && !std::exchange(parts.negative, true))
    parts.prefix.remove_suffix(1);
  if (!is_currency(parts.prefix) || !is_currency(parts.suffix) ||
      parts.number.find_first_not_of("0123456789., '") != std::string_view::npos) {
    return std::nullopt;
  }
  return parts;
}

// Which of the point and the comma this number shows to be the decimal mark, or 0 if neither.
char decimal_mark_in(const Parts& parts) {
  const std::string_view number = parts.number;
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const char mark = number[last];
  if (number.find(mark) != last) return mark == '.' ? ',' : '.';
  const bool could_group = number.size() - last == 4 && last >= 1 && last <= 3 &&
                           number[0] != '0' && number.find_first_not_of(digits) == last;
  return could_group && !parts.exponent ? 0 : mark;
}

// A whole number, of which so many digits come after the decimal mark.
struct Decimal {
  bool negative = false;
  std::string figures;  // with no 0 in front
  std::size_t decimals = 0;

  void round_off() {
    const std::size_t extra = std::min(decimals, figures.size() - significant_digits);
    if (extra == 0) return;
    const bool up = figures[figures.size() - extra] >= '5';
    figures.resize(figures.size() - extra);
    decimals -= extra;
    if (!up) return;
    figures.insert(0, "0");
    const std::size_t last = figures.find_last_not_of('9');
    ++figures[last];
    std::fill(figures.begin() + static_cast<std::ptrdiff_t>(last) + 1, figures.end(), '0');
    if (last > 0) figures.erase(0, 1);
  }

  void drop_last_zeros() {
    if (figures.empty()) decimals = 0;
    for (; decimals > 0 && figures.back() == '0'; --decimals) figures.pop_back();
  }
};

class AmountReader {
 public:
  AmountReader(const TextFile& file, std::span<const TypedAmount> cells)
      : file_(file), cells_(cells) {}

  Amounts read(char delimiter) {
    for (const TypedAmount& cell : cells_) survey(cell);
    if (settled_by_ == nullptr && unsettled_ != nullptr) guess_mark(delimiter);
    Unit& unit = result_.unit;
    if (unsettled_ != nullptr && unit.decimal_mark == ',' &&
        unsettled_->text.find(',') != std::string::npos) {
      note(*unsettled_, "a decimal number, since the table has a decimal comma");
    }
    std::vector<std::uint8_t> decimals;
    decimals.reserve(cells_.size());
    result_.values.reserve(cells_.size());
    std::size_t longest_whole = 0;
    for (const TypedAmount& cell : cells_) {
      const Decimal amount = decimal_in(cell);
      unit.decimals = std::max(unit.decimals, amount.decimals);
      longest_whole =
          std::max(longest_whole + amount.decimals, amount.figures.size()) - amount.decimals;
      if (longest_whole + unit.decimals > most_digits) {
        refuse(cell,
               fmt::format("takes the table past the limit of {} digits (its longest whole part "
                           "plus its most decimal places); for a forbidden pair, write inf",
                           most_digits));
      }
      Wide value = 0;
      for (const char figure : amount.figures) value = 10 * value + (figure - '0');
      result_.values.push_back(amount.negative ? -value : value);
      decimals.push_back(static_cast<std::uint8_t>(amount.decimals));
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      for (std::size_t place = decimals[i]; place < unit.decimals; ++place) result_.values[i] *= 10;
    }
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
    const std::optional<Parts> parts = parts_of(cell.text);
    if (!parts) refuse(cell, "is not an amount; for a forbidden pair, write inf");
    Unit& unit = result_.unit;
    if (!parts->prefix.empty() || !parts->suffix.empty()) {
      const auto currency = [](std::string_view before, std::string_view after) {
        return std::string(trimmed(before)) + std::string(trimmed(after));
      };
      const std::string known = currency(unit.prefix, unit.suffix);
      if (!known.empty() && known != currency(parts->prefix, parts->suffix)) {
        refuse(cell, "has a different unit from the earlier amounts, which are in " + known);
      }
      unit.prefix = parts->prefix;
      unit.suffix = parts->suffix;
    }

    const char mark = decimal_mark_in(*parts);
    if (mark == 0) {
      const bool has_mark = parts->number.find_first_of(".,") != std::string_view::npos;
      if (has_mark && unsettled_ == nullptr) unsettled_ = &cell;
    } else if (settled_by_ == nullptr) {
      settled_by_ = &cell;
      unit.decimal_mark = mark;
    } else if (mark != unit.decimal_mark) {
      refuse(cell, fmt::format("has a different decimal mark from {} on line {}",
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
             "is ambiguous, as its point could separate thousands or decimals: leave out the "
             "point, or give two decimal places");
    }
    note(*unsettled_,
         &*with_point == unsettled_ ? "a decimal number" : "having a thousands separator");
  }

  [[nodiscard]] Decimal decimal_in(const TypedAmount& cell) const {
    const Unit& unit = result_.unit;
    const Parts parts = *parts_of(cell.text);
    const std::size_t mark = std::min(parts.number.find(unit.decimal_mark), parts.number.size());
    const std::string_view fraction = parts.number.substr(std::min(mark + 1, parts.number.size()));
    const std::string separators = std::string(grouping) + (unit.decimal_mark == '.' ? ',' : '.');
    const std::vector<std::string_view> groups = words_of(parts.number.substr(0, mark), separators);
    // India groups by twos, before the last three.
    if ((groups.size() > 1 && groups.back().size() != 3) ||
        fraction.find_first_not_of(digits) != std::string_view::npos) {
      refuse(cell, "is not a single amount: check its spaces, commas and points");
    }
    Decimal amount{parts.negative};
    for (const std::string_view group : groups) amount.figures += group;
    amount.figures += fraction;
    const std::ptrdiff_t decimals = std::ssize(fraction) - parts.exponent.value_or(0);
    if (decimals < 0) amount.figures.append(-decimals, '0');
    amount.decimals = std::max<std::ptrdiff_t>(decimals, 0);
    amount.figures.erase(0, amount.figures.find_first_not_of('0'));
    const bool is_long = amount.figures.size() > significant_digits;
    if (is_long) amount.round_off();
    // The zeros of 12.50 show how the user writes money, and those of 1.250E+01 do not.
    if (is_long || parts.exponent) amount.drop_last_zeros();
    return amount;
  }

  const TextFile& file_;
  std::span<const TypedAmount> cells_;
  const TypedAmount* settled_by_ = nullptr;
  const TypedAmount* unsettled_ = nullptr;
  Amounts result_;
};

}  // namespace

std::string Unit::json(Wide amount) const {
  std::string text = fmt::format("{:0{}}", amount < 0 ? -amount : amount, decimals + 1);
  if (decimals > 0) text.insert(text.size() - decimals, ".");
  return (amount < 0 ? "-" : "") + text;
}

std::string Unit::show(Wide amount) const {
  std::string number = json(amount < 0 ? -amount : amount);
  std::ranges::replace(number, '.', decimal_mark);
  return (amount < 0 ? "-" : "") + prefix + number + suffix;
}

bool is_amount(std::string_view cell) { return parts_of(cell).has_value(); }

Amounts read_amounts(const TextFile& file, std::span<const TypedAmount> cells, char delimiter) {
  return AmountReader(file, cells).read(delimiter);
}

}  // namespace pb::assignment
