#include "runner/entry_host.hpp"

#include <algorithm>

namespace pb::runner {
namespace {

// A multiple of every page size in use.
constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::byte canary{0xa5};

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

EntryHost::EntryHost(const std::string& path, std::map<std::string, std::string> symbols)
    : PbHost{[](PbHost* host, const char* name) {
               return static_cast<EntryHost*>(host)->function<void()>(name);
             },
             [](PbHost* host, std::size_t bytes, std::size_t alignment, const char* name) -> void* {
               return static_cast<EntryHost*>(host)->lend(bytes, alignment, name);
             }},
      symbols_(std::move(symbols)) {
  std::string error;
  library_ = load_module(path, error);
  if (!library_) throw Refusal{wire::RunnerError::cannot_load, 0, error};
}

EntryHost::~EntryHost() {
  for (const Buffer& buffer : buffers_) unmap(buffer.mapping.data(), buffer.mapping.size());
}

void EntryHost::throw_if_short_of_memory() const {
  if (not_lent_ != nullptr) throw Refusal{wire::RunnerError::out_of_memory, 0, not_lent_};
}

std::byte* EntryHost::lend(std::size_t bytes, std::size_t alignment, const char* name) {
  // Only a page's alignment comes by itself.
  const std::size_t usable = round_up(bytes + (alignment > 4096 ? alignment : 0), guard_bytes);
  std::byte* const base = (bytes | alignment) > SIZE_MAX / 4
                              ? nullptr
                              : map_with_guard(usable + guard_bytes, guard_bytes);
  if (base == nullptr) {
    not_lent_ = name;
    return nullptr;
  }

  std::byte* const guard = base + usable;
  std::byte* const start =
      guard - bytes -
      reinterpret_cast<std::uintptr_t>(guard - bytes) % std::max<std::size_t>(alignment, 1);
  const std::span slack(start + bytes, std::min(guard, start + bytes + guard_bytes));

  std::ranges::fill(slack, canary);
  buffers_.push_back({{base, usable + guard_bytes}, slack, name});
  return start;
}

const char* EntryHost::buffer_guarded_at(std::uintptr_t address) const {
  for (const Buffer& buffer : buffers_) {
    const auto guard = reinterpret_cast<std::uintptr_t>(buffer.mapping.last(guard_bytes).data());
    if (address - guard < guard_bytes) return buffer.name;
  }
  return nullptr;
}

const char* EntryHost::overrun_buffer() const {
  for (const Buffer& buffer : buffers_) {
    if (std::ranges::any_of(buffer.slack, [](std::byte b) { return b != canary; })) {
      return buffer.name;
    }
  }
  return nullptr;
}

}  // namespace pb::runner
