#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "challenges/common/json.hpp"
#include "challenges/common/number_grid.hpp"
#include "challenges/common/number_lines.hpp"
#include "scramblers/magic/square.hpp"

namespace pb::magic {
namespace {

CasePtr make_case(std::int32_t order);

class MagicCase final : public FunctionCase {
 public:
  explicit MagicCase(std::int32_t order) : order_(order), side_(std::max(order, 0)) {
    if (order < 1) illegal_ = {"an order below 1", "the order must be 1 or more"};
    if (order == 2) illegal_ = {"order 2", "there is no magic square of order 2"};
  }

  void add_arguments(PbCase* c) const override { PbAddInteger(c, "order", order_); }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return side_ * side_ * sizeof(std::uint32_t);
  }

  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const override {
    if (returned.value != 1) return not_one(returned.value);
    const NumberGrid square = square_in(returned);
    const std::optional<Flaw> flaw = flaw_of(side_, square.cells);
    if (!flaw) return std::nullopt;
    Fault fault = wrong_answer(
        flaw->rule, flaw->place,
        fmt::format("1 to {} once each, with {} in every line", side_ * side_, magic_sum(side_)));
    fault.frames = square.faulty(flaw->cell);
    return fault;
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    const NumberGrid square = square_in(returned);
    return {
        .text = fmt::format("order {}, magic sum {}\n", order_, magic_sum(side_)) + square.boxed(),
        .json = json_object({{"sum", magic_sum(side_)}, {"cells", square.json()}}),
        .frames = square.frames()};
  }

  [[nodiscard]] CaseText text() const override { return {std::to_string(order_), "the order"}; }

  [[nodiscard]] Picture picture() const override { return NumberGrid{side_, side_}.picture(); }

  // Of the same kind, since an entry has a method for each.
  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    const std::int32_t step = order_ % 2 != 0 ? 2 : 4;
    for (std::int32_t order = order_ - step; order > 0; order -= step) {
      if (order != 2) calls.insert(calls.begin(), make_case(order));
    }
    return calls;
  }

 private:
  [[nodiscard]] NumberGrid square_in(const Returned& returned) const {
    return {side_, side_, view_as<std::uint32_t>(returned.output)};
  }

  std::int32_t order_;
  std::size_t side_;
};

CasePtr make_case(std::int32_t order) { return std::make_shared<MagicCase>(order); }

// The orders `least`, `least + step`, and so on.
struct Kind {
  const char* name;
  std::int32_t least;
  std::int32_t step;

  [[nodiscard]] std::int32_t from(std::int32_t order) const {
    return least + std::max(order - least + step - 1, 0) / step * step;
  }

  // One of these orders, from `low` up to but not including `end`.
  CasePtr between(std::int32_t low, std::int32_t end, Random& random) const {
    return make_case(from(low) + step * random.between(0, (from(end) - from(low)) / step - 1));
  }

  [[nodiscard]] Maker between(std::int32_t low, std::int32_t end) const {
    return [*this, low, end](Random& random) { return between(low, end, random); };
  }
};

constexpr Kind odd{"odd", 1, 2};
constexpr Kind doubly_even{"doubly-even", 4, 4};
constexpr Kind singly_even{"singly-even", 6, 4};

Checks checks_of(const std::vector<Kind>& kinds) {
  return [kinds](Random& /*random*/) {
    std::vector<CasePtr> calls;
    for (const std::int32_t order : {2, 0, -1, -2, -3, -4, INT32_MIN, 2}) {
      calls.push_back(make_case(order));
    }
    for (const Kind& kind : kinds) {
      for (std::int32_t order = kind.least; order <= 72; order += kind.step) {
        calls.push_back(make_case(order));
      }
      // Past 255 the cells outgrow 16 bits, and past 1,290 the cube of the order outgrows 31.
      for (const std::int32_t order : {127, 255, 257, 512, 1291}) {
        calls.push_back(make_case(kind.from(order)));
      }
    }
    return calls;
  };
}

// The squares of these orders do not fit in an entry's default memory, and hardly any fit in a
// cache. So to copy one from a table takes longer than to build it.
constexpr std::int32_t least_timed = 300;
constexpr std::int32_t past_timed = 1200;

// The range is cut into a band for each case of a round. No order then comes twice, and every round
// is about as long as the next. An entry warms up on smaller orders.
Dealer dealer(const Kind& kind, std::size_t turns) {
  return [=](const Stream& stream, std::size_t turn, Random& random) {
    if (stream.purpose == Purpose::warm_up || stream.purpose == Purpose::first_warm_up) {
      return kind.between(least_timed / 3, least_timed, random);
    }
    std::vector<std::int32_t> bands(passes_in_a_round * turns);
    std::iota(bands.begin(), bands.end(), 0);
    Random({stream.seed, Purpose::schedule, stream.round, 2}, kind.least).shuffle(std::span(bands));
    const auto width = static_cast<std::int32_t>((past_timed - least_timed) / bands.size());
    const std::int32_t low =
        least_timed + width * bands[(stream.pass * turns + turn) % bands.size()];
    return kind.between(low, low + width, random);
  };
}

SuiteDefinition suite_of(std::string name, const std::vector<Kind>& kinds) {
  SuiteDefinition suite{.name = std::move(name),
                        .slice_cycles = kinds.size() == 1 ? 2U : 1U,
                        .gate_cycles = 2,
                        .checks = checks_of(kinds),
                        .small = kinds.front().between(4, 9)};
  for (const Kind& kind : kinds) {
    suite.families.push_back(
        {kind.name, kind.between(least_timed, past_timed), dealer(kind, suite.slice_cycles)});
  }
  return suite;
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses std::functions in an aggregate

TypedCases read(const TextFile& file, const RefereeOptions& /*options*/) {
  const auto make = [&](std::span<const std::int32_t> sides, const Line& line) {
    const bool is_product = line.text.find_first_of("xX*×") != std::string::npos;
    if (sides.size() > 1 && (!is_product || sides.front() != sides.back())) {
      file.refuse(line,
                  "a magic square has one order (the length of its side): put each order on a line "
                  "of its own");
    }
    NumberGrid::require_size(sides.front(), sides.front(), file, line);
    return make_case(sides.front());
  };
  return read_number_lines(file, {1, 2, "an order, such as 5", make});
}

}  // namespace
}  // namespace pb::magic

pb::Definition pb::definition() {
  using namespace magic;
  return {.output = {"cells"},
          .suites = {suite_of("mixed", {odd, doubly_even, singly_even}), suite_of(odd.name, {odd}),
                     suite_of(doubly_even.name, {doubly_even}),
                     suite_of(singly_even.name, {singly_even})},
          .small = odd.between(3, 7),
          .checks = checks_of({}),
          .read = magic::read};
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses std::functions in an aggregate
