#include "serve/task.hpp"

#include <cmark-gfm-core-extensions.h>
#include <fmt/format.h>
#include <toml++/toml.h>

#include <set>
#include <sstream>

#include "contest/bundle.hpp"
#include "installation/installation.hpp"
#include "intake/archive.hpp"
#include "intake/person_name.hpp"
#include "package/pack.hpp"
#include "package/registry.hpp"
#include "serve/bench_process.hpp"
#include "submission/sha256.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// The library leaves out raw HTML, and links that would run a script.
std::string markdown_as_html(const std::string& text) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> tree(
      cmark_parser_finish(parser.get()), cmark_node_free);
  const std::unique_ptr<char, decltype(&std::free)> html(
      cmark_render_html(tree.get(), CMARK_OPT_DEFAULT, nullptr), std::free);
  return html.get();
}

// A starter has the package's public part inside it, where the commands in feedback look for it.
Handout handout_of(const Package& package, const ContestFile& contest, const fs::path& work) {
  Handout handout{package.name(), markdown_as_html(statement_of(package))};
  FileTexts own;
  if (!package.is_builtin()) {
    BenchProcess{{"challenge", "pack", fs::absolute(package.folder()), "./" + package.name()},
                 fresh_folder(work)}
        .run();
    own = files_in(work);
    handout.downloads[package.name() + ".zip"] = zip_of(own);
    for (const auto& [name, content] : own) {
      if (name.starts_with(package.name() + "/statement/"))
        handout.pictures[name.substr(package.name().size() + 1)] = content;
    }
  }
  for (const auto& [language, extension] :
       FileTexts{{"c", ".c"}, {"c++", ".cpp"}, {"rust", ".rs"}}) {
    const bool has_rules = contest.options.contains("rules");
    if (starter_sources(package, extension).empty() || (has_rules && language != "c")) continue;
    write_new_files(fresh_folder(work) / "mine", own);
    BenchProcess starter{{"new", "--challenge", (own.empty() ? "" : "mine/") + package.name(),
                          "--lang", language, "mine"},
                         work};
    // A package's own starter may not keep them.
    if (has_rules && package.is_builtin())
      starter.arguments.insert(starter.arguments.end(), {"--rules", contest.options.at("rules")});
    starter.run();
    handout.downloads[fmt::format("starter-{}.zip", replaced(language, "+", "p"))] =
        zip_of(files_in(work));
  }
  return handout;
}

void add_people(const ContestFile& contest, Task& task) {
  std::set<std::string> groups;
  for (RosterRow row : contest.roster.value_or(Roster{}).rows) {
    if (!row.group.empty() && !groups.insert(row.group).second) continue;
    if (!row.group.empty()) row = {.name = row.group, .deadline = row.deadline};
    std::string name = plain_name(row.name);
    for (int copy = 2; name.empty() || task.particulars.contains(name) ||
                       std::ranges::count(task.reserved_names, name) > 0;
         ++copy)
      name = plain_name(fmt::format("{} {}", shortened(row.name, 50), copy));
    task.roster.push_back(name);
    task.particulars[name] = row;
  }
  for (const RosterRow& table : contest.entries) {
    const auto listed = std::ranges::find_if(task.roster, [&](const std::string& name) {
      return PersonName(name).is_same(PersonName(table.name));
    });
    RosterRow& row = task.particulars[listed != task.roster.end() ? *listed : table.name];
    if (table.author) row.author = table.author;
    if (table.deadline) row.deadline = table.deadline;
    if (table.elegance) row.elegance = table.elegance;
  }
}

// The site keeps the deadline itself, and the organiser's seed is not spent on a live board.
FileTexts files_to_judge_by(FileTexts files) {
  toml::table top = toml::parse(files.at("contest.toml"));
  files.erase("contest.toml");
  for (const char* key : {"deadline", "late", "grading", "seed", "time_zone"}) top.erase(key);
  top.insert_or_assign("title", "live");
  files["time.toml"] = (std::ostringstream() << top).str();
  top.erase("reference");
  files["check.toml"] = (std::ostringstream() << top).str();
  return files;
}

}  // namespace

std::string plain_name(std::string_view name) {
  constexpr std::size_t longest = 60;
  const std::vector<std::string_view> words = words_of(name, " \t\r\n/\\");
  std::string plain = shortened(
      replaced(printable(joined(std::vector<std::string>(words.begin(), words.end()), " ")), "\\",
               ""),
      longest);
  // These would make a folder of entries look like a course system's download, or hide one of them.
  for (const char* mark :
       {"_assignsubmission_", "_attempt_", "submission_metadata", "Thumbs.db", "desktop.ini"})
    plain = replaced(plain, mark, replaced(replaced(mark, "_", "-"), ".", "-"));
  return plain.substr(std::min(plain.find_first_not_of("._ "), plain.size()));
}

std::optional<Timestamp> Task::deadline_of(const std::string& name) const {
  const auto own = particulars.find(name);
  return own != particulars.end() && own->second.deadline ? own->second.deadline : deadline;
}

Task Task::read(const std::string& contest_file, const fs::path& data) {
  forget_packages();
  const ContestFile contest = ContestFile::read(contest_file);
  if (contest.events.empty())
    throw UsageError(contest_file + " names no challenge: add challenges = [\"NAME\"]");
  Task task{contest.title, contest.deadline, contest.time_zone, contest.ranks_late};
  task.bundle = bundle_of(contest);
  const auto option = [&](const char* name) {
    return contest.options.contains(name) ? contest.options.at(name) : "";
  };
  task.reserved_names = {fs::path(option("reference")).stem()};
  for (const Candidate& builtin : builtin_entries()) task.reserved_names.push_back(builtin.name);
  add_people(contest, task);
  for (const Event& event : contest.events) {
    const Package& package = *event.package;
    task.threads = std::max(
        task.threads,
        parse_number<std::uint32_t>(option("threads")).value_or(package.manifest().threads));
    if (std::ranges::count(task.handouts, package.name(), &Handout::name) == 0)
      task.handouts.push_back(handout_of(package, contest, data / "work/handout"));
  }

  const FileTexts files = files_to_judge_by(task.bundle);
  std::string parts(version());
  for (const Event& event : contest.events) parts += event.package->hash();
  for (const auto& [name, content] : files) parts += sha256(name) + sha256(content);
  task.fingerprint = sha256(parts);
  task.folder = data / "work" / task.fingerprint.substr(0, 16);
  for (const auto& [name, content] : files) write_atomically(task.folder / name, content);
  return task;
}

}  // namespace pb
