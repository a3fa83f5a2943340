#pragma once

// A challenge whose case is one call of one function needs only a Definition and a Call.

#include <functional>

#include "challenges/challenge.hpp"
#include "challenges/function/call.hpp"

namespace pb {

using Maker = std::function<CallPtr(Random&)>;

// Makes a family's case for this turn of a stream. A slice has up to `most_mixes` turns.
using Dealer = std::function<CallPtr(const Stream&, std::size_t turn, Random&)>;

struct Family {
  std::string name;
  Maker make;

  // If chance alone would repeat cases, this takes the place of `make` outside the gate.
  Dealer deal;
};

// Gives the edge cases and illegal inputs that a gate holds.
using Checks = std::function<std::vector<CallPtr>(Random&)>;

struct CallSuite {
  std::string name;
  std::string summary;
  int version = 1;  // raise it whenever the same seed would give other cases

  // The timed cases come from each of these in turn.
  std::vector<Family> families;

  // A power of two: the most cases of each family in one slice.
  std::size_t most_mixes = 1;

  // How many of each family the gate holds. A slow entry is let off as many again.
  std::size_t gate_mixes = 1;

  // One PB_UNSUPPORTED leaves an entry unranked, so these ask for no more than the suite is about.
  Checks checks;

  // In place of the definition's, if that one asks for more.
  Maker small;
};

// What someone typed.
struct TypedCalls {
  struct Typed {
    CallPtr call;
    std::size_t line = 0;
  };

  std::vector<Typed> puzzles;
  std::vector<std::string> notes;
};

struct Definition {
  std::string name;
  std::string summary;
  std::string function;
  std::string tuned_entry;
  bool is_search = false;
  std::vector<CallSuite> suites;  // the default first

  // A case that any entry solves at once and that is worth drawing. Reports show one, and entries
  // warm up on them for the user's own puzzles.
  Maker small;

  // What the gate holds besides the user's own puzzles.
  Checks checks;

  // Throws UsageError, with the file, line and cause.
  std::function<TypedCalls(const TextFile&, const WorkloadOptions&)> read;

  // If there are settings, `custom` gives the suite that they describe. It throws UsageError.
  std::vector<Challenge::Setting> settings;
  std::function<CallSuite(const WorkloadOptions&)> custom;
};

std::unique_ptr<Challenge> make_challenge(Definition definition);

}  // namespace pb
