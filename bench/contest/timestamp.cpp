#include "contest/timestamp.hpp"

#include <fmt/chrono.h>
#include <unicode/timezone.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <memory>

#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace chrono = std::chrono;

constexpr const char* example = "2027-01-10T23:59:00Z";
constexpr const char* digits = "0123456789";

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw UsageError(fmt::format("{} {}", cited(text), cause));
}

[[noreturn]] void refuse_form(std::string_view text) {
  refuse(text, fmt::format("is not a date with a time and a zone, such as {}", example));
}

// From 1; 0 if it is none of them. Three letters are enough.
unsigned place_in(std::span<const std::string_view> names, std::string_view word) {
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? 0 : static_cast<unsigned>(found - names.begin()) + 1;
}

chrono::year_month_day date_in(std::string_view date, std::string_view whole) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                     "friday", "saturday", "sunday"};
  std::vector<unsigned> numbers;
  unsigned month = 0;
  for (const std::string_view word : words_of(date, " ,./-")) {
    if (const auto number = parse_number<std::uint16_t>(word)) {
      numbers.push_back(*number);
    } else if (month == 0 && place_in(months, word) > 0) {
      month = place_in(months, word);
    } else if (place_in(weekdays, word) == 0 && word != "at") {
      refuse_form(whole);
    }
  }
  if (numbers.size() != (month == 0 ? 3 : 2)) refuse_form(whole);
  const bool year_first = numbers.front() > 99;
  const unsigned year = year_first ? numbers.front() : numbers.back();
  if (year < 1900 || year > 9999) refuse(whole, "needs a year of four digits");
  unsigned day = year_first ? numbers.back() : numbers.front();
  if (month == 0) {
    month = numbers[1];
    // Dots always put the day first. Other marks go by the country.
    const bool is_open = !year_first && date.find('.') == std::string_view::npos;
    if (is_open && month > 12) std::swap(day, month);
    if (is_open && day <= 12 && day != month) {
      refuse(whole,
             fmt::format("could have its day or its month first: write it as in {}", example));
    }
  }
  const chrono::year_month_day found{chrono::year(static_cast<int>(year)),
                                     chrono::month(std::min(month, 99U)),
                                     chrono::day(std::min(day, 99U))};
  if (!found.ok()) refuse(whole, "names a day that does not exist");
  return found;
}

// Takes the time of day from the front of `rest`. Parts of a second are dropped.
chrono::seconds take_time(std::string_view& rest, std::string_view whole) {
  const std::size_t end = std::min(rest.find_first_not_of("0123456789:.,"), rest.size());
  const std::string_view clock = rest.substr(0, std::min(end, rest.find_first_of(".,")));
  rest = trimmed(rest.substr(end));
  std::vector<int> parts;
  for (const std::string_view part : split(clock, ':'))
    parts.push_back(parse_number<std::uint8_t>(part).value_or(99));
  if (parts.size() == 2) parts.push_back(0);
  const bool has_half = rest.starts_with("am") || rest.starts_with("pm");
  if (parts.size() != 3 || parts[0] > (has_half ? 12 : 23) || parts[1] > 59 || parts[2] > 60) {
    refuse(whole, "names a time of day that does not exist");
  }
  if (has_half) {
    parts[0] = parts[0] % 12 + (rest[0] == 'p' ? 12 : 0);
    rest = trimmed(rest.substr(2));
  }
  return chrono::hours(parts[0]) + chrono::minutes(parts[1]) + chrono::seconds(parts[2]);
}

std::unique_ptr<icu::TimeZone> icu_zone(std::string_view place) {
  return std::unique_ptr<icu::TimeZone>(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(place)));
}

}  // namespace

std::optional<chrono::minutes> zone_named(std::string_view name) {
  // Names with several meanings, such as CST, BST and IST, are left out.
  static const std::map<std::string, int> hours{
      {"z", 0},   {"utc", 0},  {"gmt", 0},  {"cet", 1},  {"cest", 2}, {"eet", 2},  {"eest", 3},
      {"jst", 9}, {"est", -5}, {"edt", -4}, {"mst", -7}, {"mdt", -6}, {"pst", -8}, {"pdt", -7}};
  std::string text = replaced(replaced(lower_case(name), " ", ""), "−", "-");
  if (const auto known = hours.find(text); known != hours.end())
    return chrono::hours(known->second);
  if (text.starts_with("utc") || text.starts_with("gmt")) text.erase(0, 3);
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const std::string size = replaced(text.substr(1), ":", "");
  const auto number = parse_number<std::uint16_t>(size);
  if (!number || size.size() > 4) return std::nullopt;
  const int minutes = size.size() <= 2 ? *number * 60 : *number / 100 * 60 + *number % 100;
  if (minutes > 18 * 60 || (size.size() > 2 && *number % 100 > 59)) return std::nullopt;
  return chrono::minutes(text[0] == '-' ? -minutes : minutes);
}

std::optional<TimeZone> TimeZone::named(std::string_view name) {
  if (const auto offset = zone_named(name)) return TimeZone(*offset);
  // The library also knows short names with several meanings, and takes BST for Bangladesh.
  if (name.find('/') == std::string_view::npos || *icu_zone(name) == icu::TimeZone::getUnknown())
    return std::nullopt;
  TimeZone zone(chrono::minutes(0));
  zone.place_ = name;
  return zone;
}

Timestamp TimeZone::moment_of(Timestamp shown) const {
  if (place_.empty()) return shown - offset_;
  std::int32_t usual_ms = 0;
  std::int32_t summer_ms = 0;
  UErrorCode status = U_ZERO_ERROR;
  icu_zone(place_)->getOffset(1000 * static_cast<double>(shown.time_since_epoch().count()), 1,
                              usual_ms, summer_ms, status);
  return shown - chrono::seconds((usual_ms + summer_ms) / 1000);
}

Timestamp parse_timestamp(std::string_view text, const std::optional<TimeZone>& usual_zone) {
  // An e-mail may repeat its zone in brackets.
  const std::string lower = lower_case(trimmed(text.substr(0, text.find(" ("))));
  const std::size_t colon = lower.find(':');
  if (colon == std::string::npos || colon == 0) refuse_form(text);
  const std::size_t time_at = lower.find_last_not_of(digits, colon - 1) + 1;
  std::string_view date = std::string_view(lower).substr(0, time_at);
  if (date.ends_with('t')) date.remove_suffix(1);
  std::string_view rest = std::string_view(lower).substr(time_at);

  const chrono::sys_days day = date_in(date, text);
  const chrono::seconds time = take_time(rest, text);
  if (rest.empty() && usual_zone) return usual_zone->moment_of(day + time);
  const std::optional<chrono::minutes> zone = zone_named(rest);
  if (!zone) {
    refuse(text,
           fmt::format("has no time zone{}: end it with Z for UTC, or an offset such as +01:00",
                       rest.empty() ? "" : " that is clear"));
  }
  return day + time - *zone;
}

std::string utc_text(Timestamp moment) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}",
                     fmt::gmtime(std::time_t{moment.time_since_epoch().count()}));
}

}  // namespace pb
