#include "challenges/assignment/referee/case.hpp"
#include "challenges/assignment/referee/reader.hpp"

namespace pb::assignment {
namespace {

using Calls = std::vector<CasePtr>;

std::vector<Family> families(std::int32_t fewest, std::int32_t most) {
  const auto family = [=](const char* name,
                          const std::function<PayTable(std::size_t, Random&)>& make) {
    return Family{name, [=](Random& random) {
                    return make_case(make(random.between(fewest, most), random));
                  }};
  };
  return {family("uniform", [](std::size_t n, Random& r) { return uniform_pay(n, 1'000'000, r); }),
          family("ties", [](std::size_t n, Random& r) { return uniform_pay(n, 20, r); }),
          family("product", product_pay), family("distance", distance_pay)};
}

CasePtr small(Random& random) { return make_case(uniform_pay(random.between(4, 5), 30, random)); }

Checks checks_for(const std::vector<std::size_t>& sizes) {
  return [=](Random& random) {
    Calls calls;
    for (const std::int32_t workers : {0, -1, -2, INT32_MIN})
      calls.push_back(without_workers(workers));
    for (const std::size_t n : sizes) {
      const auto add = [&](const std::function<std::int32_t(std::size_t, std::size_t)>& cell) {
        calls.push_back(make_case(PayTable::of(n, cell)));
      };
      const auto any = [&](std::int32_t most) { return random.between(0, most); };
      add([](auto, auto) { return 0; });
      add([](auto, auto) { return INT32_MAX; });
      add([](auto i, auto j) { return static_cast<std::int32_t>(i * j); });
      add([](auto i, auto j) { return static_cast<std::int32_t>(i + j); });
      for (int repeat = 0; repeat < (n < 10 ? 6 : 1); ++repeat) {
        add([&](auto, auto) { return any(1); });
        add([&](auto, auto) { return any(9); });
        // Sums and differences of these outgrow 32 bits, and a float cannot tell them apart.
        add([&](auto, auto) { return any(INT32_MAX); });
        add([&](auto, auto) { return INT32_MAX - any(9); });
        add([&](auto, auto) { return any(3) == 0 ? any(9) : INT32_MAX - any(9); });
      }
      for (const std::size_t cell : {std::size_t{0}, n * n - 1, random.next() % (n * n)}) {
        add([&](auto i, auto j) {
          return i * n + j != cell ? any(99) : cell == 0 ? INT32_MIN : -1;
        });
      }
    }
    return calls;
  };
}

}  // namespace
}  // namespace pb::assignment

pb::Definition pb::definition() {
  using namespace assignment;
  const Checks few_workers = checks_for({1, 2, 3, 4, 5, 6, 7, 8});
  return {.output = {"job_of_worker"},
          .suites = {{.name = "small",
                      .families = families(7, 8),
                      .slice_cycles = 128,
                      .gate_cycles = 20,
                      .checks = few_workers},
                     {.name = "large",
                      .families = families(100, 200),
                      .gate_cycles = 4,
                      .checks =
                          checks_for({1, 2, 3, 5, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 257})}},
          .small = small,
          .checks = few_workers,
          .read = read_cases};
}
