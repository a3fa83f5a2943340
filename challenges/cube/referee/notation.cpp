#include "challenges/cube/referee/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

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

Moves inverse_of(std::span<const Move> moves) {
  Moves result(moves.rbegin(), moves.rend());
  for (Move& move : result) move.turn = move.turn.inverse();
  return result;
}

// A bracket that is still open. Its places are counted in moves.
struct Bracket {
  std::size_t column;
  char32_t closer;
  std::size_t first;
  std::vector<std::size_t> colons;
  std::optional<std::size_t> comma;

  // Where the moves after the last colon or comma start.
  [[nodiscard]] std::size_t last_part() const {
    return comma.value_or(colons.empty() ? first : colons.back());
  }
};

class Parser {
 public:
  explicit Parser(std::u32string_view text) : text_(text) {}

  Moves parse() {
    while (at_ < text_.size()) {
      const std::size_t start = at_;
      const char32_t c = text_[at_++];
      const bool in_square = !open_.empty() && open_.back().closer == ']';
      if (c == '(' || c == '[') {
        if (open_.size() == deepest_brackets) fail(start, "is nested more than 100 deep");
        open_.push_back({start, c == '(' ? U')' : U']', moves_.size()});
      } else if (c == ')' || c == ']') {
        close_bracket(start);
      } else if (in_square && (c == ',' || c == ':' || c == ';')) {
        divide_bracket(start);
      } else if (c == ':') {
        fail(start, "is outside square brackets: write a conjugate as [R: U]");
      } else if (!is_gap(c)) {
        add_move(c, start);
      }
    }
    if (!open_.empty()) fail(open_.back().column, "is never closed");
    return std::move(moves_);
  }

  [[nodiscard]] std::size_t moves_made() const { return made_; }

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

    if (count == 1 && !inverted) return count;

    const auto part = std::span(moves_).subspan(first);
    const Moves unit = inverted ? inverse_of(part) : Moves(part.begin(), part.end());
    if (count > 1) count_moves(unit.size() * (count - 1), start);
    moves_.resize(first);
    for (std::size_t i = 0; i < count && !unit.empty(); ++i)
      moves_.insert(moves_.end(), unit.begin(), unit.end());
    return count;
  }

  void count_moves(std::size_t more, std::size_t start) {
    made_ += more;
    if (made_ <= most_moves) return;
    fail(start,
         fmt::format("takes the scramble past the limit of {} moves", format_count(most_moves)));
  }

  // Adds the inverse of the moves from `first` up to `end`.
  void undo(std::size_t first, std::size_t end, std::size_t start) {
    count_moves(end - first, start);
    const Moves inverse = inverse_of(std::span(moves_).subspan(first, end - first));
    moves_.insert(moves_.end(), inverse.begin(), inverse.end());
  }

  void divide_bracket(std::size_t start) {
    Bracket& bracket = open_.back();
    if (text_[start] == ';' || bracket.comma) {
      fail(start, "has no meaning here: write a commutator as [R, U] and a conjugate as [R: U]");
    }
    if (bracket.last_part() == moves_.size()) fail(start, "has no move before it");
    if (text_[start] == ',') {
      bracket.comma = moves_.size();
    } else {
      bracket.colons.push_back(moves_.size());
    }
  }

  // [A, B] is A B A' B', [A: B] is A B A', and [A: B, C] is [A: [B, C]].
  void expand(const Bracket& bracket, std::size_t start) {
    const std::size_t end = moves_.size();
    if (bracket.last_part() == end) fail(start, "has no move before it");
    if (bracket.last_part() == bracket.first) {
      fail(bracket.column,
           "has no comma or colon before its ']': put a group of moves in round brackets");
    }
    const std::size_t inner = bracket.colons.empty() ? bracket.first : bracket.colons.back();
    if (bracket.comma) {
      undo(inner, *bracket.comma, start);
      undo(*bracket.comma, end, start);
    }
    undo(bracket.first, inner, start);
  }

  void close_bracket(std::size_t start) {
    if (open_.empty() || open_.back().closer != text_[start])
      fail(start, "has no matching opening bracket");
    if (text_[start] == ']') expand(open_.back(), start);
    const std::size_t first = open_.back().first;
    open_.pop_back();
    if ((peek() == '*' || peek() == U'×') && is_digit(peek(1))) ++at_;
    if ((peek() == 'x' || peek() == 'X') && is_digit(peek(1))) {
      fail(
          at_,
          "could mean 'times' or the rotation x: write (R U)3, or put a space before the rotation");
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
    count_moves(1, start);
    moves_.push_back(*move);
    if (const std::size_t count = take_suffix(moves_.size() - 1, start); count < 1 || count > 3) {
      fail(start, "has a bad count: a move can be made only 1, 2 or 3 times");
    }
  }

  std::u32string_view text_;
  std::size_t at_ = 0;
  Moves moves_;
  std::size_t made_ = 0;  // with any that a count of 0 took away again
  std::vector<Bracket> open_;
};

}  // namespace

Scramble parse_scramble(std::u32string_view text) {
  Scramble scramble{solved, std::vector<Turn>{}};
  Parser parser(text);
  for (const Move& move : parser.parse()) {
    if (move.layers != near_layer) scramble.turns.reset();
    if (scramble.turns) scramble.turns->push_back(move.turn);
    scramble.cube = move.layers == near_layer ? turned(scramble.cube, move.turn)
                                              : turned(scramble.cube, move.turn, move.layers);
  }
  scramble.cube = recoloured(scramble.cube);
  scramble.length = parser.moves_made();
  return scramble;
}

bool is_prime_mark(char32_t c) {
  return std::u32string_view(U"'’‘´′`ʼ").find(c) != std::u32string_view::npos;
}

bool is_notation_letter(char32_t c) { return move_named(c) || c == 'w' || c == 'i'; }

}  // namespace pb::cube
