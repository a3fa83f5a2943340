#pragma once

// What the tests of every challenge ask.

#include "harness/bench.hpp"
#include "package/open_workload.hpp"
#include "package/registry.hpp"

namespace pb::test {

struct Faulty {
  std::string entry;
  std::string verdict;
  std::string detail;
  Words options;
};

inline void PrintTo(const Faulty& faulty, std::ostream* out) { *out << faulty.entry; }

// A name for a test's parameter.
std::string name_of(const testing::TestParamInfo<Faulty>& info);

// The test entry gets exactly this verdict, its command reproduces it, and the tuned built-in is
// ranked beside it all the same.
void expect_verdict(const std::string& challenge, const std::string& entry, const Faulty& faulty);

// The objects that `bench solve --json` prints for this text.
std::vector<Json> solved(const std::string& challenge, const std::string& text,
                         const Words& options = {});

// Fails the test unless there is exactly one.
Json solved_one(const std::string& challenge, const std::string& text, const Words& options = {});

// With its referee in a confined process, as the bench has it.
std::unique_ptr<Workload> workload_of(const std::string& challenge,
                                      const WorkloadOptions& options = {});

// What a driver is given for one case.
struct Written {
  std::vector<std::byte> record;
  std::vector<std::byte> answer;

  [[nodiscard]] std::uint64_t word(int argument) const {
    return load<std::uint64_t>(record.data() + 16 + 8 * argument);
  }
  template <typename T>
  [[nodiscard]] const T* input(int argument) const {
    return reinterpret_cast<const T*>(record.data() + word(argument));
  }
};

Written written(const Cases& cases, std::size_t index);

// These two read with "f" as the file's name. A refusal gives its message.
Puzzles puzzles_in(const std::string& challenge, const std::string& text);
std::string refusal_of(const std::string& challenge, const std::string& text);

// Each puzzle in its compact form, with a line break between them.
std::string clean_form(const std::string& challenge, const std::string& text);

}  // namespace pb::test
