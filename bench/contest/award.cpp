#include "contest/award.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "judge/ranking/ranking.hpp"
#include "scramblers/random.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

struct Finalist {
  std::string name;
  ContestantInfo particulars;
  std::uint64_t bytes = 0;
  std::vector<const EntryResult*> results;  // on each board; null unless it passed
  std::size_t passes = 0;
  std::size_t places = 0;  // among the other finalists, added up over the boards
};

std::vector<Finalist> contestants_of(std::span<const Board> boards) {
  std::map<std::string, Finalist> by_name;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    for (const EntryResult& entry : boards[i].entries) {
      if (!entry.contestant || entry.contestant->excluded || entry.verdict != Verdict::pass)
        continue;
      Finalist& finalist = by_name[entry.name];
      finalist.name = entry.name;
      finalist.particulars = *entry.contestant;
      finalist.bytes = entry.code_bytes.value_or(UINT64_MAX);
      finalist.results.resize(boards.size());
      finalist.results[i] = &entry;
      ++finalist.passes;
    }
  }
  std::vector<Finalist> finalists;
  finalists.reserve(by_name.size());
  for (auto& [name, finalist] : by_name) finalists.push_back(std::move(finalist));
  return finalists;
}

// A board's own test, asked about some of its entries.
class BoardTest {
 public:
  explicit BoardTest(const Board& board) : ranked_(ranked_on(board)), standings_(ranked_, board) {}

  [[nodiscard]] bool leads(const EntryResult* a, const EntryResult* b) const {
    return a->rank && b->rank && standings_.leads(index_of(a), index_of(b));
  }

  // Whether they were either told apart, or timed well enough for a tie-break.
  [[nodiscard]] bool has_tested(const EntryResult* a, const EntryResult* b) const {
    return a->rank && b->rank && standings_.is_tested(index_of(a), index_of(b));
  }

 private:
  static std::vector<const EntryResult*> ranked_on(const Board& board) {
    std::vector<const EntryResult*> ranked;
    for (const EntryResult& entry : board.entries) {
      if (entry.rank) ranked.push_back(&entry);
    }
    return ranked;
  }

  [[nodiscard]] std::size_t index_of(const EntryResult* entry) const {
    return std::ranges::lower_bound(ranked_, entry) - ranked_.begin();
  }

  std::vector<const EntryResult*> ranked_;
  Standings standings_;
};

// A place is 1, plus the finalists that are clearly better.
void add_places(std::span<const BoardTest> tests, std::vector<Finalist>& finalists) {
  for (std::size_t i = 0; i < tests.size(); ++i) {
    for (Finalist& finalist : finalists) {
      const EntryResult* own = finalist.results[i];
      finalist.places +=
          1 + static_cast<std::size_t>(std::ranges::count_if(finalists, [&](const Finalist& other) {
            const EntryResult* theirs = other.results[i];
            return theirs != nullptr && (own == nullptr || tests[i].leads(theirs, own));
          }));
    }
  }
}

bool all_tested(const BoardTest& test, std::size_t number, std::span<const Finalist> finalists) {
  for (std::size_t a = 0; a < finalists.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const EntryResult* first = finalists[a].results[number];
      const EntryResult* second = finalists[b].results[number];
      if (first != nullptr && second != nullptr && !test.has_tested(first, second)) return false;
    }
  }
  return true;
}

std::string names_of(std::span<const Finalist> finalists) {
  constexpr std::size_t most_named = 5;
  std::vector<std::string> names;
  for (const Finalist& each : finalists.first(std::min(finalists.size(), most_named)))
    names.push_back(shortened(each.name, 60));
  if (finalists.size() > most_named)
    names.push_back(counted(finalists.size() - most_named, "other"));
  const std::string last = names.back();
  names.pop_back();
  return names.empty() ? last : fmt::format("{} and {}", joined(names, ", "), last);
}

class Jury {
 public:
  Jury(std::span<const Board> boards, std::uint64_t seed)
      : boards_(boards), seed_(seed), left_(contestants_of(boards)) {}

  Award decide() {
    if (std::ranges::count(boards_, 0U, &Board::rounds) > 0) {
      return {.reason = "The entries were only checked, not timed."};
    }
    if (left_.empty()) return {.reason = "No entry was both correct and on time."};

    if (narrow([](const Finalist& f) { return -static_cast<std::ptrdiff_t>(f.passes); })) {
      return won_by("correctness", boards_.size() == 1
                                       ? "No other entry was both correct and on time."
                                       : fmt::format("It passed {} of {} boards, and no other "
                                                     "entry that was on time passed as many.",
                                                     left_[0].passes, boards_.size()));
    }
    const std::vector<BoardTest> tests(boards_.begin(), boards_.end());
    add_places(tests, left_);
    if (narrow(&Finalist::places)) return won_by(measure(), why_best());
    for (std::size_t i = 0; i < boards_.size(); ++i) {
      if (!all_tested(tests[i], i, left_)) return too_short(boards_[i]);
    }
    const std::string tie =
        fmt::format("{} did not separate {}", is_scored() ? "Score" : "Speed", names_of(left_));
    if (narrow(&Finalist::bytes)) {
      return won_by("size", fmt::format("{}. The winner has {} bytes, against {} for {}.", tie,
                                        format_count(left_[0].bytes), format_count(out_[0].bytes),
                                        names_of({&out_[0], 1})));
    }
    if (narrow([](const Finalist& f) { return -f.particulars.elegance.value_or(-1); })) {
      const std::optional<double> next = out_[0].particulars.elegance;
      return won_by(
          "elegance",
          fmt::format(
              "{}, and size did not break the tie. The winner scores {}, against {} for {}.", tie,
              *left_[0].particulars.elegance, next ? fmt::format("{}", *next) : "no score",
              names_of({&out_[0], 1})));
    }
    // Nobody can be shown to have come before an entry that has no postmark.
    const bool all_dated = std::ranges::none_of(left_, [](const Finalist& f) {
      return f.particulars.postmark.empty() || f.particulars.postmark_is_file_time;
    });
    if (all_dated && narrow([](const Finalist& f) { return f.particulars.postmark; })) {
      return won_by("postmark", fmt::format("{}, and size and elegance did not break the tie. The "
                                            "winner arrived at {}, and {} at {}.",
                                            tie, left_[0].particulars.postmark,
                                            names_of({&out_[0], 1}), out_[0].particulars.postmark));
    }
    return drawn(all_dated);
  }

 private:
  // Keeps those with the least key, in the order of their names. True if that is one.
  template <typename Key>
  bool narrow(Key key) {
    std::ranges::stable_sort(left_, {}, key);
    const auto rest = std::ranges::upper_bound(left_, std::invoke(key, left_[0]), {}, key);
    out_.assign(rest, left_.end());
    left_.erase(rest, left_.end());
    return left_.size() == 1;
  }

  [[nodiscard]] bool is_scored() const {
    return std::ranges::any_of(boards_, [](const Board& board) { return board.score.has_value(); });
  }

  [[nodiscard]] const char* measure() const { return is_scored() ? "score" : "speed"; }

  [[nodiscard]] std::string why_best() const {
    if (boards_.size() > 1) {
      return fmt::format(
          "Among the entries that passed the most boards, its places add up to {}, against {} for "
          "{}.",
          left_[0].places, out_[0].places, names_of({&out_[0], 1}));
    }
    if (is_scored()) {
      return fmt::format(
          "It scores {}, against {} for {}. It is the only entry that no other clearly beats.",
          format_score(left_[0].results[0]->score.value_or(0)),
          format_score(out_[0].results[0]->score.value_or(0)), names_of({&out_[0], 1}));
    }
    const auto time_of = [](const Finalist& f) {
      return Nanoseconds(f.results[0]->ns_per_case.value_or(0));
    };
    return fmt::format(
        "It takes {} a case, against {} for {}. It is the only entry that no other clearly beats.",
        format_time(time_of(left_[0])), format_time(time_of(out_[0])), names_of({&out_[0], 1}));
  }

  [[nodiscard]] Award too_short(const Board& board) const {
    constexpr std::uint32_t ample_rounds = 60;
    return {.reason = fmt::format(
                "{} on {} / {} could neither tell {} apart nor show that they are level, so no "
                "tie-break was used. Run it again with {}.",
                counted(board.rounds, "round"), board.challenge, board.suite, names_of(left_),
                board.stopping() == Stopping::fixed
                    ? fmt::format("--rounds {}",
                                  std::clamp(4 * board.rounds, ample_rounds, most_rounds))
                    : "a larger --budget")};
  }

  [[nodiscard]] Award won_by(const char* criterion, std::string reason) const {
    if (!std::ranges::all_of(boards_, &Board::reliable)) {
      reason += " The timing was not reliable, so run it again.";
    }
    return {left_[0].name, criterion, std::move(reason)};
  }

  Award drawn(bool all_dated) {
    const std::string reason = fmt::format(
        "{} are level on correctness, {}, size{}, so the winner was drawn at random, using the "
        "seed.",
        names_of(left_), measure(),
        all_dated ? ", elegance and postmark" : " and elegance, and not all have a postmark");
    Random random({seed_, Purpose::draw});
    const auto lot = left_.begin() + random.below(static_cast<std::uint32_t>(left_.size()));
    std::rotate(left_.begin(), lot, lot + 1);
    Award award = won_by("draw", reason);
    for (const Finalist& other : std::span(left_).subspan(1))
      award.honourable_mentions.push_back(other.name);
    return award;
  }

  std::span<const Board> boards_;
  std::uint64_t seed_;
  std::vector<Finalist> left_;
  std::vector<Finalist> out_;  // those that the last step left behind, the closest first
};

}  // namespace

void decide_winners(Record& record, std::uint64_t seed) {
  for (Board& board : record.boards) board.award = Jury({&board, 1}, seed).decide();
  record.contest.value().award = Jury(record.boards, seed).decide();
}

}  // namespace pb
