#include "runner/server.hpp"

#include <puzzlebench/entry.h>

#include <cerrno>
#include <cfenv>
#include <stdexcept>

#include "wire/challenge_list.hpp"
#include "wire/ticks.hpp"

namespace pb {
#define PB_DECLARE(space, name)                              \
  namespace space {                                          \
  std::unique_ptr<wire::Calls> make_calls(wire::Host& host); \
  }
PB_FOR_EACH_CHALLENGE(PB_DECLARE)
}  // namespace pb

namespace pb::runner {
namespace {

using Nanoseconds = std::chrono::duration<double, std::nano>;

std::unique_ptr<wire::Calls> make_calls(const std::string& challenge, wire::Host& host) {
#define PB_MAKE(space, name) \
  if (challenge == (name)) return space::make_calls(host);
  PB_FOR_EACH_CHALLENGE(PB_MAKE)
  throw std::logic_error("the runner does not know the challenge " + challenge);
}

template <std::size_t Size>
void copy_text(const char* text, std::array<char, Size>& to) {
  std::size_t length = 0;
  for (; length + 1 < Size && text[length] != '\0'; ++length) to[length] = text[length];
  to[length] = '\0';
}

// While this lives, the floating-point state is the entry's own: it may trap on a rounded result,
// or round another way. So the runner does no such arithmetic in the meantime.
class EntryFloats {
 public:
  explicit EntryFloats(std::fenv_t& entrys) : entrys_(entrys) {
    std::fegetenv(&ours_);
    std::fesetenv(&entrys_);
  }
  EntryFloats(const EntryFloats&) = delete;
  EntryFloats& operator=(const EntryFloats&) = delete;
  ~EntryFloats() {
    std::fegetenv(&entrys_);
    std::fesetenv(&ours_);
  }

 private:
  std::fenv_t& entrys_;
  std::fenv_t ours_{};
};

}  // namespace

Server::Server(std::string challenge, std::string entry_path, std::byte* memory,
               wire::Extent capacity)
    : challenge_(std::move(challenge)),
      entry_path_(std::move(entry_path)),
      status_(*reinterpret_cast<wire::Status*>(memory)),
      answers_(memory + wire::Layout::answers_at),
      cases_(memory + wire::Layout(capacity).cases_at),
      case_bytes_(capacity.case_bytes) {
  std::fegetenv(&floats_);
}

void Server::serve(const wire::Command& command) {
  try {
    if (command.order == wire::Order::load) load();
    if (command.order == wire::Order::touch) touch(command.extent);
    if (command.order == wire::Order::run) run(command);
  } catch (const Refusal& refusal) {
    status_.allocation_failed = errno == ENOMEM ? 1 : 0;
    report_trouble(status_, refusal.trouble, refusal.code, refusal.message.c_str());
  }
}

void Server::load() {
  // The first reading of a clock takes a page fault, which must not fall between these two.
  born_ = Clock::now();
  born_ = Clock::now();
  born_ticks_ = wire::ticks();

  const EntryFloats floats(floats_);
  host_ = std::make_unique<EntryHost>(entry_path_);
  if (const auto version = host_->optional<std::uint32_t()>("EntryAbiVersion")) {
    if (const std::uint32_t number = version(); number > PB_ABI_VERSION) {
      throw Refusal{wire::Trouble::newer_abi, number};
    }
  }
  if (const auto author = host_->optional<const char*()>("EntryAuthor")) {
    if (const char* name = author()) copy_text(name, status_.author);
  }
  if (const auto setup = host_->optional<int()>("EntrySetup")) {
    if (const int result = setup(); result != 0) throw Refusal{wire::Trouble::setup_failed, result};
  }
  calls_ = make_calls(challenge_, *host_);
}

void Server::touch(wire::Extent extent) {
  constexpr std::size_t page = 4096;
  volatile std::byte* answers = answers_;
  const volatile std::byte* cases = cases_;
  for (std::size_t at = 0; at < extent.answer_bytes; at += page) answers[at] = std::byte{};
  for (std::size_t at = 0; at < extent.case_bytes; at += page) {
    [[maybe_unused]] const std::byte seen = cases[at];
  }
}

void Server::run(const wire::Command& command) {
  wire::Cursor cursor{cases_, answers_, status_.cases_done};
  std::size_t marks = 1;
  while (std::uint64_t{command.mix} << (marks - 1) < command.cases) ++marks;

  std::array<Clock::time_point, std::tuple_size_v<decltype(status_.mark_ns)>> starts{};
  Clock::time_point end;
  {
    const EntryFloats floats(floats_);
    std::uint32_t left = command.cases;
    for (std::size_t mark = marks; mark-- > 0;) {
      const std::uint32_t after = mark == 0 ? 0 : command.mix << (mark - 1);
      starts[mark] = Clock::now();
      if (!calls_->run(cursor, left - after)) break;
      left = after;
    }
    end = Clock::now();
  }
  for (std::size_t mark = 0; mark < marks; ++mark)
    status_.mark_ns[mark] = Nanoseconds(end - starts[mark]).count();
  status_.answer_bytes = cursor.answers - answers_;
  status_.ns_per_tick =
      Nanoseconds(Clock::now() - born_).count() / static_cast<double>(wire::ticks() - born_ticks_);
  if (const char* buffer = host_->overrun_buffer())
    throw Refusal{wire::Trouble::overrun, 0, buffer};
}

void Server::note_bad_address(std::uintptr_t address) const {
  if (const char* buffer = host_ ? host_->buffer_guarded_at(address) : nullptr) {
    report_trouble(status_, wire::Trouble::overrun, 0, buffer);
  } else if (address - reinterpret_cast<std::uintptr_t>(cases_) < case_bytes_) {
    report_trouble(status_, wire::Trouble::wrote_input);
  } else {
    report_trouble(status_, wire::Trouble::bad_address, static_cast<std::int64_t>(address));
  }
}

void report_trouble(wire::Status& status, wire::Trouble trouble, std::int64_t code,
                    const char* message) {
  status.trouble = trouble;
  status.code = code;
  copy_text(message, status.message);
}

void report_refused_file(wire::Status& status, const char* path) {
  copy_text(path, status.refused_file);
}

}  // namespace pb::runner
