#include <dlfcn.h>
#include <sys/mman.h>

#include <boost/dll/shared_library.hpp>

#include "runner/system.hpp"

namespace pb::runner {
namespace {

boost::dll::load_mode::type load_mode() {
  namespace mode = boost::dll::load_mode;
  // Deep binding makes an entry's own step() or advance() win over glibc's functions of those
  // names. The sanitizers refuse it, since they depend on being bound first.
  const bool sanitized = dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") != nullptr;
  return sanitized ? mode::rtld_now : mode::rtld_now | mode::rtld_deepbind;
}

struct SharedObject final : Module {
  void* symbol(const char* name) override {
    return library.has(name) ? &library.get<char>(name) : nullptr;
  }

  boost::dll::shared_library library;
};

}  // namespace

std::unique_ptr<Module> load_module(const std::string& path, std::string& error, bool provides) {
  auto object = std::make_unique<SharedObject>();
  std::error_code code;
  namespace mode = boost::dll::load_mode;
  object->library.load(path, code, load_mode() | (provides ? mode::rtld_global : mode::rtld_local));
  if (!code) return object;
  // Boost's own code is the same for every cause.
  const char* cause = dlerror();
  error = cause != nullptr ? cause : code.message();
  return nullptr;
}

std::byte* map_with_guard(std::size_t bytes, std::size_t guard_bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  auto* const base = static_cast<std::byte*>(memory);
  mprotect(base + bytes - guard_bytes, guard_bytes, PROT_NONE);
  return base;
}

void unmap(std::byte* memory, std::size_t bytes) { munmap(memory, bytes); }

}  // namespace pb::runner
