#pragma once

// The process model.
//
// The judge never loads an entry. It starts a runner, which confines itself and only then loads the
// entry; from that moment the runner may be lying, so it holds no seed, no expected answer and no
// verdict, and the judge bounds whatever it reads back.
//
//   judge                                runner
//                                        confines itself
//                      <-- reply 0 --    (a death before this is the bench's fault)
//   -- load -->                          loads the entry, calls EntrySetup
//                      <-- reply 1 --
//   reads the runner's CPU clock
//   writes cases to shared memory
//   -- run -->                           calls the entry, writes answers to shared memory
//                      <-- reply 2 --
//   copies the answers, reads the clock
//
// The judge ends a runner with SIGKILL, so an entry's destructors never run.

#include <array>
#include <cstddef>
#include <cstdint>

namespace pb::wire {

constexpr int command_fd = 3;
constexpr int reply_fd = 4;
constexpr int memory_fd = 5;

constexpr std::size_t stack_bytes = std::size_t{256} << 20;

// How much room some cases and their answers take.
struct Extent {
  std::uint64_t case_bytes = 0;
  std::uint64_t answer_bytes = 0;
};

// The shared memory is a Status, then the answers, then the cases, which the runner maps read-only.
struct Layout {
  static constexpr std::size_t granule = 64 << 10;
  static constexpr std::size_t answers_at = granule;

  explicit constexpr Layout(Extent capacity)
      : cases_at(answers_at + (capacity.answer_bytes / granule + 1) * granule),
        total(cases_at + (capacity.case_bytes / granule + 1) * granule) {}

  std::size_t cases_at;
  std::size_t total;
};

enum class Order : std::uint32_t {
  load,
  touch,  // faults in the first `extent` bytes, so that no timed slice pays for that
  run,
};

struct Command {
  Order order = Order::run;
  std::uint32_t cases = 0;
  std::uint32_t mix = 1;
  Extent extent;
};

// The number of commands served so far.
using Reply = std::uint64_t;

// Why the runner gave up or died, as far as it could tell.
enum class Trouble : std::uint32_t {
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

  std::uint64_t answer_bytes;
  double ns_per_tick;

  // How long the run's last `mix`, 2 `mix`, 4 `mix`... cases took. The final mark is for them all.
  std::array<double, 34> mark_ns;

  Trouble trouble;
  std::int64_t code;
  std::uint32_t allocation_failed;  // errno was ENOMEM when the entry died
  std::array<char, 2048> message;
  std::array<char, 1024> author;
  std::array<char, 512> refused_file;  // the last that the entry was not allowed to open
};

static_assert(sizeof(Status) <= Layout::answers_at);

}  // namespace pb::wire
