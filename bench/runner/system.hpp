#pragma once

// What the runner needs of Linux or of Windows, each of which has a file for it.

#include <cstddef>
#include <memory>
#include <string>

namespace pb::runner {

// A loaded library.
class Module {
 public:
  virtual ~Module() = default;

  // Null if it does not export that.
  virtual void* symbol(const char* name) = 0;

  // Where the system can, gives this process its own copy of what it has mapped from the file. The
  // file's pages would bring the same luck in the caches to every round.
  virtual void renew_pages() {}
};

// Runs the library's constructors. On failure it gives null, and the loader's words in `error`. On
// Linux, the libraries that are loaded later can call the functions of one that `provides`.
std::unique_ptr<Module> load_module(const std::string& path, std::string& error,
                                    bool provides = false);

// Zeroed pages, of which the last `guard_bytes` cannot be touched. Null if there is no room.
std::byte* map_with_guard(std::size_t bytes, std::size_t guard_bytes);
void unmap(std::byte* memory, std::size_t bytes);

}  // namespace pb::runner
