#include "challenges/cube/referee/sticker_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "support/text.hpp"

namespace pb::cube {
namespace {

// Each band is some faces side by side.
std::vector<int> net_order(std::initializer_list<std::vector<Face>> bands, bool back_upright) {
  std::vector<int> order;
  for (const std::vector<Face>& band : bands) {
    for (int row = 0; row < 3; ++row) {
      for (const Face face : band) {
        for (int cell = 3 * row; cell < 3 * row + 3; ++cell) {
          order.push_back(9 * face + (face == back && back_upright ? 8 - cell : cell));
        }
      }
    }
  }
  return order;
}

bool is_border(char32_t c) {
  return std::u32string_view(U" \t,;|+-=_\"“”[]{}").find(c) != std::u32string_view::npos ||
         (c >= U'─' && c <= U'╿');
}

// Letters of any alphabet, digits, and coloured squares.
bool is_symbol(char32_t c) {
  if (c < 0x80) return std::isalnum(static_cast<int>(c)) != 0;
  return c >= 0xc0 && c != U'×' && c != U'ʼ' && (c < 0x2000 || c >= 0x2b00);
}

char32_t capital(char32_t c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }

// "with white on top and green in front".
std::string hold_of(const std::u32string& centres) {
  static const std::map<char32_t, std::string> colours{{'B', "blue"},   {'G', "green"},
                                                       {'O', "orange"}, {'R', "red"},
                                                       {'W', "white"},  {'Y', "yellow"}};
  const bool are_colours =
      std::ranges::all_of(centres, [](char32_t c) { return colours.contains(capital(c)); });
  const auto name = [&](Face face) {
    return are_colours ? colours.at(capital(centres[face])) : "centre " + to_utf8(centres[face]);
  };
  return "with " + name(up) + " on top and " + name(front) + " in front";
}

Reading read_in_order(std::u32string_view symbols, std::span<const int> order) {
  std::u32string centres(face_count, 0);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (order[i] == centre_of(face_of(order[i]))) centres[face_of(order[i])] = symbols[i];
  }
  Reading reading;
  ColourNames names;
  for (std::size_t face = 0; face < face_count; ++face) {
    names[face] = to_utf8(centres[face]);
    if (const std::size_t first = centres.find(centres[face]); first != face) {
      reading.centres_differ = false;
      reading.defect = fmt::format("the centres of {} and {} both have the colour {}",
                                   face_letters[first], face_letters[face], names[face]);
      return reading;
    }
  }
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const std::size_t colour = centres.find(symbols[i]);
    if (colour == std::u32string::npos) return {.defect = "", .stray = i};
    reading.cube[order[i]] = static_cast<std::uint8_t>(colour);
  }
  reading.defect = defect(reading.cube, names);
  reading.hold = hold_of(centres);
  return reading;
}

Reading read_one_line(std::u32string_view symbols) {
  std::vector<int> mike(sticker_count);
  std::iota(mike.begin(), mike.end(), 0);
  std::vector<int> facelet = mike;
  for (int& each : facelet) each = sticker_of_facelet(each);

  std::u32string centres;
  for (int face = 0; face < face_count; ++face) centres += capital(symbols[centre_of(face)]);
  const bool digits = centres.find_first_not_of(U"0123456789") == std::u32string::npos;
  Reading usual = read_in_order(symbols, digits ? mike : facelet);
  if (!usual.defect || centres == U"012345" || centres == U"URFDLB") return usual;
  Reading other = read_in_order(symbols, digits ? facelet : mike);
  return other.defect ? usual : other;
}

}  // namespace

std::span<const StickerOrder> multi_line_layouts() {
  static const std::vector<StickerOrder> layouts{
      {"MikeCube net",
       {3, 3, 3, 9, 9, 9, 3, 3, 3, 3, 3, 3},
       net_order({{up}, {left, front, right}, {down}, {back}}, false)},
      {"cross net",
       {3, 3, 3, 12, 12, 12, 3, 3, 3},
       net_order({{up}, {left, front, right, back}, {down}}, true)},
      {"list of six faces", {9, 9, 9, 9, 9, 9}, {}}};
  return layouts;
}

std::optional<std::u32string> sticker_symbols(std::u32string_view line) {
  std::u32string symbols;
  for (const char32_t c : line) {
    if (is_border(c)) continue;
    if (!is_symbol(c)) return std::nullopt;
    symbols += c;
  }
  return symbols;
}

Reading read_stickers(std::u32string_view symbols, std::span<const int> order) {
  // Case is ignored unless it is all that tells two of six colours apart.
  std::u32string folded(symbols);
  if (std::set(symbols.begin(), symbols.end()).size() > face_count) {
    std::ranges::transform(folded, folded.begin(), capital);
  }
  return order.empty() ? read_one_line(folded) : read_in_order(folded, order);
}

}  // namespace pb::cube
