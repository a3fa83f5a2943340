#include "judge/launching/referee_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <csignal>

#include "installation/installation.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/postmortem.hpp"
#include "support/hidden_files.hpp"
#include "support/interrupt.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "wire/descriptors.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

constexpr std::size_t length_bytes = sizeof(std::uint64_t);

// The answer of `bench solve` for the largest grids is a quarter of this.
constexpr std::uint64_t longest_reply = std::uint64_t{4} << 30;

std::string cause_of_death(int exit_status, const RefereeStatus& status) {
  if (status.mistake.front() != '\0') return fmt::format("is at fault: {}", status.mistake.data());
  if (!WIFSIGNALED(exit_status)) return fmt::format("called exit({})", WEXITSTATUS(exit_status));
  if (WTERMSIG(exit_status) == SIGSYS)
    return fmt::format("made {}, which packages may not make",
                       system_call_name(status.forbidden_call));
  return "died of " + signal_name(WTERMSIG(exit_status));
}

}  // namespace

RefereeProcess::RefereeProcess(RefereeLaunch launch) : launch_(std::move(launch)) {
  prepare_for_children();
  SocketPair ends;
  socket_ = non_blocking(std::move(ends.ours));
  Pipe output;
  output_ = non_blocking(std::move(output.reader));
  Program program{
      {helper_program("bench-referee"), std::to_string(getpid()),
       std::to_string(available_memory() * 3 / 4), guard_letters(launch_.sandbox), launch_.folder},
      library_path_setting()};
  std::ranges::move(launch_.readable, std::back_inserter(program.arguments));
  pid_ = spawn(program, {{output.writer.get(), STDOUT_FILENO},
                         {output.writer.get(), STDERR_FILENO},
                         {ends.theirs.get(), referee_socket_fd},
                         {status_.file().get(), referee_status_fd}});
}

// If `bench profile` has confined this process since, it may be unable to signal. The referee then
// ends when its socket closes.
RefereeProcess::~RefereeProcess() {
  if (pid_ != 0 && kill(pid_, SIGKILL) == 0) wait_for(pid_);
}

MessageWriter RefereeProcess::start_request(Request request) {
  if (pid_ == 0) refuse("its referee has ended");
  std::vector<std::uint64_t> expired;
  if (request == Request::map) {
    std::erase_if(shared_, [&](const auto& each) {
      if (each.second.expired()) expired.push_back(each.first);
      return each.second.expired();
    });
  }
  MessageWriter message;
  message(std::uint64_t{}, std::exchange(released_, {}), expired, request);
  return message;
}

std::uint64_t RefereeProcess::share(SharedMemory& memory) {
  if (!shared_.try_emplace(memory.id(), memory.lifetime()).second) return memory.id();
  // On the judge's core, what it writes is in the cache for the runner, and it disturbs no other.
  if (cpu_set_t cores; pid_ != 0 && sched_getaffinity(0, sizeof cores, &cores) == 0)
    sched_setaffinity(pid_, sizeof cores, &cores);
  file_to_send_ = memory.file().get();
  call<bool>(Request::map, memory.id(), std::uint64_t{memory.size()});
  memory.close_file();
  return memory.id();
}

std::span<const std::byte> RefereeProcess::copy_for_referee(std::span<const std::byte> bytes) {
  constexpr std::size_t smallest = 1 << 20;
  if (!answers_ || answers_->size() < bytes.size())
    answers_.emplace(std::max(smallest, std::bit_ceil(bytes.size())));
  if (!bytes.empty()) std::memcpy(answers_->data(), bytes.data(), bytes.size());
  return {answers_->data(), bytes.size()};
}

AnswersAt RefereeProcess::put(const Answers& answers) {
  if (!answers_ || answers.bytes.data() != answers_->data()) copy_for_referee(answers.bytes);
  return {share(*answers_), answers.bytes.size(), answers.ns_per_tick};
}

void RefereeProcess::send_some(std::string_view& unsent) {
  const ssize_t sent = wire::send_with_file(socket_.get(), unsent, file_to_send_);
  if (sent < 0 && errno != EAGAIN && errno != EINTR) explain_end(false);
  if (sent <= 0) return;
  unsent.remove_prefix(sent);
  file_to_send_ = -1;
}

std::string RefereeProcess::exchange(std::string request) {
  store(reinterpret_cast<std::byte*>(request.data()), std::uint64_t{request.size() - length_bytes});
  std::string_view unsent = request;
  std::string reply;
  const auto& status = *reinterpret_cast<const RefereeStatus*>(status_.data());
  std::uint64_t steps = status.steps;
  Wall::time_point last_step = Wall::now();
  for (;;) {
    if (!unsent.empty()) send_some(unsent);
    const auto events = static_cast<short>(unsent.empty() ? POLLIN : POLLIN | POLLOUT);
    std::array<pollfd, 2> ends{{{socket_.get(), events, 0}, {output_.get(), POLLIN, 0}}};
    poll(ends.data(), ends.size(), 100);
    throw_if_interrupted();
    if (ends[1].revents != 0) pass_on_output();

    std::array<char, 65536> chunk;
    int file = -1;
    const ssize_t got = wire::receive_with_file(socket_.get(), chunk.data(), chunk.size(), 0, file);
    if (file >= 0) file_received_ = Descriptor(file);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) explain_end(false);
    if (got > 0) reply.append(chunk.data(), got);
    if (reply.size() >= length_bytes) {
      const auto length = load<std::uint64_t>(reinterpret_cast<const std::byte*>(reply.data()));
      require(length <= longest_reply && reply.size() - length_bytes <= length);
      if (reply.size() - length_bytes == length) return std::move(reply.erase(0, length_bytes));
    }
    if (const std::uint64_t now = status.steps; std::exchange(steps, now) != now || got > 0)
      last_step = Wall::now();
    if (Wall::now() - last_step > launch_.limit) explain_end(true);
  }
}

// Its author may be printing to find a mistake.
void RefereeProcess::pass_on_output() {
  constexpr std::size_t most_bytes = 16 << 10;
  std::array<char, 65536> chunk;
  const ssize_t got = read(output_.get(), chunk.data(), chunk.size());
  if (got == 0) output_ = {};
  if (got <= 0) return;
  const std::size_t shown = std::min<std::size_t>(got, most_bytes - output_bytes_);
  output_bytes_ += shown;
  for (const std::string_view line : words_of({chunk.data(), shown}, "\n"))
    std::fputs(fmt::format("referee: {}\n", loggable(line)).c_str(), stderr);
}

void RefereeProcess::explain_end(bool has_hung) {
  if (has_hung) kill(pid_, SIGALRM);
  // It has a moment to say where it is.
  int exit_status = W_EXITCODE(0, SIGKILL);
  bool has_ended = false;
  for (int tries = 0; tries < 2000 && !has_ended; ++tries) {
    has_ended = waitpid(pid_, &exit_status, WNOHANG) == pid_;
    if (output_) pass_on_output();
    if (!has_ended) usleep(1000);
  }
  if (!has_ended && kill(pid_, SIGKILL) == 0) wait_for(pid_);
  pid_ = 0;

  auto status = load<RefereeStatus>(status_.data());
  status.task.back() = status.mistake.back() = '\0';
  if (status.steps == 0) throw std::runtime_error("the referee's process did not start");
  std::string cause = has_hung ? fmt::format(
                                     "took more than {:g} s; to allow longer, raise `referee` "
                                     "under [limits] in challenge.toml",
                                     launch_.limit.count())
                               : cause_of_death(exit_status, status);
  if (status.last_error == EACCES || status.last_error == ENOENT)
    cause += ". A file could not be opened: a referee reads its data from data/ and secret/";
  const auto stack = std::span(status.stack).first(std::min(status.depth, status.stack.size()));
  throw PackageError(fmt::format("{}: {} {}", launch_.locate(stack).value_or(launch_.package),
                                 status.task.data(), printable(cause)));
}

void RefereeProcess::refuse(const std::string& cause) const {
  throw PackageError(fmt::format("{}: {}", launch_.package, cause));
}

void RefereeProcess::refuse_reply() const {
  refuse("its referee sent an invalid reply, and may have overwritten its own memory");
}

Seconds RefereeProcess::cpu_time() const {
  clockid_t clock = 0;
  timespec time{};
  if (pid_ != 0 && clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace pb
