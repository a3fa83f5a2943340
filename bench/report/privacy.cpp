#include "report/privacy.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace pb {
namespace {

constexpr auto none = std::string_view::npos;

// These bring in the organiser's own puzzles, or mean nothing without them.
constexpr std::array own_case_options{"--cases", "--layout", "--glyphs", "--limit", "--keep"};

// The length of the folders in an absolute path at the front of `text`, or 0. All but the first may
// have blanks in their names.
std::size_t length_of_folders(std::string_view text) {
  std::size_t length = 0;
  for (std::size_t slash = 0; (slash = text.find_first_of("/\n", length + 1)) != none;
       length = slash) {
    const std::string_view name = text.substr(length + 1, slash - length - 1);
    const bool is_first = length == 0;
    if (text[slash] == '\n' || name.ends_with(' ') || name.find(": ") != none ||
        (is_first && (name.empty() || name.find_first_of(" *") != none))) {
      break;
    }
  }
  return length;
}

// "cannot read /home/kim/class/ann.c" becomes "cannot read …/ann.c".
std::string without_folders(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool may_start =
        text[at] == '/' &&
        (at == 0 || std::string_view(" \t\n'\"`([<=:,").find(text[at - 1]) != none);
    if (const std::size_t length = may_start ? length_of_folders(text.substr(at)) : 0; length > 0) {
      result += "…";
      at += length;
    }
    result += text[at];
  }
  return result;
}

// With their quotes, as `shell_quoted` writes them.
std::vector<std::string> shell_words(std::string_view command) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    if (quote == 0 && c == ' ') {
      words.emplace_back();
      continue;
    }
    words.back() += c;
    if (quote == 0 && c == '\\' && at + 1 < command.size()) {
      words.back() += command[++at];
    } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    }
  }
  return words;
}

// The organiser's command, for the author's own machine. An option that gives the seed or leads
// into the organiser's files is left out.
std::string own_command(std::string_view command, const std::string& own_file,
                        const std::string& challenge) {
  std::vector<std::string> words = shell_words(command);
  const bool is_solve = words.size() > 1 && words[1] == "solve";
  std::string result = is_solve ? "bench solve" : "bench";
  if (!is_solve) words.pop_back();
  for (std::size_t at = is_solve ? 2 : 1; at < words.size(); ++at) {
    const std::string option = words[at].substr(0, words[at].find('='));
    std::string whole = words[at];
    if (at + 1 < words.size() && !words[at + 1].starts_with("--")) whole += " " + words[++at];

    const bool is_of_own_cases = std::ranges::count(own_case_options, option) > 0;
    const bool is_secret = option == "--seed" || (!is_solve && is_of_own_cases) ||
                           (option != "--puzzle" && whole.find('/') != none);
    if (option == "--entry") {
      result += " --entry " + own_file;
    } else if (option == "--challenge" && is_secret) {
      result += " --challenge " + shell_quoted("./" + challenge);
    } else if (!is_secret) {
      result += " " + whole;
    }
  }
  return is_solve ? result : result + " " + own_file;
}

std::string own_file_of(const EntryResult& entry) {
  // Its author has never seen the folder that the files are in here.
  const std::filesystem::path path(entry.path);
  const bool is_library = !entry.source_sha256 && entry.sha256;
  if (!is_library && (entry.unpacked || entry.hand_in)) return ".";
  const std::string name = path.has_filename() ? path.filename() : path.parent_path().filename();
  return shell_quoted(name.starts_with('-') ? "./" + name : name);
}

void hide_folders(EntryResult& entry) {
  entry.detail = without_folders(entry.detail);
  for (std::string& warning : entry.compiler_warnings) warning = without_folders(warning);
  if (!entry.failure) return;
  Failure& failure = *entry.failure;
  for (std::string* text : {&failure.about, &failure.happened, &failure.expected, &failure.output})
    *text = without_folders(*text);
}

}  // namespace

EntryResult for_its_author(EntryResult entry, const Board& board) {
  if (board.is_secret) redact(entry);
  hide_folders(entry);
  if (entry.failure && entry.failure->reproduce)
    entry.failure->reproduce =
        own_command(*entry.failure->reproduce, own_file_of(entry), board.challenge);
  return entry;
}

Record for_rivals(Record record) {
  std::map<std::string, std::string> neutral;
  std::map<std::string, int> namesakes;
  for (Board& board : record.boards) {
    for (std::vector<EntryResult>* entries : {&board.entries, &board.withdrawn}) {
      for (EntryResult& entry : *entries) {
        const std::size_t id = entry.name.rfind(" (");
        if (!entry.hand_in || id == none || !entry.name.ends_with(')')) continue;
        const std::string name = entry.name.substr(0, id);
        if (!neutral.contains(entry.name))
          neutral[entry.name] = name + " ~" + std::to_string(++namesakes[name]);
        entry.name = neutral[entry.name];
      }
    }
  }
  const auto rename = [&](std::string& text) {
    for (const auto& [name, shown] : neutral) text = replaced(text, name, shown);
  };
  const auto rename_in = [&](std::optional<Award>& award) {
    if (!award) return;
    if (award->winner) rename(*award->winner);
    rename(award->reason);
    std::ranges::for_each(award->honourable_mentions, rename);
  };
  for (Board& board : record.boards) {
    board = for_rivals(std::move(board));
    rename_in(board.award);
    if (board.control) rename(board.control->entry);
    for (Warning& warning : board.warnings) rename(warning.message);
  }
  if (record.contest) {
    rename_in(record.contest->award);
    record.contest->course.reset();
  }
  return record;
}

Board for_rivals(Board board) {
  for (std::vector<EntryResult>* entries : {&board.entries, &board.withdrawn}) {
    for (EntryResult& entry : *entries) {
      if (entry.verdict == Verdict::compile_error) entry.detail = "it does not compile";
      if (entry.verdict == Verdict::rule_violation) entry.detail = "it breaks the rules";
      entry.compiler_warnings.clear();
      // A course system puts the id into the name of the folder.
      if (entry.hand_in || entry.unpacked) entry.path = entry.name;
      entry.hand_in.reset();
      entry.graded_cases.reset();
      entry.speed_mark.reset();
      hide_folders(entry);
      // Even what it printed while loading can be source, as a failed assertion is.
      if (entry.failure) entry.failure = {.stage = entry.failure->stage, .happened = entry.detail};
    }
  }
  return board;
}

}  // namespace pb
