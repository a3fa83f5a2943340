#pragma once

// A small class, whose task is the wonders challenge.

#include "harness/bench.hpp"
#include "intake/archive.hpp"

namespace pb::test {

// A right entry, with `statement` at the start of its function and `top` above it.
inline std::string science(const std::string& statement = "", const std::string& top = "") {
  return "#include <puzzlebench/wonders.h>\n" + top + R"(
PB_EXPORT int64_t ScoreScience(int32_t g, int32_t t, int32_t c, int32_t jokers) {
  )" + statement +
         R"(;
  if (g < 0 || t < 0 || c < 0 || jokers < 0) return PB_ILLEGAL;
  if (jokers > 1000) return PB_UNSUPPORTED;
  int64_t best = 0;
  for (int64_t x = g; x <= g + jokers; ++x) {
    for (int64_t y = t; x + y <= g + t + jokers; ++y) {
      int64_t z = (int64_t)g + t + c + jokers - x - y;
      int64_t all = x * x + y * y + z * z + 7 * (x < y && x < z ? x : y < z ? y : z);
      if (all > best) best = all;
    }
  }
  return best;
}
)";
}

inline std::string wrong_science() { return science("return -7"); }

class CourseTest : public testing::Test {
 protected:
  std::string write_all(const std::string& folder, const FileTexts& files) const {
    for (const auto& [name, content] : files) scratch.write(fs::path(folder) / name, content);
    return scratch.path(folder);
  }

  std::string write_zip(const std::string& name, const FileTexts& files) const {
    return scratch.write(name, zip_of(files));
  }

  static Judged check(const std::string& download, const Words& more = {}) {
    return judge("wonders", Words{"--check", "--submissions", download} + more);
  }

  // The submissions are in class/. 60 points are for the suite, 30 for edge cases and 10 for
  // illegal ones.
  std::string write_contest(const std::string& top = "", const std::string& grading = "") const {
    return scratch.write("course.toml",
                         "challenges = ['wonders']\nsubmissions = 'class'\nseed = 5\n" + top +
                             "\n[grading]\npoints = {random = 60, edge = 30, illegal = 10}\n" +
                             grading);
  }

  // The report is in `out`, and the record in class.json.
  Finished grade(const Words& more = {"--check"}) const {
    return bench(Words{"--contest", scratch.path("course.toml"), "--allow-failures",
                       "--no-builtins", "--report", "grades=-", "--report",
                       scratch.path("class.json")} +
                 more);
  }

  [[nodiscard]] Json record() const { return checked_record(read(scratch.path("class.json"))); }

  const Scratch scratch;
};

}  // namespace pb::test
