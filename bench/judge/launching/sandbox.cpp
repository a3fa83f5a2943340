#include "judge/launching/sandbox.hpp"

#include <fmt/format.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace pb {
namespace {

std::string what_is_missing(const Sandbox& sandbox) {
  if (sandbox.seccomp) return "Landlock, so entries could read any file that you can";
  if (sandbox.landlock) return "seccomp, so entries could start processes and open sockets";
  return "Landlock and seccomp, so entries could do anything that your account can";
}

}  // namespace

bool is_under_valgrind() {
  return env_var("LD_PRELOAD").value_or("").find("vgpreload") != std::string::npos;
}

Sandbox available_guards() {
  Sandbox sandbox;
  // It has neither, and complains at length if it is asked.
  if (is_under_valgrind()) return sandbox;
  const long abi =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  sandbox.landlock = abi >= 1;
  sandbox.landlock_abi = sandbox.landlock ? static_cast<std::uint32_t>(abi) : 0;
  // A kernel that has filters gets as far as finding that there is none to read.
  sandbox.seccomp =
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr) < 0 && errno == EFAULT;
  return sandbox;
}

Sandbox choose_guards(std::string_view mode, Sandbox available) {
  if (mode != "auto" && mode != "strict" && mode != "off") {
    throw UsageError(fmt::format("--sandbox takes auto, strict or off, not '{}'", mode));
  }
  if (mode == "strict") require_guards({"strict", available.seccomp, available.landlock});
  if (mode == "off") available = {};
  available.mode = mode;
  return available;
}

void require_guards(const Sandbox& sandbox) {
  if (sandbox.mode == "off" || (sandbox.landlock && sandbox.seccomp)) return;
  if (is_under_valgrind())
    throw UsageError(
        "valgrind cannot run the sandbox: give --sandbox off if you trust the challenge and the "
        "entry");
  throw UsageError(
      fmt::format("this system lacks {}. Use Linux 5.13 or later with Landlock enabled, or give "
                  "--sandbox off if you trust every entry",
                  what_is_missing(sandbox)));
}

std::optional<Warning> sandbox_warning(const Sandbox& sandbox) {
  if (sandbox.mode != "off") return std::nullopt;
  return Warning{"sandbox-off",
                 "The sandbox is off, so entries can do anything that your account can. Leave out "
                 "--sandbox off for code that you do not trust."};
}

}  // namespace pb
