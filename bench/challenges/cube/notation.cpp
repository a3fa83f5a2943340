#include "challenges/cube/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::cube {
namespace {

constexpr std::size_t most_moves = 1'000'000;
constexpr std::size_t deepest_brackets = 100;
constexpr unsigned wide = near_layer | middle_layer;
constexpr unsigned whole = wide | far_layer;

struct Move {
  Turn turn;
  unsigned layers;
};

using Moves = std::vector<Move>;

std::optional<Move> move_named(char32_t letter) {
  for (std::uint8_t face = 0; face < face_count; ++face) {
    const char32_t capital = face_letters[face];
    if (letter == capital) return Move{{Face{face}}, near_layer};
    if (letter == capital - 'A' + 'a') return Move{{Face{face}}, wide};
  }
  if (letter == 'M') return Move{{left}, middle_layer};
  if (letter == 'E') return Move{{down}, middle_layer};
  if (letter == 'S') return Move{{front}, middle_layer};
  if (letter == 'x' || letter == 'X') return Move{{right}, whole};
  if (letter == 'y' || letter == 'Y') return Move{{up}, whole};
  if (letter == 'z' || letter == 'Z') return Move{{front}, whole};
  return std::nullopt;
}

bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

bool is_gap(char32_t c) {
  return std::u32string_view(U" \t,;\"“”").find(c) != std::u32string_view::npos;
}

class Parser {
 public:
  explicit Parser(std::u32string_view text) : text_(text) {}

  Moves parse() {
    // Where each open bracket's moves start, and where the bracket is in the text.
    std::vector<std::pair<std::size_t, std::size_t>> open;
    while (at_ < text_.size()) {
      const std::size_t start = at_;
      const char32_t c = text_[at_++];
      if (is_gap(c)) continue;
      if (c == '(') {
        if (open.size() == deepest_brackets) fail(start, "is nested more than 100 deep");
        open.emplace_back(moves_.size(), start);
      } else if (c == ')') {
        if (open.empty()) fail(start, "closes no bracket");
        close_bracket(open.back().first, start);
        open.pop_back();
      } else {
        add_move(c, start);
      }
    }
    if (!open.empty()) fail(open.back().second, "is never closed");
    return std::move(moves_);
  }

 private:
  [[noreturn]] void fail(std::size_t at, std::string_view why) const {
    const char32_t c = text_[at];
    const std::string code = c < 0x80 ? "" : fmt::format(" (U+{:04X})", static_cast<unsigned>(c));
    throw NotationError(fmt::format("'{}'{} at column {} {}", to_utf8(c), code, at + 1, why));
  }

  [[nodiscard]] char32_t peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : 0;
  }

  bool take_prime() {
    const bool found = is_prime_mark(peek()) || peek() == 'i';
    at_ += found ? 1 : 0;
    return found;
  }

  std::size_t take_count() {
    if (peek() == U'²' || peek() == U'³') return text_[at_++] == U'²' ? 2 : 3;
    if (!is_digit(peek())) return 1;
    std::size_t count = 0;
    while (is_digit(peek())) count = std::min(count * 10 + (text_[at_++] - '0'), most_moves + 1);
    return count;
  }

  // Applies a count and a prime, in either order, to the moves from `first` on. Returns the count.
  std::size_t take_suffix(std::size_t first, std::size_t start) {
    bool inverted = take_prime();
    const std::size_t count = take_count();
    inverted = inverted || take_prime();

    Moves unit(moves_.begin() + static_cast<std::ptrdiff_t>(first), moves_.end());
    if (first + unit.size() * count > most_moves) {
      fail(start,
           fmt::format("takes the scramble past the limit of {} moves", format_count(most_moves)));
    }
    if (inverted) {
      std::ranges::reverse(unit);
      for (Move& move : unit) move.turn = move.turn.inverse();
    }
    moves_.resize(first);
    for (std::size_t i = 0; i < count && !unit.empty(); ++i)
      moves_.insert(moves_.end(), unit.begin(), unit.end());
    return count;
  }

  void close_bracket(std::size_t first, std::size_t start) {
    if ((peek() == '*' || peek() == U'×') && is_digit(peek(1))) ++at_;
    if ((peek() == 'x' || peek() == 'X') && is_digit(peek(1))) {
      fail(
          at_,
          "could mean 'times' or the rotation x: write (R U)3, or put a blank before the rotation");
    }
    take_suffix(first, start);
  }

  void add_move(char32_t letter, std::size_t start) {
    std::optional<Move> move = move_named(letter);
    if (!move) {
      fail(start,
           is_digit(letter) || is_prime_mark(letter)
               ? "does not belong to a move"
               : "is not a move: use U D L R F B, wide turns such as Rw or r, M E S or x y z");
    }
    if (move->layers == near_layer && peek() == 'w') {
      move->layers = wide;
      ++at_;
    }
    moves_.push_back(*move);
    if (const std::size_t count = take_suffix(moves_.size() - 1, start); count < 1 || count > 3) {
      fail(start, "can be turned 1, 2 or 3 times");
    }
  }

  std::u32string_view text_;
  std::size_t at_ = 0;
  Moves moves_;
};

}  // namespace

Scramble parse_scramble(std::u32string_view text) {
  Scramble scramble{solved, std::vector<Turn>{}};
  for (const Move& move : Parser(text).parse()) {
    if (move.layers != near_layer) scramble.turns.reset();
    if (scramble.turns) scramble.turns->push_back(move.turn);
    scramble.cube = move.layers == near_layer ? turned(scramble.cube, move.turn)
                                              : turned(scramble.cube, move.turn, move.layers);
  }
  scramble.cube = recoloured(scramble.cube);
  return scramble;
}

bool is_prime_mark(char32_t c) {
  return std::u32string_view(U"'’‘´′`ʼ").find(c) != std::u32string_view::npos;
}

bool is_notation_letter(char32_t c) { return move_named(c) || c == 'w' || c == 'i'; }

}  // namespace pb::cube
