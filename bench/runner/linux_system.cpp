#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <boost/dll/shared_library.hpp>
#include <span>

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

// If the system refuses a step, the pages stay as they were.
void copy_segments(const dl_phdr_info& object) {
  constexpr std::size_t most_bytes = 32 << 20;
  const std::span segments(object.dlpi_phdr, object.dlpi_phnum);
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  // The loader has written to this part of the data, and then made it read-only.
  std::uintptr_t relocated_end = 0;
  for (const auto& each : segments) {
    if (each.p_type == PT_GNU_RELRO) relocated_end = each.p_vaddr + each.p_memsz;
  }
  for (const auto& each : segments) {
    if (each.p_type != PT_LOAD || each.p_filesz > most_bytes) continue;
    const bool is_data = (each.p_flags & PF_W) != 0;
    const std::uintptr_t first = std::max(each.p_vaddr, is_data ? relocated_end : 0) / page * page;
    const std::uintptr_t end = each.p_vaddr + each.p_filesz;
    if (end <= first) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    void* const start = reinterpret_cast<void*>(object.dlpi_addr + first);
    const int rights = PROT_READ | ((each.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
    if (!is_data) mprotect(start, end - first, rights | PROT_WRITE);
    madvise(start, end - first, MADV_POPULATE_WRITE);
    if (!is_data) mprotect(start, end - first, rights);
  }
}

struct SharedObject final : Module {
  void* symbol(const char* name) override {
    return library.has(name) ? &library.get<char>(name) : nullptr;
  }

  void renew_pages() override {
    link_map* own = nullptr;
    dlinfo(library.native(), RTLD_DI_LINKMAP, &own);
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t /*size*/, void* wanted) {
          if (object->dlpi_addr == static_cast<link_map*>(wanted)->l_addr) copy_segments(*object);
          return 0;
        },
        own);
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
