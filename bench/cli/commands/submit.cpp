#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "cli/commands/commands.hpp"
#include "cli/terminal/console.hpp"
#include "compile/project.hpp"
#include "intake/archive.hpp"
#include "serve/http/client.hpp"
#include "submission/sources.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Not an option, since anyone on the machine can read a command line.
std::string contestants_token() {
  std::optional<std::string> token = env_var("PB_TOKEN");
  if (!token && isatty(STDIN_FILENO) == 1) {
    if (const char* typed = getpass("Your token (set PB_TOKEN to skip this question): "))
      token = typed;
  }
  if (!token)
    throw UsageError("set PB_TOKEN to your token, which is the part of your link after the #");
  return printable(trimmed(token->substr(token->rfind('#') + 1)));
}

// What the bench would compile, or else the file itself.
FormPart upload_of(const std::filesystem::path& entry) {
  if (std::error_code error; !is_directory(entry, error) && !has_sources(entry))
    return {"files", entry.filename(), read_file(entry, std::size_t{256} << 20)};
  try {
    const FileTexts files = Project::read(entry, false).files;
    if (files.empty()) throw Uncompilable{"it has no source file", "name the file to send"};
    if (files.size() == 1)
      return {"files", std::filesystem::path(files.begin()->first).filename(),
              files.begin()->second};
    return {"files", "entry.zip", zip_of(files)};
  } catch (const Uncompilable& refusal) {
    throw UsageError(fmt::format("{}: {}; {}", entry.string(), refusal.cause, refusal.remedy));
  }
}

class SiteClient {
 public:
  // It may be given a link to any page of the site.
  explicit SiteClient(const std::string& url)
      : origin_(url.substr(
            0, url.find_first_of("/#",
                                 url.find("://") == std::string::npos ? 0 : url.find("://") + 3))),
        headers_{"Authorization: Bearer " + contestants_token(), "Accept: application/json"} {}

  [[nodiscard]] const std::string& origin() const { return origin_; }

  // It goes on trying for a while, if the site may only be busy or starting again.
  [[nodiscard]] nlohmann::json ask(const std::string& path, const std::optional<Form>& form,
                                   int tries) const {
    for (;; std::this_thread::sleep_for(std::chrono::seconds(1))) {
      const HttpResponse response = http_fetch(origin_ + path, headers_, form);
      const bool may_pass =
          response.status == 0 || response.status >= 502 || (response.status == 429 && !form);
      if (may_pass && --tries > 0) continue;
      if (response.status == 0)
        throw UsageError(fmt::format("no answer from {}: {}", origin_, *response.body));
      nlohmann::json facts = nlohmann::json::parse(*response.body, nullptr, false);
      if (response.status < 300 && facts.contains("id")) return facts;
      const auto type = response.headers.find("content-type");
      if (type != response.headers.end() && type->second.starts_with("text/plain"))
        throw UsageError(shortened(trimmed(*response.body), 500));
      throw UsageError(
          fmt::format("{} did not answer as a contest's site does (HTTP status {}): check --server",
                      origin_, response.status));
    }
  }

 private:
  std::string origin_;
  std::vector<std::string> headers_;
};

}  // namespace

Syntax submit_syntax() {
  return {"submit",
          "Usage: bench submit --server URL ENTRY\n\n"
          "Sends a file or a folder of sources to a live contest, waits, and prints the verdict "
          "and your\n"
          "place. It takes your token from PB_TOKEN, or asks for it.\n",
          {{"Options",
            {{"server", "URL", "the address of the contest's site"},
             {"no-wait", nullptr,
              "exit once the site has the submission, without waiting for the verdict"}}}},
          1};
}

Exit submit_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  if (!arguments.has("server") || arguments.operands().empty())
    throw UsageError("usage: bench submit --server URL ENTRY");
  const Form form{upload_of(arguments.operands().front())};
  const SiteClient site(*arguments.text("server"));
  const std::string path = "/submissions/" + site.ask("/submissions", form, 3)["id"].dump();
  print(loggable(fmt::format("The site has received your entry: {}{}", site.origin(), path)) +
        "\n");
  if (arguments.has("no-wait")) return Exit::fine;
  for (std::string told;; std::this_thread::sleep_for(std::chrono::milliseconds(500))) {
    const nlohmann::json facts = site.ask(path, std::nullopt, 120);
    const auto text = [&](const char* key) { return facts.value(key, std::string()); };
    if (text("stage") == "judged") {
      print(loggable_lines(fmt::format("\n{}\n{}\n", text("feedback"),
                                       trimmed(text("status") + " " + text("places")))));
      return text("verdict") == "pass" ? Exit::fine : Exit::failed;
    }
    const std::string news =
        (text("verdict").empty() ? "" : "Verdict of the check: " + text("verdict") + ". ") +
        text("status");
    if (!text("status").empty() && std::exchange(told, news) != news) tell("", news);
  }
}

}  // namespace pb
