// Rules and lists of occurrences are a few entries long, so a loop over each would mispredict its
// end nearly every time. Instead, propagation goes in waves. Each step of a wave strings the short
// lists together, by copying blocks of a fixed size, and the next runs one flat loop over them all,
// in which conditions move a pointer rather than branch.
#include "trail.hpp"

#include <algorithm>
#include <cstring>

namespace general {
namespace {

// Most lists fit in one block.
constexpr size_t occurrence_block = 4;
constexpr size_t rule_block = 8;

// A rule's state is 127, less its literals that are not false, plus 128 for each that is true.
constexpr uint32_t all_false = 127;
constexpr uint32_t one_left = 126;
constexpr uint32_t one_true = 128;

constexpr uint32_t rule_of(uint32_t event) { return event / 2; }
constexpr uint32_t step_of(uint32_t event) { return one_true - (event & 1) * (one_true - 1); }

// A conditional expression would compile to a branch.
constexpr uint32_t select(uint32_t bit, uint32_t if_1, uint32_t if_0) {
  return if_0 ^ ((if_0 ^ if_1) & -bit);
}

// By the state after an event, and the event's low bit: whether the rule now forces or fails.
constexpr auto is_urgent = [] {
  std::array<std::array<uint8_t, 2>, 3 * size_t{one_true}> table{};
  for (uint32_t state = 0; state < table.size(); ++state) {
    table[state] = {state != one_true + one_left, state == one_left || state == all_false};
  }
  return table;
}();

// By state: it falls with the square of the literals that have yet to go before the rule forces.
constexpr auto tension_of = [] {
  std::array<uint8_t, one_true> table{};
  for (uint32_t state = 0; state < one_left; ++state) {
    table[state] = static_cast<uint8_t>(64 / ((one_left - state) * (one_left - state)) + 1);
  }
  return table;
}();

// Returns a satisfied state if there is no other. Blocks of a fixed size compile to vector code.
uint32_t highest_unsatisfied(std::span<const uint8_t> states) {
  const auto rank = [](uint8_t state) { return static_cast<uint8_t>(state ^ one_true); };
  std::array<uint8_t, 16> highest{};
  for (; states.size() >= highest.size(); states = states.subspan(highest.size())) {
    for (size_t i = 0; i < highest.size(); ++i) highest[i] = std::max(highest[i], rank(states[i]));
  }
  for (const uint8_t state : states) highest[0] = std::max(highest[0], rank(state));
  return std::ranges::max(highest) ^ one_true;
}

// Copies the list to `out` with each entry's low bit flipped if `flip` is 1, and writes as many
// copies of `tag` to `tags`. It may read and write up to a block too many.
template <size_t Block, class Tag>
void copy_tagged(std::span<const uint32_t> list, uint32_t flip, uint32_t* out, Tag tag, Tag* tags) {
  static_assert(Block <= Buffer<Tag>::slack);
  size_t at = 0;
  do {
    std::array<uint32_t, Block> block;
    std::memcpy(block.data(), list.data() + at, sizeof block);
    for (uint32_t& entry : block) entry ^= flip;
    std::memcpy(out + at, block.data(), sizeof block);
    for (size_t i = 0; i < Block; ++i) tags[at + i] = tag;
    at += Block;
  } while (at < list.size());
}

}  // namespace

bool Trail::reset(const Formula& formula) {
  formula_ = &formula;
  const Lists& rules = formula.rules;
  occurrences_.invert(
      rules, formula.variables, [](Literal literal) { return variable_of(literal); },
      [](uint32_t index, Literal literal) { return 2 * index + (literal & 1); });
  states_.make_room(rules.size());
  truth_.assign(literal_of(formula.variables), 0);
  origins_.make_room(formula.variables);
  literals_.make_room(formula.variables);
  reasons_.make_room(formula.variables);
  for (auto* buffer : {&log_, &causes_, &urgent_, &proposals_}) buffer->make_room(rules.total());
  proposal_reasons_.make_room(rules.total());
  size_ = propagated_ = logged_ = 0;
  levels_.clear();
  for (uint32_t index = 0; index < rules.size(); ++index) {
    const auto literals = rules[index];
    states_[index] = static_cast<uint8_t>(all_false - literals.size());
    if (literals.size() > 1) continue;
    if (literals.empty() || is_false(literals[0])) return false;
    if (!is_true(literals[0])) set(literals[0], Reason::none);
  }
  return true;
}

inline void Trail::log_new_literals() {
  const uint32_t now = level();
  uint32_t* const events = &log_[logged_];
  size_t count = 0;
  for (uint32_t place = propagated_, end = size_; place < end; ++place) {
    const Literal literal = literals_[place];
    origins_[variable_of(literal)] = {now, reasons_[place]};
    const auto list = occurrences_[variable_of(literal)];
    copy_tagged<occurrence_block>(list, literal & 1, events + count, literal,
                                  causes_.data() + count);
    count += list.size();
  }
  propagated_ = size_;
  logged_ += static_cast<uint32_t>(count);
}

// Applies the log from `from` on. Returns how many of its events are urgent.
inline uint32_t Trail::update_states(uint32_t from) {
  const uint32_t* const events = &log_[from];
  uint8_t* const states = states_.data();
  uint32_t* const urgent = urgent_.data();
  uint32_t count = 0;
  for (uint32_t i = 0, end = logged_ - from; i < end; ++i) {
    const uint32_t event = events[i], state = states[rule_of(event)] + step_of(event);
    states[rule_of(event)] = static_cast<uint8_t>(state);
    urgent[count] = 2 * i + state / (2 * one_true);
    count += is_urgent[state][event & 1];
  }
  return count;
}

// A proposal that is false already is passed over. If that matters, the next wave will fail.
inline void Trail::set_proposals(uint32_t count) {
  const Literal* const proposals = proposals_.data();
  const Reason* const proposal_reasons = proposal_reasons_.data();
  uint8_t* const truth = truth_.data();
  Literal* const literals = literals_.data();
  Reason* const reasons = reasons_.data();
  uint32_t size = size_;
  for (uint32_t i = 0; i < count; ++i) {
    const Literal literal = proposals[i];
    const uint8_t was_true = truth[literal], is_true = truth[negation(literal)] ^ 1;
    literals[size] = literal;
    reasons[size] = proposal_reasons[i];
    truth[literal] = is_true;
    size += is_true - was_true;
  }
  size_ = size;
}

Conflict Trail::two_true(uint32_t index) {
  size_t found = 0;
  for (const Literal literal : rule(index)) {
    if (found < pair_.size() && is_true(literal)) pair_[found++] = negation(literal);
  }
  return pair_;
}

Conflict Trail::propagate() {
  while (propagated_ < size_) {
    const uint32_t from = logged_;
    log_new_literals();
    size_t proposed = 0;
    for (uint32_t i = 0, urgent = update_states(from); i < urgent; ++i) {
      const uint32_t place = urgent_[i] / 2, event = log_[from + place], index = rule_of(event);
      if (urgent_[i] % 2 != 0) return two_true(index);
      if (states_[index] == all_false) return rule(index);
      // A true literal proposes the negations of its rule's literals. Otherwise one is left in the
      // rule, and proposing them all sets that one.
      const uint32_t is_won = ~event & 1;
      static_assert(Reason::last_in_rule == 0 && Reason::rival == 1);
      const Reason reason(static_cast<Reason::Kind>(is_won), select(is_won, causes_[place], index));
      copy_tagged<rule_block>(rule(index), is_won, &proposals_[proposed], reason,
                              &proposal_reasons_[proposed]);
      proposed += rule(index).size();
    }
    set_proposals(static_cast<uint32_t>(proposed));
  }
  return {};
}

void Trail::go_back(uint32_t level) {
  if (level >= levels_.size()) return;
  const Level then = levels_[level];
  uint8_t* const states = states_.data();
  for (const uint32_t event : std::span(&log_[then.logged], &log_[logged_])) {
    states[rule_of(event)] = static_cast<uint8_t>(states[rule_of(event)] - step_of(event));
  }
  uint8_t* const truth = truth_.data();
  for (const Literal literal : std::span(&literals_[then.size], &literals_[size_])) {
    truth[literal] = 0;
  }
  size_ = propagated_ = then.size;
  logged_ = then.logged;
  levels_.resize(level);
}

uint32_t Trail::tension(Literal literal) const {
  uint32_t sum = 0;
  for (const uint32_t entry : occurrences_[variable_of(literal)]) {
    sum += tension_of[states_[rule_of(entry)]];
  }
  return sum;
}

uint32_t Trail::unsatisfied_leading_rules() const {
  return static_cast<uint32_t>(std::count_if(states_.data(), &states_[formula_->leading_rules],
                                             [](uint8_t state) { return state < one_true; }));
}

std::span<uint32_t> Trail::tightest_rules(std::span<uint32_t> rules) const {
  const uint8_t* const begin = states_.data();
  const uint8_t* const end = begin + formula_->leading_rules;
  const uint32_t best = highest_unsatisfied({begin, end});
  if (best >= one_true) return {};
  size_t found = 0;
  for (const uint8_t* at = begin; found < rules.size(); ++at) {
    at = static_cast<const uint8_t*>(std::memchr(at, static_cast<int>(best), end - at));
    if (at == nullptr) break;
    rules[found++] = static_cast<uint32_t>(at - begin);
  }
  return rules.first(found);
}

}  // namespace general
