#include "registry/registry.hpp"

#include <fmt/format.h>

#include <array>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "wire/challenge_list.hpp"

namespace pb {

#define PB_DECLARE(space, name) \
  namespace space {             \
  const Challenge& challenge(); \
  }
PB_FOR_EACH_CHALLENGE(PB_DECLARE)

std::span<const Challenge* const> all_challenges() {
#define PB_ROW(space, name) &space::challenge(),
  static const auto all = std::to_array<const Challenge*>({PB_FOR_EACH_CHALLENGE(PB_ROW)});
  return all;
}

std::vector<std::string> all_functions() {
  std::vector<std::string> all;
  for (const Challenge* challenge : all_challenges()) {
    const std::vector<std::string>& functions = challenge->facts().functions;
    all.insert(all.end(), functions.begin(), functions.end());
  }
  return all;
}

const Challenge& challenge_named(std::string_view name) {
  std::vector<std::string> known;
  for (const Challenge* challenge : all_challenges()) {
    if (challenge->facts().name == name) return *challenge;
    known.push_back(challenge->facts().name);
  }
  throw UsageError(fmt::format("there is no challenge '{}'.{} The challenges are: {}", name,
                               suggestion(name, known), joined(known, ", ")));
}

std::string suite_named(const Challenge& challenge, std::string_view name) {
  std::vector<std::string> known;
  for (const Challenge::Suite& suite : challenge.facts().suites) {
    if (name.empty() || suite.name == name) return suite.name;
    known.push_back(suite.name);
  }
  throw UsageError(fmt::format("{} has no suite '{}'.{} Its suites are: {}", challenge.facts().name,
                               name, suggestion(name, known), joined(known, ", ")));
}

}  // namespace pb
