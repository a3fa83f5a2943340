#include <fmt/format.h>

#include <algorithm>

#include "challenges/common/grid.hpp"
#include "challenges/common/json.hpp"
#include "challenges/common/number_lines.hpp"
#include "scramblers/wonders/science.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::wonders {
namespace {

// Gears, tablets, compasses and jokers.
using Hand = std::array<std::int32_t, 4>;

constexpr std::array names{"gears", "tablets", "compasses", "jokers"};

CasePtr make_case(const Hand& hand);

class WondersCase final : public FunctionCase {
 public:
  explicit WondersCase(const Hand& hand) : hand_(hand) {
    if (const auto* least = std::ranges::min_element(hand); *least < 0) {
      illegal_ = {"a negative count",
                  fmt::format("the number of {} is negative", names[least - hand.begin()])};
    } else {
      best_ = best_piles({hand[0], hand[1], hand[2]}, hand[3]);
    }
  }

  void add_arguments(PbCase* c) const override {
    for (std::size_t i = 0; i < hand_.size(); ++i) PbAddInteger(c, names[i], hand_[i]);
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override { return std::nullopt; }

  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const override {
    const std::int64_t best = score_of(best_);
    if (returned.value == best) return std::nullopt;
    return wrong_answer(returned.value < best ? "scored too little" : "scored too much",
                        fmt::format("It returned {}.", returned.value),
                        fmt::format("{}, {}", best, ending()));
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    return {.text = fmt::format("score {}, {}", returned.value, ending()),
            .json = json_object({{"score", returned.value}}),
            .frames = {frame(false), frame(true)}};
  }

  [[nodiscard]] CaseText text() const override {
    return {fmt::format("{} {} {} {}", hand_[0], hand_[1], hand_[2], hand_[3]),
            "gears, tablets, compasses and jokers"};
  }

  [[nodiscard]] Picture picture() const override { return {grid.scene(), {frame(false)}}; }

  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    for (std::size_t i = 0; i < hand_.size(); ++i) {
      for (std::int32_t cut = hand_[i]; cut > 0; cut /= 2) {
        Hand smaller = hand_;
        smaller[i] -= cut;
        calls.push_back(make_case(smaller));
      }
    }
    return calls;
  }

 private:
  static constexpr Grid grid{4, 2, 7, 10};

  [[nodiscard]] std::string ending() const {
    return fmt::format("with {}, {} and {}", counted(best_[0], "gear"), counted(best_[1], "tablet"),
                       counted(best_[2], "compass", "compasses"));
  }

  [[nodiscard]] Frame frame(bool solved) const {
    Frame result = grid.blank_frame(solved ? fmt::format("score {}", score_of(best_)) : "start");
    for (std::size_t i = 0; i < hand_.size(); ++i) {
      const std::int64_t count = !solved ? hand_[i] : i < best_.size() ? best_[i] : 0;
      result.fills[2 * i] = tint::heading;
      result.labels[2 * i] = names[i];
      result.fills[2 * i + 1] = count < 0          ? tint::wrong
                                : count > hand_[i] ? tint::chosen
                                                   : tint::blank;
      result.labels[2 * i + 1] = std::to_string(count);
    }
    return result;
  }

  Hand hand_;
  Piles best_{};
};

CasePtr make_case(const Hand& hand) { return std::make_shared<WondersCase>(hand); }

CasePtr from_a_game(Random& random) {
  return make_case(
      {random.between(0, 6), random.between(0, 6), random.between(0, 6), random.between(0, 5)});
}

// Too many for a table to hold, yet with few enough jokers to try them all. The piles are mostly
// close, since only then do sets matter.
CasePtr tall_piles(Random& random) {
  constexpr std::int32_t spread = 6;
  const std::int32_t base = random.between(0, most_cards - spread);
  const auto pile = [&] {
    return random.below(8) == 0 ? random.between(0, most_cards) : base + random.between(0, spread);
  };
  return make_case({pile(), pile(), pile(), random.between(0, 7)});
}

// Sets matter only when the piles are close and the jokers few, so those must be common.
CasePtr huge(Random& random) {
  const auto any_size = [&] { return random.between(0, most_cards >> random.below(20)); };
  const std::int32_t base = std::min(any_size(), most_cards - 4);
  const auto pile = [&] { return random.below(4) == 0 ? any_size() : base + random.between(0, 4); };
  return make_case({pile(), pile(), pile(), any_size()});
}

std::vector<CasePtr> few_joker_checks(Random& /*random*/) {
  std::vector<CasePtr> calls;
  for (std::int32_t jokers = 0; jokers < 8; ++jokers) {
    for (std::int32_t i = 0; i < 4 * 4 * 4; ++i)
      calls.push_back(make_case({i % 4, i / 4 % 4, i / 16, jokers}));
  }
  // These scores outgrow 32 bits.
  for (std::int32_t jokers = 0; jokers < 6; ++jokers) {
    calls.push_back(make_case({most_cards, most_cards, most_cards, jokers}));
    calls.push_back(make_case({most_cards - 1, most_cards, most_cards - 1, jokers}));
    calls.push_back(make_case({0, 0, 46'340, jokers}));
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const std::int32_t negative : {-1, -7, INT32_MIN}) {
      for (Hand hand : {Hand{}, Hand{2, 3, 1, 4}}) {
        hand[i] = negative;
        calls.push_back(make_case(hand));
      }
    }
  }
  calls.push_back(make_case({-1, -1, -1, -1}));
  return calls;
}

std::vector<CasePtr> all_checks(Random& random) {
  std::vector<CasePtr> calls = few_joker_checks(random);
  for (std::int32_t i = 0; i < 8; ++i) {
    calls.push_back(
        make_case({i % 2 * most_cards, i / 2 % 2 * most_cards, i / 4 * most_cards, most_cards}));
  }
  return calls;
}

TypedCases read(const TextFile& file, const RefereeOptions& /*options*/) {
  const auto make = [&](std::span<const std::int32_t> counts, const Line& line) {
    if (std::ranges::max(counts) > most_cards) {
      file.refuse(line, "a count is past the limit of " + format_count(most_cards));
    }
    return make_case({counts[0], counts[1], counts[2], counts[3]});
  };
  // The three symbols score alike, so only the jokers can be in the wrong column.
  return read_number_lines(file,
                           {4,
                            4,
                            "four counts, of gears, tablets, compasses and jokers, such as 2 1 0 3",
                            make,
                            {"", "", "", "joker"}});
}

}  // namespace
}  // namespace pb::wonders

pb::Definition pb::definition() {
  using namespace wonders;
  constexpr std::size_t largest_slice = 8192;
  return {.suites = {{.name = "piles",
                      .families = {{"piles", tall_piles}},
                      .slice_cycles = largest_slice,
                      .gate_cycles = 300,
                      .checks = few_joker_checks},
                     {.name = "game",
                      .families = {{"game", from_a_game}},
                      .slice_cycles = largest_slice,
                      .gate_cycles = 100,
                      .checks = few_joker_checks},
                     {.name = "huge",
                      .families = {{"huge", huge}},
                      .slice_cycles = largest_slice,
                      .gate_cycles = 300,
                      .checks = all_checks}},
          .small = from_a_game,
          .checks = few_joker_checks,
          .read = wonders::read};
}
