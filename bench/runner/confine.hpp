#pragma once

#include <linux/filter.h>
#include <sys/types.h>

// Confinement. None of it needs root, namespaces or cgroups, and none of it can be undone. Each
// function throws std::system_error if the kernel refuses.

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace pb::runner {

// The process gets this signal when the judge ends, and ends now if the judge already has.
void die_with(pid_t judge, int signal = SIGKILL);

// Lets the process map `bytes` more than it has now, not counting its stack, and dump no core.
void limit_memory(std::uint64_t bytes);

// What the C library reserves for each thread after the first, whether it is used or not.
std::uint64_t room_for_threads(unsigned threads);

// So many open descriptors, and so many bytes in a file that it writes.
void limit_files(std::uint64_t count, std::uint64_t bytes);

void forbid_new_privileges();

// Gives up root's capabilities, and any way of gaining new ones.
void drop_privileges();

// Landlock: the process may read these files and folders and a few harmless ones, and change
// nothing. It may list the folders in `listable`. With `threads`, the list of the machine's cores
// is hidden, so the C library counts those that the process may run on.
void restrict_files(std::span<const std::string> readable, const std::string& listable = "",
                    bool threads = false);

// seccomp: a system call that a plain entry has no need of raises SIGSYS.
void restrict_system_calls(bool threads);

// For a referee, which maps the memory of many runners, so only its own counts. It gets no
// stand-ins: it may open files to read them, make files in memory, and exchange descriptors with
// the judge.
void limit_referee(std::uint64_t bytes);
void restrict_referee_calls();

// For whole programs. The guards are made once, and each program's process sets them with plain
// system calls just before it starts. The first gives a Landlock ruleset's descriptor. The second
// gives a filter in which `own_pid_mark` stands for the process's own number.
int program_file_rules(std::span<const std::string> runnable, bool threads);
void allow_own_facts(int file_rules);  // in the process itself, with plain system calls
std::vector<sock_filter> program_filter(bool threads, bool processes);
constexpr std::uint32_t own_pid_mark = 0x7062'7069;
void limit_programs(std::uint64_t output_bytes, bool threads);

// From now on, this process's descendants must ask before they start a thread or a process, and the
// result is the descriptor on which they do. A clone with CLONE_PIDFD, which they may not make,
// goes unasked.
int make_clones_ask();

// The same three for a compiler. It may read and run the files and folders of `tools`, write in
// `work_folder`, and open no socket.
void limit_compiler();
void restrict_compiler_files(std::span<const std::string> tools, const std::string& work_folder);
void restrict_tool_calls();

inline void require(bool succeeded, const char* what) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace pb::runner
