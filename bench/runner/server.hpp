#pragma once

#include <cfenv>
#include <chrono>
#include <memory>
#include <string>

#include "runner/entry_host.hpp"

namespace pb::runner {

// What a runner is to load.
struct Libraries {
  std::string driver;
  std::string entry;

  // What the entry must export, with commas between. NAME=SYMBOL is one that has C++ linkage.
  std::string functions;
};

// Carries out the judge's commands on one entry, in whatever process it finds itself.
class Server {
 public:
  // `memory` is laid out as wire::MemoryLayout(capacity) says.
  Server(Libraries libraries, std::byte* memory, wire::Extent capacity);

  // Any trouble is left in the shared status.
  void serve(const wire::Command& command);

  // Leaves in the shared status what a fault at this address means. Safe in a signal handler.
  void note_bad_address(std::uintptr_t address) const;

 private:
  using Wall = std::chrono::steady_clock;

  void load(wire::Shifts shifts);
  void touch(wire::Extent extent);
  void run(const wire::Command& command);
  void run_guarded(PbRun& run, std::size_t bytes);

  Libraries libraries_;
  wire::Status& status_;
  std::byte* answers_;
  const std::byte* cases_;
  std::size_t case_bytes_;
  std::vector<std::byte> heap_gap_;
  std::unique_ptr<EntryHost> host_;
  std::unique_ptr<Module> driver_;
  decltype(DriverRun)* run_driver_ = nullptr;
  std::byte* guarded_ = nullptr;
  std::fenv_t floats_{};  // the entry's, between its turns
  Wall::time_point born_;
  std::uint64_t born_ticks_ = 0;
};

// Both are safe in a signal handler.
void report_error(wire::Status& status, wire::RunnerError error, std::int64_t code = 0,
                  const char* message = "");
void report_refused_file(wire::Status& status, const char* path);

}  // namespace pb::runner
