#include "harness/bench.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <sstream>

#include "support/errors.hpp"

namespace pb::test {

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "bench-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("mkdtemp");
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Scratch::copy(const std::string& from, const std::string& name) const {
  fs::create_directories((folder_ / name).parent_path());
  fs::copy_file(from, path(name));
  return path(name);
}

std::string read(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::string bench_program() { return PB_BUILD_DIR "/bin/bench"; }
std::string builtin(const std::string& name) { return PB_BUILD_DIR "/entries/" + name + ".so"; }
std::string test_entry(const std::string& name) {
  return PB_BUILD_DIR "/test-entries/" + name + ".so";
}

Process::Process(const Words& command, const std::string& input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, streams_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, streams_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, streams_.write("err", "").c_str(), O_WRONLY, 0);
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  errno = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  if (errno != 0) throw_system_error("cannot start " + command[0]);
  posix_spawn_file_actions_destroy(&actions);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

Finished Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read(streams_.path("out")),
          read(streams_.path("err"))};
}

// It is not asked again once it has held, since a count of processes can flicker.
bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    usleep(10'000);
  }
  return false;
}

int processes_with(const std::string& word) {
  int count = 0;
  std::error_code gone;
  for (const auto& process : fs::directory_iterator("/proc", gone)) {
    const std::string name = process.path().filename();
    if (name.find_first_not_of("0123456789") != std::string::npos) continue;
    count += read(process.path() / "cmdline").find(word) != std::string::npos ? 1 : 0;
  }
  return count;
}

Finished shell(const std::string& command) { return Process({"bash", "-c", command}).wait(); }

Finished bench(Words arguments, const std::string& input) {
  arguments.insert(arguments.begin(), bench_program());
  return Process(arguments, input).wait();
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Json checked_record(const std::string& text) {
  Json record = Json::parse(text);
  EXPECT_EQ(schema_errors(record), "");
  return record;
}

const Json& Judged::entry(const std::string& name) const {
  for (const Json& each : board().at("entries")) {
    if (each.at("name") == name) return each;
  }
  throw std::runtime_error("no entry " + name + " in:\n" + out);
}

Words Judged::names() const {
  Words names;
  for (const Json& each : board().at("entries")) names.push_back(each.at("name"));
  return names;
}

Judged judge(const std::string& challenge, const Words& arguments) {
  const Scratch scratch;
  Words words{"--challenge", challenge, "--report", scratch.path("record.json")};
  if (std::ranges::count(arguments, "--seed") == 0) words = words + Words{"--seed", "1994"};
  Judged judged{bench(words + arguments)};
  if (!fs::exists(scratch.path("record.json")))
    throw std::runtime_error("no record: " + judged.err);
  judged.record = checked_record(read(scratch.path("record.json")));
  return judged;
}

}  // namespace pb::test
