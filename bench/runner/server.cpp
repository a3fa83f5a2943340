#include "runner/server.hpp"

#include <puzzlebench/entry.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>
#include <utility>

namespace pb::runner {
namespace {

using Nanoseconds = std::chrono::duration<double, std::nano>;

// This counts against the entry's memory limit, so a larger answer has only its fences.
constexpr std::size_t most_guarded_bytes = 1 << 20;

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

std::map<std::string, std::string> symbols_in(std::string_view list) {
  std::map<std::string, std::string> symbols;
  while (!list.empty()) {
    const std::string_view word = list.substr(0, list.find(','));
    symbols.emplace(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    list.remove_prefix(std::min(word.size() + 1, list.size()));
  }
  return symbols;
}

}  // namespace

Server::Server(Libraries libraries, std::byte* memory, wire::Extent capacity)
    : libraries_(std::move(libraries)),
      status_(*reinterpret_cast<wire::Status*>(memory)),
      answers_(memory + wire::MemoryLayout::answers_at),
      cases_(memory + wire::MemoryLayout(capacity).cases_at),
      case_bytes_(capacity.case_bytes + wire::shift_range) {
  std::fegetenv(&floats_);
  status_.address = reinterpret_cast<std::uintptr_t>(memory);
}

void Server::serve(const wire::Command& command) {
  try {
    if (command.order == wire::Order::load) load(command.shifts);
    if (command.order == wire::Order::renew) host_->renew_pages();
    if (command.order == wire::Order::touch) touch(command.extent);
    if (command.order == wire::Order::run) run(command);
  } catch (const Refusal& refusal) {
    status_.allocation_failed = errno == ENOMEM ? 1 : 0;
    report_error(status_, refusal.error, refusal.code, refusal.message.c_str());
  }
}

void Server::load(wire::Shifts shifts) {
  heap_gap_.resize(shifts.heap);

  // The first reading of a clock takes a page fault, which must not fall between these two.
  born_ = Wall::now();
  born_ = Wall::now();
  born_ticks_ = PbTicks();

  const EntryFloats floats(floats_);
  std::string error;
  driver_ = load_module(libraries_.driver, error, true);
  if (!driver_)
    throw Refusal{wire::RunnerError::cannot_load, 0, "the challenge's driver: " + error};
  const auto open_driver = reinterpret_cast<decltype(DriverOpen)*>(driver_->symbol("DriverOpen"));
  run_driver_ = reinterpret_cast<decltype(DriverRun)*>(driver_->symbol("DriverRun"));
  const std::map<std::string, std::string> symbols = symbols_in(libraries_.functions);
  host_ = std::make_unique<EntryHost>(libraries_.entry, symbols);
  if (const auto version = host_->function<std::uint32_t()>("EntryAbiVersion")) {
    if (const std::uint32_t number = version(); number > PB_ABI_VERSION) {
      throw Refusal{wire::RunnerError::newer_abi, number};
    }
  }
  if (const auto author = host_->function<const char*()>("EntryAuthor")) {
    if (const char* name = author()) copy_text(name, status_.author);
  }
  if (const auto setup = host_->function<int()>("EntrySetup")) {
    if (const int result = setup(); result != 0)
      throw Refusal{wire::RunnerError::setup_failed, result};
  }
  for (const auto& [name, symbol] : symbols) {
    if (host_->function<void()>(name.c_str()) == nullptr)
      throw Refusal{wire::RunnerError::missing_symbol, 0, name};
  }
  open_driver(host_.get());
  host_->throw_if_short_of_memory();
}

void Server::touch(wire::Extent extent) {
  constexpr std::size_t page = 4096;
  volatile std::byte* answers = answers_;
  const volatile std::byte* cases = cases_;
  for (std::size_t at = 0; at < extent.answer_bytes; at += page) answers[at] = std::byte{};
  for (std::size_t at = 0; at < extent.case_bytes + wire::shift_range; at += page) {
    [[maybe_unused]] const std::byte seen = cases[at];
  }
}

// A guard page stops a read past the end too, and stops it where it happens.
void Server::run_guarded(PbRun& run, std::size_t bytes) {
  if (guarded_ == nullptr) guarded_ = host_->lend(most_guarded_bytes, 1, "its output buffer");
  host_->throw_if_short_of_memory();
  auto* const copy = reinterpret_cast<unsigned char*>(guarded_ + most_guarded_bytes - bytes);
  unsigned char* const answer = std::exchange(run.answers, copy);
  std::copy_n(answer, bytes, copy);
  run_driver_(&run, 1);
  std::copy_n(copy, bytes, answer);
  run.answers = answer + (run.answers - copy);
}

void Server::run(const wire::Command& command) {
  auto* const answers = reinterpret_cast<unsigned char*>(answers_);
  PbRun run{reinterpret_cast<const unsigned char*>(cases_ + command.shifts.cases), answers,
            &status_.cases_done, command.handling.flags};
  const std::size_t guarded = command.handling.guarded_bytes;
  std::size_t marks = 1;
  while (std::uint64_t{command.cases_per_cycle} << (marks - 1) < command.cases) ++marks;

  std::array<Wall::time_point, std::tuple_size_v<decltype(status_.mark_ns)>> starts{};
  Wall::time_point end;
  {
    const EntryFloats floats(floats_);
    std::uint32_t left = command.cases;
    for (std::size_t mark = marks; mark-- > 0;) {
      const std::uint32_t after = mark == 0 ? 0 : command.cases_per_cycle << (mark - 1);
      run.flags = command.handling.flags;
      if (left > command.cases_per_cycle * wire::clocked_cycles)
        run.flags &= ~std::uint32_t{PB_CLOCKED};
      starts[mark] = Wall::now();
      if (guarded > 0 && guarded <= most_guarded_bytes) {
        run_guarded(run, guarded);
      } else if (run_driver_(&run, left - after) == 0) {
        break;
      }
      left = after;
    }
    end = Wall::now();
  }
  for (std::size_t mark = 0; mark < marks; ++mark)
    status_.mark_ns[mark] = Nanoseconds(end - starts[mark]).count();
  status_.answer_bytes = run.answers - answers;
  status_.ns_per_tick =
      Nanoseconds(Wall::now() - born_).count() / static_cast<double>(PbTicks() - born_ticks_);
  if (const char* buffer = host_->overrun_buffer())
    throw Refusal{wire::RunnerError::overrun, 0, buffer};
}

void Server::note_bad_address(std::uintptr_t address) const {
  if (const char* buffer = host_ ? host_->buffer_guarded_at(address) : nullptr) {
    report_error(status_, wire::RunnerError::overrun, 0, buffer);
  } else if (address - reinterpret_cast<std::uintptr_t>(cases_) < case_bytes_) {
    report_error(status_, wire::RunnerError::wrote_input);
  } else {
    report_error(status_, wire::RunnerError::bad_address, static_cast<std::int64_t>(address));
  }
}

void report_error(wire::Status& status, wire::RunnerError error, std::int64_t code,
                  const char* message) {
  status.error = error;
  status.code = code;
  copy_text(message, status.message);
}

void report_refused_file(wire::Status& status, const char* path) {
  copy_text(path, status.refused_file);
}

}  // namespace pb::runner
