// Puts wrong answers to the referee, each made from a right one.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/launching/exchange.hpp"
#include "record/pairing.hpp"
#include "verify/verify.hpp"

namespace pb {
namespace {

using Bytes = std::vector<std::byte>;

struct Solved {
  std::shared_ptr<const Cases> cases;  // it is the first
  std::size_t family = 0;
  bool is_printed = false;  // by a program, after a header that means nothing
  std::vector<Argument> parts;
  Bytes blank;  // as the entry found it
  Bytes right;
  Performance performance;  // of that
};

// At least a few of each family, and more while that is quick.
std::vector<Solved> solved_cases(const Context& context, const Entrant& solver) {
  using Wall = std::chrono::steady_clock;
  const bool is_program = context.traits.mode.is_program;
  const std::uint32_t fewest_cycles = is_program ? 3 : 8;
  constexpr std::uint32_t most_cycles = 40;
  constexpr std::size_t most_bytes = 64 << 20;
  const std::size_t cycle = context.traits.cases_per_cycle;
  const Wall::time_point start = Wall::now();
  Session session(context, solver);
  Exchange scratch(context.traits);
  std::vector<Solved> all;
  std::size_t bytes = 0;
  for (std::uint32_t round = 0; round < most_cycles; ++round) {
    if (round >= fewest_cycles && (Wall::now() - start > Seconds(1) || bytes > most_bytes)) break;
    for (std::size_t family = 0; family < cycle; ++family) {
      // A program's timed inputs come again in later rounds.
      const Purpose purpose = is_program ? Purpose::showcase : Purpose::timed;
      Solved solved{context.workload.draw({context.seed, purpose, round}, {family, 1}), family,
                    is_program};
      solved.parts = solved.cases->answer_parts(0);
      const Outcome right = session.run({solved.cases}, {0, 1}, CheckMode::watched);
      solved.right.assign(right.answers.begin(), right.answers.end());
      solved.performance = {right.checked.figures, right.timing.wall.count()};
      if (!is_program) scratch.put(*solved.cases, {0, 1}, CheckMode::watched);
      const std::byte* const blank = scratch.memory().data() + wire::MemoryLayout::answers_at;
      solved.blank.assign(blank,
                          blank + solved.cases->extent({0, 1}, CheckMode::timed).answer_bytes);
      bytes += 2 * solved.right.size() + solved.cases->extent({0, 1}, CheckMode::timed).case_bytes;
      all.push_back(std::move(solved));
    }
  }
  return all;
}

// With a score, a poor answer may be a right one. It is enough that it scores less.
bool is_accepted(const Context& context, const Solved& solved, const Bytes& answer) {
  const CheckResult checked = solved.cases->check({0, 1}, CheckMode::watched, {answer});
  const std::optional<Score>& kind = context.traits.score;
  if (checked.fault || !kind) return !checked.fault;
  const double ns = solved.performance.ns_per_case;
  const std::vector<double> scores =
      context.workload.scores({{checked.figures, ns}, solved.performance});
  return cost_of(scores[0], *kind) <= cost_of(scores[1], *kind);
}

// The answer to `solved` of an entry that gives `other`'s, as far as that fits.
Bytes borrowed(const Solved& solved, const Solved& other) {
  Bytes answer = solved.blank;
  for (std::size_t i = 0; i < std::min(solved.parts.size(), other.parts.size()); ++i) {
    std::copy_n(other.right.data() + other.parts[i].word,
                std::min(solved.parts[i].bytes(), other.parts[i].bytes()),
                answer.data() + solved.parts[i].word);
  }
  const auto trace = std::span(other.right).subspan(other.blank.size());
  answer.insert(answer.end(), trace.begin(), trace.end());
  return answer;
}

// By one, or for a real by a hundredth.
void nudge(const Argument& part, std::size_t index, Bytes& answer) {
  with_type(part.type, [&](auto zero) {
    using T = decltype(zero);
    std::byte* const item = answer.data() + part.word + index * sizeof(T);
    if constexpr (std::is_floating_point_v<T>) {
      store(item, load<T>(item) + std::max(std::abs(load<T>(item)), T{1}) / 100);
    } else {
      store(item, static_cast<std::make_unsigned_t<T>>(load<std::make_unsigned_t<T>>(item) + 1U));
    }
  });
}

// Counts how often the referee takes each kind of wrong answer.
class Forger {
 public:
  Forger(const Context& context, const std::vector<Solved>& all) : context_(context), all_(all) {
    // The driver of a void function always returns the same, and a checker need not look at that.
    result_matters_ = std::ranges::any_of(all, [&](const Solved& each) {
      return (each.parts.size() == 1 && !each.is_printed) ||
             load<std::int64_t>(each.right.data()) != load<std::int64_t>(all.front().right.data());
    });
  }

  Problems problems(bool several_answers) {
    for (std::size_t i = 0; i < all_.size(); ++i) {
      const Solved& solved = all_[i];
      solved.is_printed ? forge_printed(solved) : forge_whole(solved);
      attempt("the answer to the previous case", solved,
              borrowed(solved, all_[(i + all_.size() - 1) % all_.size()]));
      for (const Argument& part : solved.parts) forge_items(solved, part);
    }
    Problems found;
    for (const auto& [kind, count] : counts_) {
      if (several_answers ? count.accepted < count.tried : 4 * count.accepted <= count.tried)
        continue;
      found.push_back(fmt::format("the referee accepted {} in {} of {} cases", kind, count.accepted,
                                  count.tried));
    }
    return found;
  }

 private:
  struct Count {
    std::size_t tried = 0;
    std::size_t accepted = 0;
  };

  [[nodiscard]] bool matters(const Argument& part) const {
    return part.kind != Argument::Kind::result || result_matters_;
  }

  [[nodiscard]] bool differs(const Solved& solved, const Bytes& answer) const {
    if (solved.is_printed) return answer != solved.right;
    return std::ranges::any_of(solved.parts, [&](const Argument& part) {
      const std::byte* const right = solved.right.data();
      return matters(part) && std::memcmp(right + part.word, answer.data() + part.word,
                                          part.written_in(right) * part.item_bytes()) != 0;
    });
  }

  void attempt(const std::string& kind, const Solved& solved, const Bytes& answer) {
    if (!differs(solved, answer)) return;
    Count& count = counts_[kind];
    ++count.tried;
    count.accepted += is_accepted(context_, solved, answer) ? 1 : 0;
  }

  void forge_whole(const Solved& solved) {
    const auto filled = [&](const auto& next_byte) {
      Bytes answer = solved.right;
      for (const Argument& part : solved.parts) {
        if (matters(part)) std::generate_n(answer.data() + part.word, part.bytes(), next_byte);
      }
      return answer;
    };
    attempt("an answer of zeros", solved, filled([] { return std::byte{}; }));
    attempt("an answer of junk", solved,
            filled([&] { return static_cast<std::byte>(random_.next()); }));
    Bytes untouched = solved.blank;
    std::copy_n(solved.right.data(), sizeof(std::int64_t), untouched.data());
    attempt("an empty answer, with nothing written", solved, untouched);
  }

  // A word's first character is the one that a tolerance is least likely to cover.
  void forge_printed(const Solved& solved) {
    const Bytes& right = solved.right;
    attempt("an empty answer, with nothing printed", solved, solved.blank);
    Bytes junk = right;
    std::vector<std::size_t> words;
    for (std::size_t at = answer_header_bytes; at < right.size(); ++at) {
      junk[at] = static_cast<std::byte>(random_.next());
      if (right[at] > std::byte{' '} && right[at - 1] <= std::byte{' '}) words.push_back(at);
    }
    attempt("an answer of junk", solved, junk);
    if (words.empty()) return;
    for (const auto& [place, at] : {std::pair{"its first word", words.front()},
                                    {"a word in the middle", words[words.size() / 2]},
                                    {"its last word", words.back()}}) {
      Bytes changed = right;
      changed[at] ^= std::byte{1};
      attempt(fmt::format("an answer with {} slightly changed", place), solved, changed);
    }
    attempt("an answer without its last word", solved, {right.data(), right.data() + words.back()});
  }

  void forge_items(const Solved& solved, const Argument& part) {
    const std::size_t count = part.written_in(solved.right.data());
    if (count == 0 || !matters(part)) return;
    std::map<std::string, std::size_t> places{{"its result", 0}};
    if (part.kind != Argument::Kind::result) {
      places = {{"the first item of " + part.name, 0},
                {"an item in the middle of " + part.name, count / 2},
                {"the last item of " + part.name, count - 1}};
    }
    for (const auto& [place, index] : places) {
      // The room for one solution of several may be left partly unused.
      const std::size_t at = part.word + index * part.item_bytes();
      if (part.kind == Argument::Kind::output &&
          std::memcmp(solved.right.data() + at, solved.blank.data() + at, part.item_bytes()) == 0)
        continue;
      Bytes answer = solved.right;
      nudge(part, index, answer);
      attempt(fmt::format("an answer with {} slightly changed", place), solved, answer);
      if (!part.is_real()) continue;
      // All ones is a NaN of either width.
      std::fill_n(answer.data() + at, part.item_bytes(), std::byte{0xff});
      attempt("an answer with NaN as " + place, solved, answer);
    }
  }

  const Context& context_;
  const std::vector<Solved>& all_;
  bool result_matters_;
  Random random_{{}};
  std::map<std::string, Count> counts_;
};

// The cases that an entry cannot tell from this family's by their size alone.
std::vector<const Solved*> lookalikes_of(std::size_t family, const std::vector<Solved>& all) {
  const auto size_of = [](const Solved& each) {
    const wire::Extent extent = each.cases->extent({0, 1}, CheckMode::timed);
    return extent.case_bytes + extent.answer_bytes;
  };
  std::uint64_t smallest = UINT64_MAX;
  std::uint64_t largest = 0;
  std::vector<const Solved*> cases;
  for (const Solved& each : all) {
    if (each.family != family) continue;
    smallest = std::min(smallest, size_of(each));
    largest = std::max(largest, size_of(each));
    cases.push_back(&each);
  }
  for (const Solved& each : all) {
    if (each.family != family && size_of(each) >= smallest && size_of(each) <= largest)
      cases.push_back(&each);
  }
  return cases;
}

// Whether the answer to one of the first few is right for nearly all of these.
bool has_constant_answer(const Context& context, const std::vector<const Solved*>& cases) {
  constexpr std::size_t candidates = 3;
  return std::ranges::any_of(std::span(cases).first(candidates), [&](const Solved* constant) {
    const auto refused = std::ranges::count_if(cases, [&](const Solved* each) {
      return !is_accepted(context, *each, borrowed(*each, *constant));
    });
    return 20 * refused < std::ssize(cases);
  });
}

}  // namespace

Problems forgery_problems(const Context& context, const Entrant& solver, bool several_answers) {
  const std::vector<Solved> all = solved_cases(context, solver);
  Problems problems = Forger(context, all).problems(several_answers);
  const std::vector<std::string>& families = context.traits.families;
  for (std::size_t family = 0; family < context.traits.cases_per_cycle; ++family) {
    const std::vector<const Solved*> cases = lookalikes_of(family, all);
    if (!has_constant_answer(context, cases)) continue;
    problems.push_back(fmt::format(
        "one constant answer is right for nearly all of {} cases{}, so an entry need not solve "
        "them",
        cases.size(),
        family < families.size() ? " like those of the family " + families[family] : ""));
  }
  return problems;
}

}  // namespace pb
