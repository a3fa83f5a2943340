#pragma once

// A built-in referee is a Definition. exports.cpp puts that on the ABI of referee.h.

#include <functional>

#include "challenges/common/function_case.hpp"
#include "scramblers/random.hpp"
#include "support/text_file.hpp"

namespace pb {

// What the bench was asked for.
struct RefereeOptions {
  bool has_own_cases = false;
  bool is_solving = false;

  // Someone is waiting for a built-in's answer, so a referee need not go to great lengths.
  bool trusted_entry = false;
  bool is_for_json = false;

  [[nodiscard]] static std::optional<std::string> setting(const char* name);
  [[nodiscard]] static std::optional<std::int64_t> whole_setting(const char* name);
};

using Maker = std::function<CasePtr(Random&)>;

// Makes a family's case for this turn of a stream. A slice has up to `slice_cycles` turns.
using Dealer = std::function<CasePtr(const Stream&, std::size_t turn, Random&)>;

struct Family {
  std::string name;
  Maker make;

  // If chance alone would repeat cases, this takes the place of `make` outside the gate.
  Dealer deal;

  // For the gate, if its cases there are of another kind.
  Maker make_for_gate;
};

// Gives the edge cases and illegal inputs that a gate holds.
using Checks = std::function<std::vector<CasePtr>(Random&)>;

// challenge.toml has its summary and its version.
struct SuiteDefinition {
  std::string name;

  // The timed cases come from each of these in turn.
  std::vector<Family> families;

  // A power of two: the most cases of each family in one slice.
  std::size_t slice_cycles = 1;

  // How many of each family the gate holds.
  std::size_t gate_cycles = 1;

  // One PB_UNSUPPORTED leaves an entry unranked, so these ask for no more than the suite is about.
  Checks checks;

  // In place of the definition's, if that one asks for more.
  Maker small;

  // What reports show in place of a small case.
  Maker shown;
};

// What someone typed.
struct TypedCases {
  struct Typed {
    CasePtr call;
    std::size_t line = 0;
  };

  std::vector<Typed> puzzles;
  std::vector<std::string> notes;
};

struct Definition {
  struct Output {
    const char* name = "";
    PbType type = PB_UINT32;  // or PB_UINT8
  };

  Output output;
  std::vector<SuiteDefinition> suites;  // the default first

  // A case that any entry solves at once and that is worth drawing. Reports show one, and entries
  // warm up on them for the user's own puzzles. Without it, the first family serves.
  Maker small;

  // What the gate holds besides the user's own puzzles.
  Checks checks;

  // Throws UsageError, with the file, line and cause.
  std::function<TypedCases(const TextFile&, const RefereeOptions&)> read;

  // As RefereeReadMany. It takes the lines off the text, or else gives null. It may be empty.
  std::function<CasePtr(std::string_view&, const RefereeOptions&)> read_many;

  // The suite that the settings describe, if there can be one. It throws UsageError.
  std::function<SuiteDefinition()> custom;

  // These may be empty. The first has the last word on RefereeOpen's suite.
  std::function<void(PbSuite&)> adjust;
  std::function<void(PbReport*)> review;
};

// For a challenge that has `read_many` to define RefereeReadMany with.
std::size_t read_many_into(PbCase* c, std::string_view text);

// Each challenge defines it. It is weak so that the tests can link several.
[[gnu::weak]] Definition definition();

}  // namespace pb
