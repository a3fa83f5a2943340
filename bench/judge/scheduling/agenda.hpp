#pragma once

// Who runs in the next round, and when the rounds are over.

#include <span>

#include "judge/ranking/ranking.hpp"
#include "judge/scheduling/contender.hpp"

namespace pb {

// So many rounds are there for an open pair even if the default budget has run out.
std::uint32_t assured_rounds(std::size_t entries);

class Agenda {
 public:
  // The board has the contenders' results, and its progress.
  Agenda(const Context& context, const Board& board, std::span<const Contender> contenders);

  // Places among the contenders, in order. None when the rounds are over.
  [[nodiscard]] std::vector<std::size_t> next() const;

  // After each round.
  void note(std::span<const std::size_t> runners, Seconds took);

  [[nodiscard]] double fraction_done() const;

 private:
  using Choice = std::vector<bool>;  // for each contender

  [[nodiscard]] const EntryResult& result(std::size_t i) const { return *contenders_[i].result; }
  [[nodiscard]] bool is_over(Seconds budget) const;
  [[nodiscard]] bool is_able(std::size_t i) const;
  [[nodiscard]] bool must_run(std::size_t i) const;
  [[nodiscard]] bool may_run(std::size_t i) const;
  [[nodiscard]] bool is_wanted(std::size_t a, std::size_t b) const;
  [[nodiscard]] double position_among_placed(std::size_t i) const;
  void add_open_pairs(Choice& choice) const;
  void add_gate_pairs(Choice& choice) const;
  void add_open_marks(Choice& choice) const;
  void add_partners(std::size_t i, Choice& choice) const;
  void note_placed(const Board& earlier);

  const Context& context_;
  const Board& board_;
  std::span<const Contender> contenders_;
  std::vector<std::size_t> rivals_;  // the contenders that take a place, as the standings have them
  Standings standings_;
  Seconds budget_;
  std::uint32_t fewest_;
  std::uint32_t assured_;

  // Of the rivals that an earlier judge had placed: their order then, and their costs.
  std::vector<std::pair<std::size_t, double>> placed_;
  std::vector<std::vector<bool>> given_up_;  // the pairs of rivals that it had left open
  std::vector<std::size_t> samples_before_;  // for each contender, if it is one of those

  Seconds last_round_{};
  std::size_t last_runners_ = 1;
};

}  // namespace pb
