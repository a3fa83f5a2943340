#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "challenges/exact-cover/referee/forms.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::exact_cover {
namespace {

using Cells = std::vector<std::string>;

// Brackets come with a matrix that was pasted from a program.
constexpr std::string_view punctuation = " \t,;\"[]{}()";

bool is_bits(std::string_view word) {
  return !word.empty() && word.find_first_not_of("01") == std::string_view::npos;
}

// NumPy and spreadsheets write 1 as 1.0 or 1.000e+00.
std::string_view without_decimals(std::string_view word) {
  const bool is_decimal = word.size() > 2 && (word[1] == '.' || word[1] == 'e' || word[1] == 'E');
  return is_decimal && is_bits(word.substr(0, 1)) &&
                 word.find_first_not_of("0.eE+", 1) == std::string_view::npos
             ? word.substr(0, 1)
             : word;
}

// Most of its words are 0s and 1s, or it is a label and one word of them.
bool looks_like_row(const Line& line) {
  const std::vector<std::string_view> words = words_of(line.text, punctuation);
  const auto bits =
      static_cast<std::size_t>(std::ranges::count_if(words, is_bits, without_decimals));
  return bits > 0 && 2 * bits >= words.size();
}

struct Row {
  const Line* line;
  Cells cells;

  // Only its first cell may be a label. A heading has names, and no 0 or 1 twice.
  [[nodiscard]] bool is_data() const {
    const auto bits = static_cast<std::size_t>(std::ranges::count_if(cells, is_bits));
    if (bits > 0 && bits + (is_bits(cells[0]) ? 0 : 1) == cells.size()) return true;
    return std::ranges::count(cells, "0") > 1 || std::ranges::count(cells, "1") > 1;
  }
};

std::vector<Row> rows_of(const TextFile& file, Lines lines) {
  std::vector<Line> plain;
  for (const Line& line : lines) {
    std::string text = line.text;
    if (text.find_first_of("[{") == text.find_first_not_of(" \t") || trimmed(text) == "]") {
      const std::vector<std::string_view> words = words_of(line.text, punctuation);
      text = joined(Cells(words.begin(), words.end()), " ");
    }
    plain.push_back({line.number, text});
  }
  const char delimiter = delimiter_of(plain);
  std::vector<Row> rows;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Cells cells = cells_of(file, plain[i], delimiter);
    for (std::string& cell : cells) cell.resize(without_decimals(cell).size());
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (!cells.empty()) rows.push_back({&lines[i], std::move(cells)});
  }
  return rows;
}

// "0010110" is seven cells.
void spread_digits(Cells& cells) {
  if (cells.size() > 2 || cells.back().size() < 2 || !is_bits(cells.back())) return;
  const std::string digits = std::move(cells.back());
  cells.pop_back();
  for (const char digit : digits) cells.emplace_back(1, digit);
}

class MatrixReader {
 public:
  MatrixReader(Reading& reading, std::span<const Row> above, std::span<const Row> rows)
      : reading_(reading), rows_(rows), width_(rows.front().cells.size()) {
    for (const Row& row : rows) {
      if (row.cells.size() == width_) continue;
      reading.file.refuse(*row.line, fmt::format("this row has {}, but the one on line {} has {}",
                                                 counted(row.cells.size(), "cell"),
                                                 rows.front().line->number, width_));
    }
    labelled_ = has_labels();
    if (!above.empty()) take_heading(above.back());
    for (const Row& row : above.first(above.size() - (heading_ != nullptr ? 1 : 0))) {
      reading.note_title(*row.line);
    }
  }

  void read() {
    const Line& first = *(heading_ != nullptr ? heading_ : &rows_.front())->line;
    Builder builder(reading_, first);
    const std::size_t skipped = labelled_ ? 1 : 0;
    for (std::size_t column = 0; column + skipped < width_; ++column) {
      if (heading_ == nullptr) names_.push_back(fmt::format("c{}", column));
      builder.add_item(first, names_[column], true);
    }
    for (const auto& [line, cells] : rows_) {
      std::vector<std::string_view> words;
      for (std::size_t column = skipped; column < width_; ++column) {
        if (cells[column] == "1") words.emplace_back(names_[column - skipped]);
        if (cells[column] == "1" || cells[column] == "0") continue;
        reading_.file.refuse(*line, fmt::format("cell {} is {}, but must be 0 or 1", column + 1,
                                                cited(cells[column])));
      }
      builder.add_option(*line, words, labelled_ ? cells.front() : "");
    }
    builder.finish();
  }

 private:
  // Labels are all different, which tells them from one mistyped cell.
  [[nodiscard]] bool has_labels() const {
    std::set<std::string_view> firsts;
    for (const Row& row : rows_) firsts.insert(row.cells.front());
    const auto bits = firsts.count("0") + firsts.count("1");
    return width_ > 1 && firsts.size() > bits && (bits == 0 || firsts.size() == rows_.size());
  }

  // A line that does not fit the columns is a title, unless it nearly fits and its words are as
  // short as columns' names are.
  [[nodiscard]] bool is_miscounted_heading(const Cells& names) const {
    constexpr std::size_t most_missing = 2;
    constexpr std::size_t most_extra = 1;
    constexpr std::size_t longest_name = 3;
    const auto is_short = [](const std::string& name) { return name.size() <= longest_name; };
    return names.size() != 1 && names.size() + most_missing >= width_ &&
           names.size() <= width_ + most_extra && std::ranges::all_of(names, is_short);
  }

  void take_heading(const Row& row) {
    Cells names = row.cells;
    // A heading that is one short, or has an empty corner, shows that rows 0 and 1 are labelled.
    const bool has_corner = names.size() == width_ && (labelled_ || names.front().empty());
    if (has_corner) names.erase(names.begin());
    // Two rows can be labelled 0 and 1, and still look like bits.
    const bool has_bits_for_labels = rows_.size() == 2 && rows_[0].cells[0] != rows_[1].cells[0];
    if (names.size() + 1 == width_ && (labelled_ || (has_bits_for_labels && has_corner))) {
      labelled_ = true;
    } else if (names.size() != width_ || labelled_) {
      if (!is_miscounted_heading(names)) return;
      reading_.file.refuse(*row.line, fmt::format("this heading has {}, but the matrix has {}",
                                                  counted(names.size(), "name"),
                                                  counted(width_ - (labelled_ ? 1 : 0), "column")));
    }
    if (std::ranges::any_of(names, &std::string::empty)) {
      reading_.file.refuse(*row.line, "a column has no name in this heading");
    }
    heading_ = &row;
    names_ = std::move(names);
  }

  Reading& reading_;
  std::span<const Row> rows_;
  std::size_t width_;
  bool labelled_ = false;
  const Row* heading_ = nullptr;
  Cells names_;
};

}  // namespace

bool is_matrix(Lines lines) {
  const auto rows = static_cast<std::size_t>(std::ranges::count_if(lines, looks_like_row));
  // Items may be called 0 and 1, and may have a title above them.
  return 2 * rows >= lines.size() && !is_plain_dlx(lines.subspan(1)) &&
         (lines.size() < 2 || !is_plain_dlx(lines.first(2)));
}

void read_matrices(Reading& reading, Lines lines) {
  std::vector<Row> rows = rows_of(reading.file, lines);
  for (Row& row : rows) {
    if (row.is_data()) spread_digits(row.cells);
  }
  const auto gap_before = [&](std::size_t at) {
    return rows[at].line->number > rows[at - 1].line->number + 1;
  };
  for (std::size_t top = 0; top < rows.size();) {
    std::size_t first = top;
    while (first < rows.size() && !rows[first].is_data()) ++first;
    if (first == rows.size() || (top > 0 && first > top && !gap_before(top))) {
      reading.file.refuse(*rows[top].line, "this is not a row of 0s and 1s");
    }
    // Blank lines mean nothing, unless the rows after them have another width.
    std::size_t end = first + 1;
    const auto starts_another = [&](std::size_t at) {
      const std::size_t width = rows[at].cells.size();
      return gap_before(at) && width != rows[first].cells.size() && at + 1 < rows.size() &&
             rows[at + 1].cells.size() == width;
    };
    while (end < rows.size() && rows[end].is_data() && !starts_another(end)) ++end;
    const std::span<const Row> all(rows);
    MatrixReader(reading, all.subspan(top, first - top), all.subspan(first, end - first)).read();
    top = end;
  }
}

}  // namespace pb::exact_cover
