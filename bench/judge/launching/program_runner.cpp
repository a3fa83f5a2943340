#include "judge/launching/program_runner.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

#include "installation/installation.hpp"
#include "judge/launching/child.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/postmortem.hpp"
#include "judge/launching/sanitizers.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "wire/descriptors.hpp"

namespace pb {
namespace {

// What the runners of one board share.
struct ProgramSetup {
  ProgramSetup(ProgramSpec given, std::uint32_t thread_count, Sandbox guards,
               const HiddenFiles& hidden)
      : spec(std::move(given)),
        threads(thread_count),
        sandbox(std::move(guards)),
        system_libraries(hidden.system_libraries()),
        cores(cores_for(threads)) {
    prepare_for_children();
    if (!spec.file.empty())
      std::filesystem::create_symlink("/proc/self/fd/0", folder.path() / spec.file);
  }

  // A program could keep a child's CPU time from being counted, but not its wall time.
  [[nodiscard]] std::uint32_t processes() const { return threads > 1 ? spec.processes : 1; }

  ProgramSpec spec;
  std::uint32_t threads;
  Sandbox sandbox;
  std::vector<std::string> system_libraries;
  std::vector<int> cores;
  TemporaryFolder folder;  // they work in it, and cannot write there
};

// A file that came by mail or in an archive has lost its right to be run.
std::string runnable_file(const Entrant& entrant) {
  namespace fs = std::filesystem;
  if (access(entrant.file.c_str(), X_OK) == 0) return entrant.file;
  const fs::path copy = cached_item("programs", entrant.sha256.value_or("unknown"));
  // A starter that is alive may run only the very file that it was given.
  const std::string bytes = read_file(entrant.file, SIZE_MAX);
  if (!fs::exists(copy) || read_file(copy, SIZE_MAX) != bytes) write_atomically(copy, bytes);
  fs::permissions(copy, fs::perms::owner_all);
  return copy;
}

// If it is `traced`, it says where it crashes.
Program starter_for(const ProgramSetup& setup, const Entrant& entrant, bool traced) {
  std::string guards = guard_letters(setup.sandbox);
  if (entrant.is_sanitized && !guards.empty()) guards += wire::sanitizer_letter;
  const std::string threads = std::to_string(setup.threads);
  Program program{
      {helper_program("bench-program"), std::to_string(getpid()),
       std::to_string(address_limit(entrant, setup.sandbox)),
       std::to_string(setup.spec.output_bytes), threads, std::to_string(setup.processes()), guards,
       setup.folder.path(), std::to_string(setup.spec.arguments.size()), runnable_file(entrant)},
      library_path_setting()};
  std::vector<std::string>& words = program.arguments;
  words.insert(words.end(), setup.spec.arguments.begin(), setup.spec.arguments.end());
  for (const PrivateLibrary& library : entrant.private_libraries) words.push_back(library.path);
  words.insert(words.end(), setup.system_libraries.begin(), setup.system_libraries.end());
  program.environment.push_back("MALLOC_ARENA_MAX=" + threads);
  std::ranges::move(sanitizer_settings(entrant), std::back_inserter(program.environment));
  if (!traced) return program;
  words.insert(words.end(), entrant.sanitizer_runtimes.begin(), entrant.sanitizer_runtimes.end());
  program.environment.push_back("LD_PRELOAD=" +
                                words.emplace_back(helper_program("bench-trace.so")));
  return program;
}

class ProgramRunner final : public Executor {
 public:
  ProgramRunner(std::shared_ptr<const ProgramSetup> setup, const Entrant& entrant, bool traced)
      : setup_(std::move(setup)),
        entrant_(entrant),
        sandbox_(limits_for(entrant, setup_->sandbox)),
        child_(starter_for(*setup_, entrant, traced), socket_.theirs) {
    socket_.theirs = {};
    if (!replies_within(Seconds(60))) throw_lost();
    keep_to_cores(child_.pid(), setup_->cores);
  }

  Startup load() override { return {}; }
  void set_time_share(double fraction) override { time_share_ = fraction; }

  Reply call(const Cases& cases, Range range, CheckMode /*mode*/) override {
    cases.prepare_check(range.first);
    try {
      Reply reply;
      reply.answers = cases.copy_answers(run(cases.input_file(range.first), reply.timing));
      return reply;
    } catch (EntryFailed& failed) {
      failed.fault.index = range.first;
      if (has_died_ && entrant_.is_source && !entrant_.is_sanitized)
        failed.stack = stack_of_crash(cases.input_file(range.first));
      throw;
    }
  }

  std::vector<std::byte> run(const Descriptor& input, Timing& timing) {
    const Descriptor output(memfd_create("output", MFD_CLOEXEC));
    if (!output) throw_system_error("cannot create a file for a program's output");
    for (const Descriptor* file : {&input, &output})
      wire::send_with_file(socket_.ours.get(), "+", file->get());
    child_.forget_output();
    child_.send({});
    const Seconds limit(sandbox_.time_limit_s * time_share_);
    if (!replies_within(limit)) {
      throw EntryFailed{is_swollen() ? memory_fault("it was stopped", sandbox_)
                                     : timeout_fault(limit, false)};
    }
    wire::ProgramRun ended;
    if (read(socket_.ours.get(), &ended, sizeof ended) != sizeof ended) throw_lost();

    const auto printed = static_cast<std::size_t>(lseek(output.get(), 0, SEEK_END));
    has_died_ = WIFSIGNALED(ended.status);
    if (std::optional<Fault> fault = fault_in(ended, printed))
      throw EntryFailed{.fault = std::move(*fault), .stack = child_.last_words().stack};
    peak_memory_ = std::max(peak_memory_, ended.peak_memory);
    timing = {.cpu = std::chrono::nanoseconds(ended.cpu_ns),
              .wall = std::chrono::nanoseconds(ended.wall_ns),
              .mark_ns = {1}};
    std::vector<std::byte> answer(answer_header_bytes + printed);
    if (pread(output.get(), answer.data() + answer_header_bytes, printed, 0) !=
        static_cast<ssize_t>(printed))
      throw_system_error("cannot read a program's output");
    return answer;
  }

  std::string output() override { return child_.last_words().output; }
  std::uint64_t peak_memory() override { return peak_memory_; }

 private:
  // The tracer would add to a program's time, so it is there only for a second try.
  [[nodiscard]] std::vector<std::uint64_t> stack_of_crash(const Descriptor& input) const {
    try {
      Timing timing;
      ProgramRunner(setup_, entrant_, true).run(input, timing);
      return {};
    } catch (EntryFailed& again) {
      return std::move(again.stack);
    }
  }

  [[nodiscard]] bool is_swollen() const { return has_outgrown(entrant_, sandbox_, child_.pid()); }

  [[noreturn]] void throw_lost() {
    throw std::runtime_error(fmt::format("a program's runner failed (wait status {}): {}",
                                         child_.exit_status(), trimmed(output())));
  }

  bool replies_within(Seconds limit) {
    using std::chrono::milliseconds;
    const auto end = std::chrono::steady_clock::now() + limit;
    for (;;) {
      const auto left = std::chrono::ceil<milliseconds>(end - std::chrono::steady_clock::now());
      const Child::Event event = child_.wait(std::clamp(left, milliseconds(0), milliseconds(100)));
      if (event == Child::Event::replied) return true;
      // With no sandbox, the program itself may have ended it.
      if (event != Child::Event::nothing && setup_->sandbox.mode == "off")
        throw EntryFailed{Fault::garbled()};
      if (event != Child::Event::nothing) throw_lost();
      if (left.count() <= 0 || is_swollen()) return false;
    }
  }

  [[nodiscard]] Fault forbidden(const char* what) const {
    return {Verdict::forbidden_call, what, "",
            fmt::format("{}, at most {}, and no sockets or signals to other processes",
                        setup_->threads > 1 ? "threads" : "one thread",
                        counted(setup_->processes(), "process", "processes"))};
  }

  std::optional<Fault> fault_in(const wire::ProgramRun& ended, std::size_t printed) {
    const Sandbox& sandbox = sandbox_;
    if (ended.start_error == ENOMEM) return memory_fault("it would not start", sandbox);
    if (ended.start_error != 0) {
      return load_fault({fmt::format("it would not start: {}", std::strerror(ended.start_error)),
                         "build it on this machine, or link it with -static"});
    }
    if (ended.had_too_many_threads) return too_many_threads_fault();
    if (ended.had_too_many_processes) return forbidden("started too many processes");
    if (printed > setup_->spec.output_bytes) {
      return Fault{
          Verdict::wrong_answer, "printed more than " + format_bytes(setup_->spec.output_bytes), "",
          "output within that limit, which is set by `output` under [limits] in challenge.toml"};
    }
    if (ended.status == 0) return std::nullopt;

    if (auto finding = child_.last_words().finding; finding && entrant_.is_sanitized)
      return finding;

    // Its errno cannot be seen, so its last words and its size must tell of a lack of memory.
    const std::string words = output();
    const auto has_said = [&](const char* text) { return words.find(text) != std::string::npos; };
    if (has_said("bad_alloc") || has_said("memory allocation of") ||
        has_said("Cannot allocate memory") ||
        (WIFSIGNALED(ended.status) && ended.peak_memory / 9 > sandbox.memory_limit_bytes / 10)) {
      return memory_fault("died after an allocation failed", sandbox);
    }
    if (has_said("error while loading shared libraries"))
      return load_fault({"a library that it needs is missing", "link it with -static"});
    Fault fault = death_fault(ended.status, {}, sandbox);
    if (fault.verdict == Verdict::forbidden_call)
      return forbidden(
          "made a system call that entries may not make, such as one that creates a thread, a "
          "process or a socket");
    if (WIFEXITED(ended.status))
      fault.detail = fmt::format("ended with exit status {}", WEXITSTATUS(ended.status));
    if (ended.lost_a_child) fault.detail = "in a process that it started, " + fault.detail;
    fault.expected = fmt::format(
        "exit status 0, using at most {} of memory and opening no file except its input",
        format_bytes(sandbox.memory_limit_bytes));
    return fault;
  }

  std::shared_ptr<const ProgramSetup> setup_;
  const Entrant& entrant_;
  Sandbox sandbox_;
  double time_share_ = 1;
  bool has_died_ = false;
  SocketPair socket_;
  Child child_;
  std::uint64_t peak_memory_ = 0;
};

}  // namespace

Launcher program_launcher(const ProgramSpec& spec, std::uint32_t threads, const Sandbox& sandbox,
                          const HiddenFiles& hidden) {
  return [setup = std::make_shared<ProgramSetup>(spec, threads, sandbox, hidden)](
             const Entrant& entrant) {
    return std::make_unique<ProgramRunner>(setup, entrant, entrant.is_sanitized);
  };
}

ProgramCall program_call(const Entrant& entrant, const ProgramSpec& spec, std::uint32_t threads,
                         const Sandbox& sandbox, const HiddenFiles& hidden) {
  return [entrant, setup = std::make_shared<ProgramSetup>(spec, threads, sandbox, hidden)](
             const Descriptor& input) {
    ProgramRunner runner(setup, entrant, false);
    try {
      Timing timing;
      return runner.run(input, timing);
    } catch (EntryFailed& failed) {
      failed.output = runner.output();
      throw;
    }
  };
}

}  // namespace pb
