#pragma once

#include <cfenv>
#include <chrono>
#include <memory>
#include <string>

#include "runner/entry_host.hpp"

namespace pb::runner {

// Carries out the judge's commands on one entry, in whatever process it finds itself.
class Server {
 public:
  // `memory` is laid out as wire::Layout(capacity) says.
  Server(std::string challenge, std::string entry_path, std::byte* memory, wire::Extent capacity);

  // Any trouble is left in the shared status.
  void serve(const wire::Command& command);

  // Leaves in the shared status what a fault at this address means. Safe in a signal handler.
  void note_bad_address(std::uintptr_t address) const;

 private:
  using Clock = std::chrono::steady_clock;

  void load();
  void touch(wire::Extent extent);
  void run(const wire::Command& command);

  std::string challenge_;
  std::string entry_path_;
  wire::Status& status_;
  std::byte* answers_;
  const std::byte* cases_;
  std::size_t case_bytes_;
  std::unique_ptr<EntryHost> host_;
  std::unique_ptr<wire::Calls> calls_;
  std::fenv_t floats_{};  // the entry's, between its turns
  Clock::time_point born_;
  std::uint64_t born_ticks_ = 0;
};

// Both are safe in a signal handler.
void report_trouble(wire::Status& status, wire::Trouble trouble, std::int64_t code = 0,
                    const char* message = "");
void report_refused_file(wire::Status& status, const char* path);

}  // namespace pb::runner
