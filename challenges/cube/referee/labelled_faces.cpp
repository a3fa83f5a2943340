#include "challenges/cube/referee/labelled_faces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace pb::cube {
namespace {

constexpr std::size_t face_size = 9;
constexpr std::array<std::string_view, face_count> face_names{"up",    "left", "front",
                                                              "right", "down", "back"};

std::optional<Face> face_named(std::string_view word) {
  const std::string name = lower_case(word);
  if (name == "top" || name == "upper") return up;
  if (name == "bottom") return down;
  if (name == "rear") return back;
  for (std::uint8_t face = 0; face < face_count; ++face) {
    if (name == face_names[face] || name == face_names[face].substr(0, 1)) return Face{face};
  }
  return std::nullopt;
}

struct Word {
  std::u32string symbols;
  std::optional<Face> face;
  bool has_colon = false;

  // A letter alone may be a sticker or a move.
  [[nodiscard]] bool is_label() const { return face && (has_colon || symbols.size() > 1); }
};

// Nothing if the line has more than labels and stickers. "Up face (white):" is one word.
std::optional<std::vector<Word>> words_on(const Line& line) {
  constexpr std::string_view ends = " \t,;|/+-\"[]{}(:=";
  std::vector<Word> words;
  int depth = 0;
  for (auto rest = std::string_view(line.text).substr(0, line.text.find("//")); !rest.empty();) {
    const char c = rest.front();
    const std::string_view text =
        rest.substr(0, std::max<std::size_t>(rest.find_first_of(ends), 1));
    const bool after_label = !words.empty() && words.back().face;
    rest.remove_prefix(text.size());
    depth += (c == '[' ? 1 : 0) - (c == ']' ? 1 : 0);
    if (c == ':' && (!after_label || depth > 0)) return std::nullopt;
    if (c == '(') {
      const std::size_t end = rest.find(')');
      if (!after_label || end == std::string_view::npos) return std::nullopt;
      if (words.back().symbols.size() == 1 && !trimmed(rest.substr(end + 1)).starts_with(':')) {
        return std::nullopt;
      }
      rest.remove_prefix(end + 1);
    } else if (after_label && (c == ':' || c == '=')) {
      words.back().has_colon = true;
    } else if (ends.find(c) == std::string_view::npos &&
               !(after_label && (lower_case(text) == "face" || lower_case(text) == "side"))) {
      std::optional<std::u32string> symbols = sticker_symbols(to_utf32(text));
      if (!symbols) return std::nullopt;
      if (!symbols->empty()) words.push_back({std::move(*symbols), face_named(text)});
    }
  }
  return words;
}

class FaceReader {
 public:
  FaceReader(const TextFile& file, std::span<const Line* const> lines)
      : file_(file), lines_(lines) {}

  std::optional<LabelledCube> read() {
    while (taken_ < lines_.size() && !(faces_.size() >= face_count && is_band_full())) {
      const std::optional<std::vector<Word>> words = words_on(*lines_[taken_]);
      if (!words || !take(*words)) break;
      ++taken_;
    }
    if (!is_meant()) return std::nullopt;
    refuse_slips();
    return cube();
  }

 private:
  struct Labelled {
    Word label;
    const Line* line;
    bool could_be_moves;  // it is ten face letters, each on its own, and not set out in rows
    std::u32string symbols;
  };

  // A band is the faces whose rows are being read: one, or several side by side.
  [[nodiscard]] bool is_band_full() const {
    return faces_.empty() || faces_.back().symbols.size() >= face_size;
  }

  // Returns false if the line is no part of this cube.
  bool take(std::span<const Word> words) {
    if (words.empty()) return true;
    if (is_band_full() && !words.front().face) return false;
    // "L F R B" names a band only above a row of twelve.
    const bool starts_band = is_band_full();
    const bool all_labels =
        starts_band &&
        std::ranges::all_of(words, [](const Word& word) { return word.face.has_value(); }) &&
        stickers_on(taken_ + 1) == 3 * words.size();
    if (starts_band && words.size() == 1 && !words.front().is_label() && !all_labels &&
        stickers_on(taken_ + 1) != face_size) {
      return false;
    }
    for (const Word& word : words) {
      if (word.is_label() || all_labels || (starts_band && &word == &words.front())) {
        // It joins the band if the face before it has at most its first row, on this line.
        if (faces_.empty() || faces_.back().line != lines_[taken_] ||
            faces_.back().symbols.size() > 3) {
          bands_.push_back(faces_.size());
          placed_ = 0;
        }
        faces_.push_back({word, lines_[taken_], !word.is_label() && !all_labels});
        continue;
      }
      for (const char32_t symbol : word.symbols) {
        Labelled& face = faces_[bands_.back() + placed_++ / 3 % (faces_.size() - bands_.back())];
        face.symbols += symbol;
        face.could_be_moves &= word.face.has_value();
      }
    }
    return true;
  }

  [[nodiscard]] std::size_t stickers_on(std::size_t at) const {
    if (at >= lines_.size()) return 0;
    return sticker_symbols(to_utf32(lines_[at]->text)).value_or(U"").size();
  }

  // "Top scrambles" is a title, "Right: R U" a scramble, and so is "U" above "R F D".
  [[nodiscard]] bool is_meant() const {
    int labels = 0;
    int full = 0;
    for (const Labelled& each : faces_) {
      const bool is_full = each.symbols.size() == face_size;
      if (is_full && each.label.has_colon) return true;
      labels += each.label.is_label() ? 1 : 0;
      full += is_full && !each.could_be_moves ? 1 : 0;
    }
    return labels >= 3 || (full >= (labels == 2 ? 1 : 4) && has_six_colours_at_most());
  }

  [[nodiscard]] bool has_six_colours_at_most() const {
    std::u32string colours;
    for (const Labelled& each : faces_) colours += each.symbols;
    std::ranges::sort(colours);
    return std::unique(colours.begin(), colours.end()) - colours.begin() <= face_count;
  }

  void refuse_slips() const {
    std::array<bool, face_count> seen{};
    for (const auto& [label, line, could_be_moves, symbols] : faces_) {
      const Face face = label.face.value_or(up);
      if (std::exchange(seen[face], true)) {
        file_.refuse(*line, fmt::format("the {} face is given twice", face_names[face]));
      }
      if (symbols.size() == face_size) continue;
      file_.refuse(*line, fmt::format("the {} face has {}, not 9", face_names[face],
                                      counted(symbols.size(), "sticker")));
    }
    for (std::size_t face = 0; face < face_count; ++face) {
      if (seen[face]) continue;
      file_.refuse(*lines_.front(), fmt::format("this cube has no {} face", face_names[face]));
    }
  }

  [[nodiscard]] Reading reading(bool back_upright) const {
    std::u32string symbols;
    std::vector<int> order;
    for (const Labelled& each : faces_) {
      const Face face = each.label.face.value_or(up);
      symbols += each.symbols;
      for (int cell = 0; cell < 9; ++cell) {
        order.push_back(9 * face + (face == back && back_upright ? 8 - cell : cell));
      }
    }
    Reading result = read_stickers(symbols, order);
    if (result.stray) {
      const Labelled& each = faces_[*result.stray / face_size];
      file_.refuse(
          *each.line,
          fmt::format("sticker {} of the {} face is '{}', but no centre has that colour",
                      *result.stray % face_size + 1, face_names[each.label.face.value_or(up)],
                      to_utf8(symbols[*result.stray])));
    }
    return result;
  }

  // The back is upright, as in the cross net, unless it hangs under a band of three, as in the
  // MikeCube net.
  [[nodiscard]] LabelledCube cube() const {
    const bool hangs =
        bands_ == std::vector<std::size_t>{0, 1, 4, 5} && faces_.back().label.face == back;
    const Reading usual = reading(!hangs);
    if (!usual.defect) return {taken_, usual};
    const Reading other = reading(hangs);
    if (other.defect) return {taken_, usual};
    return {taken_, other,
            file_.place(lines_.front()->number) +
                ": the back face is read upside down, since only that gives a solvable cube"};
  }

  const TextFile& file_;
  std::span<const Line* const> lines_;
  std::size_t taken_ = 0;
  std::vector<Labelled> faces_;
  std::vector<std::size_t> bands_;  // where each starts among the faces
  std::size_t placed_ = 0;          // stickers of the last band
};

}  // namespace

std::optional<LabelledCube> labelled_cube(const TextFile& file,
                                          std::span<const Line* const> lines) {
  return FaceReader(file, lines).read();
}

}  // namespace pb::cube
