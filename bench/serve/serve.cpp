#include "serve/serve.hpp"

#include <fmt/format.h>

#include <csignal>

#include "judge/launching/sandbox.hpp"
#include "serve/bench_process.hpp"
#include "serve/judging.hpp"
#include "serve/publishing.hpp"
#include "serve/site.hpp"
#include "support/errors.hpp"
#include "support/hidden_files.hpp"
#include "support/location.hpp"

namespace pb {
namespace {

void require_out_of_reach(const std::filesystem::path& data) {
  std::vector<std::string> readable = HiddenFiles().system_libraries();
  readable.insert(readable.end(), {"/usr", "/lib", "/lib64"});
  for (const std::string& folder : readable) {
    if (Location(data).is_within(Location(folder)))
      throw UsageError(fmt::format(
          "entries and compilers can read {}: give --data a folder outside it", folder));
  }
}

}  // namespace

void serve_contest(SiteOptions options) {
  const Sandbox guards = available_guards();
  if (!guards.landlock || !guards.seccomp)
    throw UsageError(
        "the site runs untrusted code, so it needs Linux 5.13 or later, with Landlock and seccomp");
  require_out_of_reach(options.data);
  // A mistake in it should leave no folder behind.
  ContestFile::read(options.contest_file);
  options.data = std::filesystem::absolute(options.data);
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  HttpServer server(options.listen);
  Live live(std::move(options));
  setenv("XDG_CACHE_HOME", (live.options.data / "cache").c_str(), 1);
  fresh_folder(live.options.data / "work");
  live.load_task(false);
  publish(live);

  Site site(live);
  const Judging judging(live);
  std::string text = fmt::format("The site is at {0}/\nThe organiser's link is {0}/sign-in#{1}\n",
                                 server.url(), site.organisers_token());
  if (const std::string code = live.store.get(fact::invitation); !code.empty())
    text += fmt::format("The invitation code is {}\n", code);
  live.options.print(text);
  server.run(site);
}

}  // namespace pb
