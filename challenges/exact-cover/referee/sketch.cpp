#include "challenges/exact-cover/referee/sketch.hpp"

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

// The usual name of its shape, if it has one.
std::optional<std::string> usual_name(const Squares& shape) {
  if (shape.size() > 5) return std::nullopt;
  for (const NamedShape& each : named_shapes()) {
    if (orientations(each.squares(), true) == orientations(shape, true))
      return std::string(each.name);
  }
  return std::nullopt;
}

}  // namespace

Sketch::Sketch(std::span<const Line> lines) {
  const bool has_cells = std::ranges::any_of(lines, [](const Line& line) {
    return trimmed(line.text).find_first_of(",;\t") != std::string_view::npos;
  });
  for (const Line& line : lines) {
    Square at{static_cast<int>(line.number - lines.front().number), 0};
    for (const char32_t c : to_utf32(line.text)) {
      const bool ends_cell = has_cells && (c == ',' || c == ';' || c == '\t');
      if (!ends_cell && c != ' ' && c != '\t' && c != '"') symbols_[at] = c == U'·' ? U'.' : c;
      if (ends_cell || !has_cells) ++at.second;
    }
  }
  for (auto& [square, symbol] : symbols_) {
    if (symbol >= 'a' && symbol <= 'z') symbol -= 'a' - 'A';
  }
}

bool Sketch::is_spaced() const {
  const auto is_in_step = [&](const auto& each) {
    return (each.first.second - symbols_.begin()->first.second) % 2 == 0;
  };
  const auto has_neighbour = [&](const auto& each) {
    return symbols_.contains({each.first.first, each.first.second + 2});
  };
  return std::ranges::all_of(symbols_, is_in_step) && std::ranges::any_of(symbols_, has_neighbour);
}

void Sketch::close_up() {
  for (const auto& [square, symbol] : std::exchange(symbols_, {}))
    symbols_[{square.first, square.second / 2}] = symbol;
}

std::map<char32_t, Squares> Sketch::by_symbol() const {
  std::map<char32_t, Squares> all;
  for (const auto& [square, symbol] : symbols_) all[symbol].push_back(square);
  return all;
}

std::vector<Polyomino> Sketch::pieces() const {
  std::map<Square, char32_t> left = symbols_;
  std::set<char32_t> used;
  for (const auto& [square, symbol] : left) used.insert(symbol);
  for (const char32_t background : {U'.', U'_', U'-', U'0'}) {
    if (used.size() > 1 && used.erase(background) > 0)
      std::erase_if(left, [&](const auto& each) { return each.second == background; });
  }
  std::vector<Polyomino> pieces;
  while (!left.empty()) {
    const char32_t symbol = left.begin()->second;
    Squares shape{left.extract(left.begin()).key()};
    for (std::size_t next = 0; next < shape.size(); ++next) {
      for (int motion = 0; motion < 4; ++motion) {
        const auto [down, across] = moved({0, 1}, motion);
        const auto near = left.find({shape[next].first + down, shape[next].second + across});
        if (near != left.end() && near->second == symbol) shape.push_back(left.extract(near).key());
      }
    }
    const bool is_name = used.size() > 1 && symbol < 0x80;
    pieces.push_back(
        {is_name ? to_utf8(symbol) : usual_name(shape).value_or(std::to_string(pieces.size() + 1)),
         normalised(std::move(shape))});
  }
  return pieces;
}

}  // namespace pb::exact_cover
