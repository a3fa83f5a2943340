#include "challenges/exact-cover/referee/checks.hpp"

#include "challenges/exact-cover/referee/case.hpp"
#include "scramblers/exact-cover/counter.hpp"
#include "scramblers/exact-cover/families.hpp"

namespace pb::exact_cover {
namespace {

using Calls = std::vector<CasePtr>;

void add(Calls& calls, Instance instance, Quota quota = {0, 8}) {
  calls.push_back(make_case({std::move(instance)}, {quota}));
}

void add_every_quota(Calls& calls, const Instance& instance) {
  for (const Quota quota : edge_quotas(count_solutions(instance).found))
    add(calls, instance, quota);
}

Quota any_quota(Random& random) {
  return {random.below(2) == 0 ? 0 : 1 + random.below(5), random.below(6)};
}

Instance tiny(Random& random, std::uint32_t colours) {
  return shuffled(random_instance({.primary = 1 + random.below(7),
                                   .secondary = random.below(4) + (colours > 0 ? 1 : 0),
                                   .colours = colours,
                                   .longest = 1 + random.below(3),
                                   .planted = random.below(3),
                                   .noise = random.below(12)},
                                  random),
                  random);
}

// Every item alone, and `doubled` of them twice.
Instance singletons(std::uint32_t items, std::uint32_t doubled) {
  Instance instance{items};
  for (std::uint32_t i = 0; i < items + doubled; ++i) instance.add({{items - 1 - i % items}});
  return instance;
}

Instance with_extra(const Instance& instance, const Option& extra, std::uint32_t place) {
  Instance result{instance.primary, instance.secondary};
  for (std::uint32_t number = 0; number <= instance.option_count(); ++number) {
    if (number == place) result.add(extra);
    if (number < instance.option_count()) result.add(instance.option(number));
  }
  return result;
}

// The bad option comes first, last and in between, and a search need not meet it to finish.
void add_illegal(Calls& calls, Random& random, const Option& bad) {
  for (int i = 0; i < 6; ++i) {
    const Instance good = shuffled(
        random_instance(
            {.primary = 6, .secondary = 3, .longest = 3, .planted = i == 5 ? 0U : 2U, .noise = 3},
            random),
        random);
    const std::uint32_t last = good.option_count();
    add(calls, with_extra(good, bad, i == 0 ? 0 : i < 3 ? last : random.below(last)), {i % 2, 1});
  }
}

}  // namespace

Calls plain_checks(Random& random) {
  Calls calls;
  add(calls, {});
  add(calls, {}, {1, 0});
  add(calls, instance_of(0, 2, {{{0}}, {{0}, {1}}, {}}));
  add(calls, instance_of(1, 0, {}));
  add(calls, instance_of(1, 0, {{{0}}}));
  add(calls, instance_of(3, 0, {{{0}}, {{2}}}));
  add(calls, instance_of(2, 0, {{}, {{0}}, {}, {{1}}, {}}));
  add(calls, instance_of(2, 0, {{{0}, {1}}, {{1}, {0}}, {{0}, {1}}}));
  add(calls, instance_of(1, 2, {{{1}}, {{0}}, {{2}, {1}}}));
  add(calls, instance_of(2, 1, {{{0}, {2}}, {{2}, {1}}}));
  add(calls, instance_of(2, 5, {{{0}, {6}}, {{6}, {1}}, {{1}}, {{0}}}));
  add_every_quota(calls, queens(6));
  add_every_quota(calls, singletons(4, 3));
  add(calls, singletons(9, 9), {0, 512});

  // Either side of the sizes at which a word or a vector is full.
  for (const std::uint32_t size : {32, 64, 128, 256, 512}) {
    for (const std::uint32_t items : {size - 1, size, size + 1}) {
      add(calls, singletons(items, 0));
      add(calls, singletons(items - 2, 2));
      add(calls, instance_of(2, items - 2, {{{0}, {items - 1}}, {{1}, {items - 1}}, {{1}, {2}}}));
    }
  }
  add(calls, shuffled(forced_chain(150, random), random));
  add(calls, instance_of(1, 0, std::vector<Option>(300, {{0}})), {0, 300});
  for (int i = 0; i < 400; ++i) add(calls, tiny(random, 0), any_quota(random));

  for (const std::uint32_t stray : {9U, 10U, 64U, 0x10000U, 0x80000000U, UINT32_MAX}) {
    add_illegal(calls, random, {{random.below(6)}, {stray}});
  }
  add_illegal(calls, random, {{9}});
  add_illegal(calls, random, {{2}, {2}});
  add_illegal(calls, random, {{4}, {0}, {7}, {4}});
  add_illegal(calls, random, {{8}, {1}, {8}});
  add_illegal(calls, random, {{6}, {6}});
  add(calls, instance_of(0, 0, {{{0}}}));
  add(calls, instance_of(0, 1, {{{0}, {0}}}));
  add(calls, instance_of(2, 0, {{{1}, {1}}}));
  return calls;
}

Calls colour_checks(Random& random) {
  Calls calls = plain_checks(random);
  // These differ only in bits that a narrow or signed type loses.
  for (const std::uint32_t other : {1U, 2U, 65U, 0x101U, 0x10001U, 0x80000001U, UINT32_MAX, 0U}) {
    add(calls, instance_of(2, 1, {{{0}, {2, 1}}, {{1}, {2, other}}}));
  }
  for (const std::uint32_t colour : {0x100U, 0x10000U, 0x80000000U, UINT32_MAX}) {
    add(calls, instance_of(3, 1, {{{0}, {3, colour}}, {{3, colour}, {1}}, {{2}, {3, colour}}}));
  }
  add(calls, instance_of(1, 1, {{{1, 5}}, {{0}, {1, 5}}, {{1, 5}}}));
  add(calls, instance_of(0, 1, {{{0, 1}}}));
  add_every_quota(calls, graph_colourings(random, 4, 4, 3));
  for (int i = 0; i < 400; ++i) add(calls, tiny(random, 1 + random.below(3)), any_quota(random));

  add_illegal(calls, random, {{0, 1}});
  add_illegal(calls, random, {{7, 2}, {5, 0x10000}});
  add_illegal(calls, random, {{3}, {6, 1}, {6, 1}});
  add_illegal(calls, random, {{3}, {8, 1}, {8, 2}});
  add_illegal(calls, random, {{3}, {9, 1}});
  return calls;
}

Calls size_checks(Random& random) {
  Calls calls = plain_checks(random);
  add(calls, shuffled(forced_chain(6000, random), random));
  add(calls, singletons(10'000, 2));
  // The referee's own count would strike out every option for each.
  calls.push_back(make_case({instance_of(1, 0, std::vector<Option>(70'000, {{0}}))},
                            {.quota = {0, 70'000}, .solutions = 70'000}));
  add(calls, instance_of(2, 70'000, {{{0}, {66'000}}, {{1}, {66'000}}, {{1}, {66'000 - 65'536}}}));
  return calls;
}

}  // namespace pb::exact_cover
