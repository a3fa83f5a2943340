#pragma once

#include <puzzlebench/driver.h>

#include <optional>
#include <span>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runner/system.hpp"
#include "wire/protocol.hpp"

namespace pb::runner {

// Why an entry cannot be used any further.
struct Refusal {
  wire::RunnerError error = wire::RunnerError::none;
  std::int64_t code = 0;
  std::string message;
};

// A loaded entry and the buffers lent to it.
class EntryHost final : public PbHost {
 public:
  // Runs the library's constructors. `symbols` are by their functions' names. Throws Refusal.
  EntryHost(const std::string& path, std::map<std::string, std::string> symbols);
  EntryHost(const EntryHost&) = delete;
  EntryHost& operator=(const EntryHost&) = delete;
  ~EntryHost();

  // Null if the entry does not export it.
  template <typename Function>
  Function* function(const char* name) {
    const auto known = symbols_.find(name);
    return reinterpret_cast<Function*>(
        library_->symbol(known == symbols_.end() ? name : known->second.c_str()));
  }

  void renew_pages() { library_->renew_pages(); }

  // As PbHost::guarded. After a null, `throw_if_short_of_memory` throws Refusal.
  std::byte* lend(std::size_t bytes, std::size_t alignment, const char* name);
  void throw_if_short_of_memory() const;

  // The name of the buffer whose guard page holds `address`, or null. Safe in a signal handler.
  [[nodiscard]] const char* buffer_guarded_at(std::uintptr_t address) const;

  // The name of a buffer that was overrun by too little to reach its guard page, or null.
  [[nodiscard]] const char* overrun_buffer() const;

 private:
  struct Buffer {
    std::span<std::byte> mapping;
    std::span<std::byte> slack;  // between the buffer and its guard
    const char* name;
  };

  std::map<std::string, std::string> symbols_;
  std::unique_ptr<Module> library_;
  std::vector<Buffer> buffers_;
  const char* not_lent_ = nullptr;
};

}  // namespace pb::runner
