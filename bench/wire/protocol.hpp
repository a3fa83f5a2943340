#pragma once

// The process model.
//
// The judge never loads an entry. It starts a runner, which confines itself and only then loads the
// challenge's driver and the entry; from that moment the runner may be lying, so it holds no seed,
// no expected answer and no verdict, and the judge bounds whatever it reads back.
//
//   judge                                runner
//                                        confines itself
//                      <-- reply 0 --    (a death before this is the bench's fault)
//   -- load -->                          loads the entry, calls EntrySetup
//                      <-- reply 1 --
//   reads the runner's CPU clock
//   has the referee write the cases
//   -- run -->                           calls the entry, writes answers to shared memory
//                      <-- reply 2 --
//   copies the answers, reads the clock
//
// The judge ends a runner with SIGKILL, so an entry's destructors never run.
//
// If the entry may have threads, the kernel stops the whole runner at each reply, and the judge
// lets it go on with the next command.
//
// A whole program has no driver and no shared memory. Its runner, bench-program, never runs any of
// its code, and so can be believed. With each `run` it takes two descriptors from a socket, starts
// the program with them as its input and output, and sends back a ProgramRun.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace pb::wire {

constexpr int command_fd = 3;
constexpr int reply_fd = 4;
constexpr int memory_fd = 5;
constexpr int program_socket_fd = memory_fd;

constexpr std::size_t stack_bytes = std::size_t{256} << 20;

// Linux's usual size. Each thread's stack counts against the memory limit.
constexpr std::size_t thread_stack_bytes = std::size_t{8} << 20;

// More than this many at once end an entry.
constexpr std::uint32_t most_live_threads = 1024;

// Reading the clock for each case would cost more than a quick one does, so the times of the
// families come from so many cycles at the end of a run.
constexpr std::uint32_t clocked_cycles = 32;

// On standard error, this starts a line that gives a place in the code of an entry that is dying.
constexpr std::string_view stack_mark =
    "\x1f"
    "called at ";

// In a guards' word, this lets a process read its own memory map, as AddressSanitizer must.
constexpr char sanitizer_letter = 'a';

// How much room some cases and their answers take.
struct Extent {
  std::uint64_t case_bytes = 0;
  std::uint64_t answer_bytes = 0;

  [[nodiscard]] bool holds(const Extent& other) const {
    return other.case_bytes <= case_bytes && other.answer_bytes <= answer_bytes;
  }
};

// What to tell the author of a package whose cases do not fit.
inline std::string too_large(const Extent& extent) {
  const std::uint64_t mib = (std::max(extent.case_bytes, extent.answer_bytes) >> 20) + 1;
  return "its cases need " + std::to_string(mib) +
         " MiB at once: raise `buffers` under [limits] in challenge.toml";
}

// What a process's luck depends on and its author does not choose. The kernel varies the stack's
// place and the pages' numbers by itself, but not where the heap and the cases start in a page.
constexpr std::uint32_t shift_range = 4096;
struct Shifts {
  std::uint32_t heap = 0;   // a multiple of 16
  std::uint32_t cases = 0;  // a multiple of 64
};

// The shared memory is a Status, then the answers, then the cases, which the runner maps read-only.
struct MemoryLayout {
  static constexpr std::size_t granule = 64 << 10;
  static constexpr std::size_t answers_at = granule;

  explicit constexpr MemoryLayout(Extent room)
      : capacity(room),
        cases_at(answers_at + (capacity.answer_bytes / granule + 1) * granule),
        total(cases_at + ((capacity.case_bytes + shift_range) / granule + 1) * granule) {}

  Extent capacity;
  std::size_t cases_at;
  std::size_t total;
};

enum class Order : std::uint32_t {
  load,
  touch,  // faults in the first `extent` bytes, so that no timed slice pays for that
  run,
  renew,  // moves the entry's code and tables out of the page cache, to pages of the process's own
};

// How the referee wants some cases run.
struct Handling {
  std::uint32_t flags = 0;          // of a PbRun
  std::uint64_t guarded_bytes = 0;  // so much of the one answer should end at a guard page
};

struct Command {
  Order order = Order::run;
  std::uint32_t cases = 0;
  std::uint32_t cases_per_cycle = 1;
  Extent extent;
  Handling handling;
  Shifts shifts;
};

// The number of commands served so far.
using CommandCount = std::uint64_t;

// Why the runner gave up or died, as far as it could tell.
enum class RunnerError : std::uint32_t {
  none,
  cannot_load,      // `message` is the loader's text
  missing_symbol,   // `message` is its name
  newer_abi,        // `code` is the version
  setup_failed,     // `code` is what EntrySetup returned
  out_of_memory,    // the bench's own buffers for the entry did not fit
  overrun,          // `message` names the buffer
  wrote_input,      //
  stack_overflow,   //
  bad_address,      // `code` is the address
  forbidden_call,   // `code` is the system call's number
  descriptors_lost  //
};

struct Status {
  // Cases finished in the current run. The judge reads it at any time to find a hang.
  volatile std::uint32_t cases_done;

  std::uint64_t address;  // of the shared memory in the runner, for cases that hold pointers
  std::uint64_t answer_bytes;
  double ns_per_tick;

  // How long the run's last 1, 2, 4... cycles took. The final mark is for them all.
  std::array<double, 34> mark_ns;

  RunnerError error;
  std::int64_t code;
  std::uint32_t allocation_failed;  // errno was ENOMEM when the entry died
  std::array<char, 2048> message;
  std::array<char, 1024> author;
  std::array<char, 512> refused_file;  // the last that the entry was not allowed to open
};

struct ProgramRun {
  int start_error = 0;  // errno, if it could not be started
  int status = 0;       // as waitpid gives it

  // After any of these it is still running, and the judge must end its runner.
  bool lost_a_child = false;  // to a signal, which `status` gives
  bool had_too_many_threads = false;
  bool had_too_many_processes = false;

  std::int64_t cpu_ns = 0;
  std::int64_t wall_ns = 0;
  std::uint64_t peak_memory = 0;
};

static_assert(sizeof(Status) <= MemoryLayout::answers_at);

}  // namespace pb::wire
