#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/system.hpp"
#include "wire/calls.hpp"
#include "wire/protocol.hpp"

namespace pb::runner {

// Why an entry cannot be used any further.
struct Refusal {
  wire::Trouble trouble = wire::Trouble::none;
  std::int64_t code = 0;
  std::string message;
};

// A loaded entry and the buffers lent to it.
class EntryHost final : public wire::Host {
 public:
  // Runs the library's constructors. Throws Refusal.
  explicit EntryHost(const std::string& path);
  ~EntryHost() override;

  std::span<std::byte> guarded(std::size_t bytes, std::size_t alignment, const char* name) override;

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

  void* find(const char* name, bool required) override;

  std::unique_ptr<Module> library_;
  std::vector<Buffer> buffers_;
};

}  // namespace pb::runner
