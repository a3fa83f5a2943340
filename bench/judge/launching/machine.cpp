#include "judge/launching/machine.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "judge/launching/control_group.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "wire/protocol.hpp"

namespace pb {
namespace {

std::string_view field(std::string_view text, std::string_view key) {
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t colon = line.find(':');
    if (colon != std::string_view::npos && trimmed(line.substr(0, colon)) == key) {
      return trimmed(line.substr(colon + 1));
    }
  }
  return {};
}

std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::uint64_t total_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

void set_soft_limit(int resource, rlim_t wanted) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  setrlimit(resource, &limit);
}

std::string physical_core_of(int core) {
  return read_system_file(
      fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", core));
}

}  // namespace

Machine describe_machine() {
  utsname system{};
  uname(&system);
  const std::string cpu(field(read_system_file("/proc/cpuinfo"), "model name"));
  return {.cpu = cpu.empty() ? system.machine : cpu,
          .cores = static_cast<std::uint32_t>(sysconf(_SC_NPROCESSORS_ONLN)),
          .memory_bytes = total_memory(),
          .system = fmt::format("{} {} {}", system.sysname, system.release, system.machine)};
}

std::uint64_t available_memory() {
  std::uint64_t bytes = kib_field(read_system_file("/proc/meminfo"), "MemAvailable");
  if (bytes == 0) bytes = total_memory() / 2;
  return std::min(bytes, memory_left_in_groups().value_or(bytes));
}

void prepare_for_children() {
  set_soft_limit(RLIMIT_STACK, wire::stack_bytes);
  set_soft_limit(RLIMIT_NOFILE, 8192);
  if (const int persona = personality(0xffffffff); persona > 0) {
    personality(persona & ~ADDR_NO_RANDOMIZE);
  }
}

std::optional<int> pin_to_one_core() {
  allowed_cores();
  const int core = sched_getcpu();
  if (core < 0 || core >= CPU_SETSIZE) return std::nullopt;
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  if (sched_setaffinity(0, sizeof cores, &cores) != 0) return std::nullopt;
  return core;
}

std::vector<int> cores_for(std::size_t threads) {
  std::vector<int> all = allowed_cores();
  std::rotate(all.begin(), std::ranges::find(all, sched_getcpu()), all.end());
  std::vector<int> chosen;
  std::vector<int> siblings;
  std::set<std::string> taken;
  for (const int core : all) {
    if (chosen.size() == threads) break;
    (taken.insert(physical_core_of(core)).second ? chosen : siblings).push_back(core);
  }
  chosen.insert(chosen.end(), siblings.begin(), siblings.end());
  chosen.resize(std::min(threads, chosen.size()));
  return chosen;
}

std::vector<int> cores_apart_from(std::span<const int> taken) {
  std::vector<int> others = allowed_cores();
  std::erase_if(others, [&](int core) { return std::ranges::count(taken, core) > 0; });
  std::vector<int> apart = others;
  std::erase_if(apart, [&](int core) {
    return std::ranges::count(taken, physical_core_of(core), physical_core_of) > 0;
  });
  return apart.empty() ? others : apart;
}

bool try_cores(pid_t process, std::span<const int> cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(core, &set);
  return sched_setaffinity(process, sizeof set, &set) == 0;
}

void keep_to_cores(pid_t process, std::span<const int> cores) {
  if (!try_cores(process, cores) && cores.size() > 1)
    throw_system_error("cannot pin a runner to its cores");
}

std::uint64_t kib_field(std::string_view text, std::string_view key) {
  return leading_number(field(text, key)) * 1024;
}

}  // namespace pb
