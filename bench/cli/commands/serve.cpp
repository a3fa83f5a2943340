#include "serve/serve.hpp"

#include <mutex>

#include "cli/commands/commands.hpp"
#include "cli/planning/reports.hpp"
#include "cli/terminal/console.hpp"
#include "contest/season.hpp"
#include "record/json.hpp"
#include "support/errors.hpp"

namespace pb {

Syntax serve_syntax() {
  return {
      "serve",
      "Usage: bench serve --contest FILE.toml [OPTION...] [PAST-RESULTS.json...]\n\n"
      "Runs the contest as a website, where contestants submit entries and watch the board. It\n"
      "prints the site's address and the organiser's link. Given the records of past contests,\n"
      "the site also shows the season's standings.\n",
      {{"Options",
        {{"contest", "FILE.toml", "the contest file"},
         {"listen", "HOST:PORT",
          "the address to listen on (default: 127.0.0.1:8080, which only this machine can reach)"},
         {"data", "DIR",
          "the folder where the site stores its data (default: FILE.site, beside the contest "
          "file)"},
         points_option}},
       {"Limits for each contestant",
        {{"max-size", "MIB", "the largest submission allowed, in MiB (default: 8)"},
         {"max-waiting", "N", "how many submissions may be waiting to be judged (default: 3)"},
         {"max-per-hour", "N", "how many submissions may be sent in an hour (default: 30)"}}}},
      SIZE_MAX};
}

Exit serve_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  const std::optional<std::string> contest = arguments.text("contest");
  if (!contest) throw UsageError("say which contest, as in: bench serve --contest contest.toml");
  std::mutex telling;
  SiteOptions options{.contest_file = *contest,
                      .data = arguments.text("data").value_or(
                          std::filesystem::path(*contest).replace_extension(".site")),
                      .listen = arguments.text("listen").value_or("127.0.0.1:8080"),
                      .most_bytes = arguments.whole("max-size", 1, 256).value_or(8) << 20,
                      .most_waiting = arguments.whole("max-waiting", 1, 1000).value_or(3),
                      .most_per_hour = arguments.whole("max-per-hour", 1, 100'000).value_or(30),
                      .season_points = season_points(arguments.text("points")),
                      .print = print,
                      .tell = [&](std::string_view kind, std::string_view message) {
                        const std::scoped_lock lock(telling);
                        tell(kind, message);
                      }};
  for (const std::string& path : arguments.operands())
    options.past_contests.push_back(read_record(path));
  serve_contest(std::move(options));
  return Exit::fine;
}

}  // namespace pb
