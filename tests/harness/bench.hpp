#pragma once

// Runs the real program, as a user would.

#include <gmock/gmock.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace pb::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// A folder that is removed with all its contents when the test ends.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name = "") const { return folder_ / name; }

  // Both make any missing folders, and return the new file's path.
  std::string write(const std::string& name, const std::string& content) const;
  std::string copy(const std::string& from, const std::string& name) const;

 private:
  fs::path folder_;
};

std::string read(const std::string& path);

std::string bench_program();
std::string builtin(const std::string& name);
std::string test_entry(const std::string& name);

struct Finished {
  int status = 0;  // the exit status, or minus the signal
  std::string out;
  std::string err;
};

// A program running in the background. It is killed if nobody waits for it.
class Process {
 public:
  explicit Process(const Words& command, const std::string& input = "");
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t pid() const { return pid_; }
  Finished wait();

 private:
  Scratch streams_;
  pid_t pid_ = 0;
};

// Waits up to a minute for it to hold.
bool eventually(const std::function<bool()>& condition);

// The live processes that have `word` on their command line.
int processes_with(const std::string& word);

Finished shell(const std::string& command);
Finished bench(Words arguments, const std::string& input = "");

Words operator+(Words first, const Words& second);

// Parses a record, and fails the test if it breaks results/schema.json.
Json checked_record(const std::string& text);
std::string schema_errors(const Json& record);

struct Judged : Finished {
  Json record;

  [[nodiscard]] const Json& board() const { return record.at("boards").at(0); }
  [[nodiscard]] const Json& entry(const std::string& name) const;
  [[nodiscard]] Words names() const;
};

// bench --challenge NAME, with a fixed seed unless the arguments give one.
Judged judge(const std::string& challenge, const Words& arguments);

inline Judged judge_cube(const Words& arguments) { return judge("cube", arguments); }

}  // namespace pb::test
