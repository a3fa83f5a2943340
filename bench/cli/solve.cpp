#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/solver.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

Syntax syntax() {
  return {
      "solve",
      "Usage: bench solve --challenge NAME [OPTION...] FILE | - | --puzzle TEXT\n\n"
      "Solves each puzzle, and checks the answer. A cube may be a scramble such as \"R U2 F'\",\n"
      "54 stickers on a line, or a net.\n",
      {{"Options",
        {challenge_option,
         puzzle_option,
         entry_option,
         {"json", nullptr, "print one JSON object a line"}}},
       limit_options()},
      1};
}

std::string as_json(const Attempt& attempt, std::size_t line) {
  nlohmann::ordered_json object;
  if (attempt.solution) {
    object["status"] = attempt.solution->exists ? "solved" : "unsolvable";
    object.update(nlohmann::ordered_json::parse(attempt.solution->json));
  } else if (attempt.illegal) {
    object = {{"status", "illegal"}, {"reason", *attempt.illegal}};
  } else {
    object = {{"status", "failed"},
              {"verdict", to_string(attempt.failure->verdict)},
              {"reason", valid_utf8(attempt.failure->detail)}};
  }
  object["line"] = line;
  return object.dump() + "\n";
}

}  // namespace

Exit solve_command(const Invocation& invocation) {
  const std::optional<Arguments> arguments = Arguments::parse(syntax(), invocation.words);
  if (!arguments) return Exit::fine;

  Solver solver(invocation, *arguments, chosen_challenge(*arguments));
  Exit status = Exit::fine;
  for (std::size_t i = 0; i < solver.size(); ++i) {
    const Attempt attempt = solver.solve(i);
    const std::string label = solver.size() > 1 ? fmt::format("line {}: ", solver.line_of(i)) : "";
    print(arguments->has("json") ? as_json(attempt, solver.line_of(i)) : label + describe(attempt));
    if (!attempt.solution || !attempt.solution->exists) status = Exit::failed;
  }
  return status;
}

}  // namespace pb
