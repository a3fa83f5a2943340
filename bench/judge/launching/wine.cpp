// Wine usually fills a prefix of 700 MB and starts a handful of services. A DLL that only computes
// needs neither: the prefix here is three links, and wineboot is switched off. So there is no other
// Windows process into which an entry could move work, off its clock.

#include "judge/launching/wine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "judge/launching/wine_filter.hpp"
#include "support/cache.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

struct Wine {
  fs::path loader;
  fs::path home;  // the folder that it is installed in, such as /usr or /opt/wine-stable
  fs::path libraries;
};

std::optional<Wine> wine_at(const fs::path& program) {
  std::error_code error;
  const fs::path loader = fs::canonical(program, error);
  if (!fs::is_regular_file(loader, error)) return std::nullopt;
  for (fs::path home = loader.parent_path(); home.has_relative_path(); home = home.parent_path()) {
    for (const char* folder : {"lib/x86_64-linux-gnu", "lib64", "lib"}) {
      const fs::path libraries = home / folder / "wine/x86_64-windows";
      if (fs::is_directory(libraries, error)) return Wine{loader, home, libraries};
    }
  }
  return std::nullopt;
}

// Where Debian and Ubuntu put it. PB_WINE names another loader.
std::optional<Wine> find_wine() {
  if (const std::optional<std::string> chosen = env_var("PB_WINE")) return wine_at(*chosen);
  const std::optional<Wine> older = wine_at("/usr/lib/wine/wine64");
  return older ? older : wine_at("/usr/lib/wine/wine");
}

std::vector<std::pair<fs::path, fs::path>> prefix_links(const Wine& wine) {
  return {{"drive_c/windows/system32", wine.libraries},
          {"dosdevices/c:", "../drive_c"},
          {"dosdevices/z:", "/"}};
}

// Bubblewrap's words for showing the programs and libraries under `home`, less what is hidden.
Words programs_in(const fs::path& home, const HiddenFiles& hidden) {
  Words words;
  for (const char* part : {"bin", "lib", "lib64", "share/wine"}) {
    const fs::path folder = home / part;
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error) continue;
    words.insert(words.end(), {"--ro-bind", folder, folder});
    std::optional<fs::path> covered;
    for (const fs::path& path : hidden.within(folder)) {
      if (covered && is_below(path, *covered)) continue;
      covered = path;
      const fs::path place = folder / path.lexically_relative(real);
      const Words cover = fs::is_directory(path, error)
                              ? Words{"--tmpfs", place, "--remount-ro", place}
                              : Words{"--ro-bind", "/dev/null", place};
      words.insert(words.end(), cover.begin(), cover.end());
    }
  }
  return words;
}

// A few devices, a small /tmp, and nothing else. Empty if it cannot be had.
const Words& bare_sandbox() {
  static const Words words = [] {
    const std::vector<fs::path> found = find_programs("bwrap");
    if (found.empty()) return Words{};
    Words start{found.front(),   "--unshare-all", "--die-with-parent",
                "--new-session", "--as-pid-1",    "--cap-drop",
                "ALL",           "--proc",        "/proc",
                "--remount-ro",  "/proc"};
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"})
      start.insert(start.end(), {"--dev-bind", device, device});
    // Before version 0.8, bubblewrap cannot limit the size.
    for (const Words& temporary :
         {Words{"--size", "67108864", "--tmpfs", "/tmp"}, Words{"--tmpfs", "/tmp"}}) {
      Words whole = start;
      whole.insert(whole.end(), temporary.begin(), temporary.end());
      Words trial = whole;
      for (const char* home : {"/", "/usr"})
        std::ranges::move(programs_in(home, {}), std::back_inserter(trial));
      trial.emplace_back("/bin/true");
      if (output_of({trial})) return whole;
    }
    return Words{};
  }();
  return words;
}

bool wine_has(const Wine& wine, const std::string& library) {
  const std::string name = lower_case(library);
  std::error_code error;
  return name.starts_with("api-ms-") || name.starts_with("ext-ms-") ||
         (name.find('/') == std::string::npos && fs::exists(wine.libraries / name, error));
}

std::string hex(std::string_view bytes) {
  return fmt::format("{:02x}",
                     fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
}

std::string windows_path(const fs::path& path) {
  return hex("Z:" + replaced(path.string(), "/", "\\"));
}

fs::path prefix_in_cache(const Wine& wine) {
  fs::path prefix = cache_folder("wine");
  for (const auto& [link, target] : prefix_links(wine)) {
    std::error_code there_already;
    fs::create_directories((prefix / link).parent_path());
    fs::create_directory_symlink(target, prefix / link, there_already);
  }
  return prefix;
}

}  // namespace

std::optional<LoadProblem> wine_problem(const fs::path& runner, const Entrant& entrant,
                                        const Sandbox& sandbox) {
  const std::optional<Wine> wine = find_wine();
  std::error_code error;
  if (!wine || !fs::exists(runner, error)) {
    return LoadProblem{
        wine ? "this bench was built without its Windows runner"
             : "a DLL needs Wine, and it is not installed",
        "install wine64, bubblewrap and g++-mingw-w64-x86-64-posix and build again, which "
        "`scripts/run --with-dll` does in a checkout"};
  }
  if (sandbox.mode != "off" && bare_sandbox().empty()) {
    return LoadProblem{
        find_programs("bwrap").empty()
            ? "a DLL needs bubblewrap for its sandbox, and it is not installed"
            : "a DLL needs bubblewrap for its sandbox, and this machine does not allow user "
              "namespaces",
        "install bubblewrap and allow user namespaces, or use --sandbox off for code that you "
        "trust"};
  }
  for (const std::string& library : entrant.imports) {
    if (wine_has(*wine, library)) continue;
    return LoadProblem{
        "a library that it needs is missing: " + library,
        "link it statically (-static, or /MT in a release build), or put it beside the entry"};
  }
  return std::nullopt;
}

Program wine_program(const fs::path& runner, const Entrant& entrant, const Sandbox& sandbox,
                     const HiddenFiles& hidden, const Driver& driver, wire::Extent capacity) {
  const Wine wine = find_wine().value();
  const bool confined = sandbox.mode != "off";
  const fs::path prefix = confined ? "/tmp/prefix" : prefix_in_cache(wine);
  const fs::path own_runner = confined ? "/runner/bench-runner.exe" : runner;
  const fs::path own_driver = confined ? "/runner/pb-driver.dll" : driver.dll;
  const fs::path own_entry = confined ? "/entry/entry.dll" : entrant.file;

  Program program{confined ? bare_sandbox() : Words{},
                  {"HOME=" + prefix.string(), "USER=entry", "LC_ALL=C.UTF-8", "WINEDEBUG=-all",
                   "WINEPREFIX=" + prefix.string(),
                   "WINEDLLOVERRIDES=wineboot.exe,winedbg.exe,conhost.exe,explorer.exe=d"}};
  const auto add = [&](const Words& words) {
    program.arguments.insert(program.arguments.end(), words.begin(), words.end());
  };
  if (confined) {
    for (const fs::path& home : std::set<fs::path>{"/", "/usr", wine.home})
      add(programs_in(home, hidden));
    for (const auto& [link, target] : prefix_links(wine)) add({"--symlink", target, prefix / link});
    add({"--ro-bind", runner, own_runner, "--ro-bind", entrant.file, own_entry});
    add({"--ro-bind", driver.dll, own_driver});
    for (const PrivateLibrary& library : entrant.private_libraries) {
      add({"--ro-bind", library.path, own_entry.parent_path() / fs::path(library.path).filename()});
    }
    add({"--remount-ro", "/", "--chdir", "/"});
  }
  add({wine.loader, own_runner, entrant.functions, std::to_string(capacity.case_bytes),
       std::to_string(capacity.answer_bytes), std::to_string(sandbox.memory_limit_bytes),
       windows_path(own_driver), windows_path(own_entry)});
  if (sandbox.seccomp) add({hex(wine_filter())});
  return program;
}

}  // namespace pb
