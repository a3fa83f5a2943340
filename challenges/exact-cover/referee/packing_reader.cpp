#include "challenges/exact-cover/referee/packing_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "challenges/exact-cover/referee/piece_names.hpp"
#include "challenges/exact-cover/referee/sketch.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

constexpr std::size_t most_board_squares = 10'000;
constexpr std::size_t most_drawn_bytes = 1 << 18;
constexpr std::size_t most_posed_uses = 10'000'000;

constexpr std::u32string_view usual_symbols = U".#*_@XxOo·■□█▪";
constexpr std::string_view gaps = " \t,;\"";

// Where its first word starts. A row of a picture has none, though it may have several letters.
std::size_t first_word(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool is_lower = std::islower(static_cast<unsigned char>(text[at])) != 0;
    if (is_lower && is_letter(text[at - 1]) && text[at] != text[at - 1] && text[at] != 'x' &&
        text[at] != 'o')
      return at - 1;
  }
  return std::string_view::npos;
}

// People draw with #, so that starts a comment only if words follow it.
std::vector<Line> drawn_lines(const TextFile& file) {
  std::vector<Line> lines;
  for (Line& line : file.whole_lines()) {
    const std::size_t first_mark = line.text.find('#');
    if (first_mark != std::string::npos) {
      const std::size_t word = first_word(std::string_view(line.text).substr(first_mark));
      if (word != std::string::npos)
        line.text.erase(line.text.find_last_not_of('#', line.text.rfind('#', first_mark + word)) +
                        1);
    }
    if (line.text.find_first_not_of(gaps) != std::string::npos && !line.text.starts_with("```"))
      lines.push_back(std::move(line));
  }
  return lines;
}

struct Label {
  std::string key;
  std::string value;
};

std::optional<Label> label_of(const Line& line) {
  const std::size_t colon = line.text.find(':');
  std::vector<std::string_view> words =
      words_of(std::string_view(line.text).substr(0, colon), gaps);
  const std::string key = words.size() == 1 ? lower_case(std::string(words[0])) : "";
  if (key != "board" && key != "pieces" && key != "flip") return std::nullopt;
  if (colon == std::string::npos) return Label{key};
  words = words_of(std::string_view(line.text).substr(colon + 1), gaps);
  return Label{key, fmt::to_string(fmt::join(words, " "))};
}

bool is_usual_row(const Line& line) {
  return std::ranges::all_of(to_utf32(line.text), [](char32_t c) {
    return usual_symbols.find(c) != std::u32string_view::npos ||
           (c < 0x80 && gaps.find(static_cast<char>(c)) != std::string_view::npos);
  });
}

// No list of items names one twice, but ### may be the banner of a comment.
bool starts_packing(std::span<const Line> lines) {
  if (label_of(lines[0])) return lines.size() > 1 || lines[0].text.find(':') != std::string::npos;
  const auto end = std::ranges::find_if_not(lines, is_usual_row);
  std::map<char32_t, Squares> symbols = Sketch({lines.begin(), end}).by_symbol();
  const bool is_repeated = std::ranges::any_of(symbols, [](const auto& each) {
    return std::ranges::adjacent_find(each.second, {}, &Square::first) != each.second.end();
  });
  if (!is_repeated) return false;
  if (end != lines.end() && label_of(*end)) return true;
  return end - lines.begin() > 1 && (end == lines.end() || symbols.size() > symbols.count('#'));
}

// The lines of one puzzle.
struct Draft {
  Line start;
  std::string size;
  std::vector<Line> board;
  std::vector<Line> drawn_pieces;
  std::vector<Polyomino> pieces;
  bool can_flip = true;

  [[nodiscard]] bool has_board() const { return !size.empty() || !board.empty(); }
};

class PackingReader {
 public:
  explicit PackingReader(Reading& reading) : reading_(reading), file_(reading.file) {}

  void read(std::span<const Line> lines) {
    for (const Line& line : lines) {
      // A row of stars or underscores is part of a picture.
      if (is_rule(line.text) && line.text.find_first_of("*_") == std::string::npos) {
        finish();
      } else if (const std::optional<Label> label = label_of(line)) {
        if (label->key == "board" && draft_ && draft_->has_board()) finish();
        take_label(line, *label);
      } else {
        take_row(line);
      }
    }
    finish();
  }

 private:
  Draft& draft(const Line& line) { return draft_ ? *draft_ : draft_.emplace(Draft{line}); }

  void take_label(const Line& line, const Label& label) {
    Draft& now = draft(line);
    if (label.key == "flip") {
      const std::string answer = lower_case(label.value);
      if (answer != "yes" && answer != "no") file_.refuse(line, "write 'flip: yes' or 'flip: no'");
      now.can_flip = answer == "yes";
      return;
    }
    is_in_pieces_ = label.key == "pieces";
    if (is_in_pieces_) take_names(line, label.value);
    if (!is_in_pieces_) now.size = label.value;
  }

  void take_names(const Line& line, std::string_view names) {
    try {
      std::ranges::move(pieces_named(names), std::back_inserter(draft(line).pieces));
    } catch (const UsageError& error) {
      file_.refuse(line, error.what());
    }
  }

  // Without a label, the pieces start after the first gap in the board.
  void take_row(const Line& line) {
    Draft& now = draft(line);
    const bool has_words = first_word(line.text) != std::string::npos;
    if (!now.size.empty() ||
        (!now.board.empty() && (has_words || line.number > now.board.back().number + 1)))
      is_in_pieces_ = true;
    if (is_in_pieces_ && has_words) return take_names(line, line.text);
    (is_in_pieces_ ? now.drawn_pieces : now.board).push_back(line);
    drawn_bytes_ += line.text.size();
    if (drawn_bytes_ > most_drawn_bytes)
      file_.refuse(line, "this picture is past the limit of 256 KiB");
  }

  [[nodiscard]] Squares rectangle_of(const Draft& now) const {
    const std::string size = replaced(replaced(lower_case(now.size), "×", "x"), "by", "x");
    const std::vector<std::string_view> sides = words_of(size, " x*");
    const int rows = sides.size() == 2 ? parse_number<std::uint16_t>(sides[0]).value_or(0) : 0;
    const int columns = sides.size() == 2 ? parse_number<std::uint16_t>(sides[1]).value_or(0) : 0;
    if (rows == 0 || columns == 0)
      file_.refuse(now.start,
                   "give the board's rows and columns, as in 'board: 6x10', or draw it on the "
                   "lines below 'board:'");
    Squares squares;
    for (int i = 0; squares.size() <= most_board_squares && i / columns < rows; ++i)
      squares.emplace_back(i / columns, i % columns);
    return squares;
  }

  // With two symbols, one is for the squares and the other for the holes.
  Squares board_in(const Sketch& sketch, const Draft& now) {
    const std::map<char32_t, Squares> symbols = sketch.by_symbol();
    if (symbols.size() == 1) return symbols.begin()->second;
    if (symbols.size() > 2) {
      file_.refuse(now.board[0], fmt::format("this board has {} different symbols: draw its "
                                             "squares with one, and leave its holes blank",
                                             symbols.size()));
    }
    const auto* more = &*symbols.begin();
    const auto* fewer = &*symbols.rbegin();
    if (more->second.size() < fewer->second.size()) std::swap(more, fewer);
    const std::size_t needed =
        now.pieces.empty() ? 60 : Packing({}, now.pieces, true).piece_squares();
    if (more->second.size() > fewer->second.size()) {
      if (more->second.size() == needed) return more->second;
      if (fewer->second.size() == needed) return fewer->second;
    }
    if (more->second.size() < 2 * fewer->second.size()) {
      file_.refuse(
          now.board[0],
          fmt::format("either {} or {} could be the squares to fill: leave the holes blank",
                      cited(to_utf8(more->first)), cited(to_utf8(fewer->first))));
    }
    note(now, fmt::format("{} is taken as a square to fill, and {} as a hole",
                          cited(to_utf8(more->first)), cited(to_utf8(fewer->first))));
    return more->second;
  }

  void note(const Draft& now, const std::string& text) {
    reading_.notes.push_back(fmt::format("{}: {}", file_.place(now.start.number), text));
  }

  void finish() {
    if (!draft_) return;
    Draft now = *std::exchange(draft_, std::nullopt);
    is_in_pieces_ = false;
    drawn_bytes_ = 0;
    if (!now.has_board())
      file_.refuse(
          now.start,
          "these pieces have no board: add a line such as 'board: 6x10', or draw the board");
    Sketch board(now.board);
    Sketch pieces(now.drawn_pieces);
    if (pieces.is_spaced() && (now.board.empty() || board.is_spaced())) pieces.close_up();
    if (board.is_spaced()) board.close_up();
    std::ranges::move(pieces.pieces(), std::back_inserter(now.pieces));
    const Squares squares = now.board.empty() ? rectangle_of(now) : board_in(board, now);
    if (squares.size() > most_board_squares)
      file_.refuse(now.start, "this board is past the limit of 10,000 squares");
    if (now.pieces.empty()) {
      if (squares.size() != 60) {
        file_.refuse(now.start,
                     fmt::format("this is a board of {} with no pieces: add a line such as "
                                 "'pieces: pentominoes', or draw the pieces below the board",
                                 counted(squares.size(), "square")));
      }
      note(now, "no pieces are given for these 60 squares, so the twelve pentominoes are used");
      now.pieces = pieces_named("pentominoes");
    }
    add(now, std::make_shared<Packing>(squares, now.pieces, now.can_flip));
  }

  void add(const Draft& now, const std::shared_ptr<Packing>& packing) {
    std::optional<Instance> instance = packing->pose(most_posed_uses - uses_);
    if (!instance)
      file_.refuse(now.start,
                   "the pieces can be placed in too many ways (the limit for a file is 10,000,000 "
                   "items, over all placements): use a smaller board or fewer pieces");
    uses_ += instance->items.size();
    if (packing->leaves_pieces()) {
      note(now,
           fmt::format("the pieces have {} squares and the board has {}, so some are left over",
                       packing->piece_squares(), packing->board().size()));
    }
    reading_.puzzles.push_back(
        {.instance = std::move(*instance), .line = now.start.number, .packing = packing});
  }

  Reading& reading_;
  const TextFile& file_;
  std::optional<Draft> draft_;
  bool is_in_pieces_ = false;
  std::size_t drawn_bytes_ = 0;
  std::size_t uses_ = 0;
};

}  // namespace

bool read_packings(Reading& reading) {
  constexpr std::size_t most_title_lines = 2;
  constexpr std::size_t lines_to_go_by = 200;
  const std::vector<Line> lines = drawn_lines(reading.file);
  for (std::size_t first = 0; first < lines.size() && first <= most_title_lines; ++first) {
    const std::span rest = std::span(lines).subspan(first);
    // After a list of items, board:red may start an option.
    const std::optional<Label> label = label_of(rest[0]);
    const bool is_option = first > 0 && label && words_of(rest[0].text)[0].back() != ':' &&
                           std::isdigit(static_cast<unsigned char>(label->value[0])) == 0;
    if (!is_option && starts_packing(rest.first(std::min(rest.size(), lines_to_go_by)))) {
      for (const Line& title : std::span(lines).first(first)) {
        if (!is_rule(title.text)) reading.notes.push_back(reading.file.title_note(title));
      }
      PackingReader(reading).read(rest);
      return true;
    }
    if (first_word(rest[0].text) == std::string::npos && !is_rule(rest[0].text)) break;
  }
  return false;
}

}  // namespace pb::exact_cover
