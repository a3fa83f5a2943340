#include "runner/entry_host.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <boost/dll/shared_library.hpp>

namespace pb::runner {
namespace {

// A multiple of every page size in use.
constexpr std::size_t guard_bytes = 64 << 10;
constexpr std::byte canary{0xa5};

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

boost::dll::load_mode::type load_mode() {
  namespace mode = boost::dll::load_mode;
  // Deep binding makes an entry's own step() or advance() win over glibc's functions of those
  // names. The sanitizers refuse it, since they depend on being bound first.
  const bool sanitized = dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr;
  return sanitized ? mode::rtld_now : mode::rtld_now | mode::rtld_deepbind;
}

}  // namespace

EntryHost::EntryHost(const std::string& path)
    : library_(std::make_unique<boost::dll::shared_library>()) {
  std::error_code error;
  library_->load(path, error, load_mode());
  if (error) {
    // Boost's own code is the same for every cause.
    const char* cause = dlerror();
    throw Refusal{wire::Trouble::cannot_load, 0, cause != nullptr ? cause : error.message()};
  }
}

EntryHost::~EntryHost() {
  for (const Buffer& buffer : buffers_) munmap(buffer.mapping.data(), buffer.mapping.size());
}

void* EntryHost::find(const char* name, bool required) {
  if (library_->has(name)) return &library_->get<char>(name);
  if (required) throw Refusal{wire::Trouble::missing_symbol, 0, name};
  return nullptr;
}

std::span<std::byte> EntryHost::guarded(std::size_t bytes, std::size_t alignment,
                                        const char* name) {
  const std::size_t usable = round_up(bytes, guard_bytes);
  void* memory = bytes > SIZE_MAX / 2 ? MAP_FAILED
                                      : mmap(nullptr, usable + guard_bytes, PROT_READ | PROT_WRITE,
                                             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw Refusal{wire::Trouble::out_of_memory, 0, name};

  auto* const base = static_cast<std::byte*>(memory);
  std::byte* const guard = base + usable;
  std::byte* const start = guard - round_up(bytes, alignment);
  mprotect(guard, guard_bytes, PROT_NONE);
  std::fill(start + bytes, guard, canary);
  buffers_.push_back({{base, usable + guard_bytes}, {start + bytes, guard}, name});
  return {start, bytes};
}

const char* EntryHost::buffer_guarded_at(const void* address) const {
  for (const Buffer& buffer : buffers_) {
    const auto guard = reinterpret_cast<std::uintptr_t>(buffer.mapping.last(guard_bytes).data());
    if (reinterpret_cast<std::uintptr_t>(address) - guard < guard_bytes) return buffer.name;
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
