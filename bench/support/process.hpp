#pragma once

// Starting other programs. No shell is involved.

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace pb {

struct Program {
  std::vector<std::string> arguments;  // the first is its path
  std::vector<std::string> environment;
};

// It starts in a process group of its own, with nothing on its standard input, and with no
// descriptors but these: each pair is ours, then its number there.
pid_t spawn(const Program& program, const std::vector<std::pair<int, int>>& descriptors);

struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

struct SocketPair {
  SocketPair();

  Descriptor ours;
  Descriptor theirs;
};

// For our end, since no child may be able to hold the judge up.
Descriptor non_blocking(Descriptor end);

// "SIGSEGV (Segmentation fault)".
std::string signal_name(int signal);

// As waitpid gives it.
int wait_for(pid_t pid);

// What a trusted program prints, if it succeeds. It runs in the root folder.
std::optional<std::string> output_of(const Program& program);

// Everywhere that PATH has this program, in order. A name with a slash is just that file.
std::vector<std::filesystem::path> find_programs(const std::string& name);

// Nothing if it is not set, or is empty.
std::optional<std::string> env_var(const char* name);

}  // namespace pb
