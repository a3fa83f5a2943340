#include "runner/system.hpp"

#include <windows.h>

namespace pb::runner {
namespace {

// It is never unloaded: the judge kills the runner.
class Dll final : public Module {
 public:
  explicit Dll(HMODULE handle) : handle_(handle) {}

  void* symbol(const char* name) override {
    return reinterpret_cast<void*>(GetProcAddress(handle_, name));
  }

 private:
  HMODULE handle_;
};

std::string cause_of(DWORD error) {
  if (error == ERROR_MOD_NOT_FOUND) return "a DLL that it needs was not found";
  if (error == ERROR_PROC_NOT_FOUND) return "a function that it imports was not found";
  if (error == ERROR_DLL_INIT_FAILED) return "its DllMain failed";
  if (error == ERROR_NOACCESS) return "it crashed in DllMain or a constructor";
  return "Windows error " + std::to_string(error);
}

}  // namespace

std::unique_ptr<Module> load_module(const std::string& path, std::string& error,
                                    bool /*provides*/) {
  std::wstring wide(path.size(), L'\0');
  const auto size = static_cast<int>(path.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), size, wide.data(), size));
  // The flag finds the DLLs that lie beside it.
  if (HMODULE handle = LoadLibraryExW(wide.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH)) {
    return std::make_unique<Dll>(handle);
  }
  error = cause_of(GetLastError());
  return nullptr;
}

std::byte* map_with_guard(std::size_t bytes, std::size_t guard_bytes) {
  void* memory = VirtualAlloc(nullptr, bytes, MEM_RESERVE, PAGE_NOACCESS);
  if (memory == nullptr) return nullptr;
  return static_cast<std::byte*>(
      VirtualAlloc(memory, bytes - guard_bytes, MEM_COMMIT, PAGE_READWRITE));
}

void unmap(std::byte* memory, std::size_t /*bytes*/) { VirtualFree(memory, 0, MEM_RELEASE); }

}  // namespace pb::runner
