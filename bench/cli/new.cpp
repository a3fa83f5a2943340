#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "cli/console.hpp"
#include "cli/stage.hpp"
#include "kit/kit.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

struct Language {
  std::string_view name;
  const char* source;
  const char* windows_command;
};

constexpr std::array languages{
    Language{"c", "entry.c", "cl /O2 /LD /Iinclude entry.c"},
    Language{"c++", "entry.cpp", "cl /O2 /LD /EHsc /std:c++20 /Iinclude entry.cpp"},
    Language{"rust", "entry.rs", "rustc --edition 2021 -O --crate-type cdylib entry.rs"}};

const Language& chosen_language(const Arguments& arguments) {
  const std::string word = arguments.text("lang").value_or("c");
  const std::string name = word == "cpp" ? "c++" : word;
  const auto* found = std::ranges::find(languages, name, &Language::name);
  if (found == languages.end()) throw UsageError("--lang takes c, c++ or rust, not " + cited(word));
  return *found;
}

Files starter_for(const std::string& challenge, const Language& language) {
  const Files own = kit_files("starters/" + challenge + "/");
  const Files shared = kit_files("starters/kit/");
  const Files headers = kit_files("include/");
  std::string guide = shared.at("README.md");
  for (const auto& [blank, text] : Files{{"{challenge}", challenge},
                                         {"{source}", language.source},
                                         {"{task}", own.at("task.md")},
                                         {"{windows_command}", language.windows_command}}) {
    guide = replaced(guide, blank, text);
  }
  Files files{{language.source, own.at(language.source)},
              {"Makefile", shared.at(std::string(language.name) + ".mk")},
              {"README.md", guide}};
  for (const std::string& name : {std::string("entry"), replaced(challenge, "-", "_")}) {
    const std::string header = "puzzlebench/" + name + ".h";
    files["include/" + header] = headers.at(header);
  }
  return files;
}

void write_new(const fs::path& path, std::string_view content) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file || write(file.get(), content.data(), content.size()) != std::ssize(content)) {
    throw UsageError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
}

}  // namespace

Syntax new_syntax() {
  return {
      "new",
      "Usage: bench new --challenge NAME [--lang c|c++|rust] DIR\n\n"
      "Writes a starter into DIR: a small solver that passes already, its headers, a Makefile and\n"
      "a guide. It overwrites nothing.\n",
      {{"Options", {challenge_option, {"lang", "c|c++|rust", "which language (default: c)"}}}},
      1};
}

Exit new_command(const Invocation& invocation, const Arguments& arguments) {
  const std::string& challenge = chosen_challenge(arguments).facts().name;
  const Language& language = chosen_language(arguments);
  if (arguments.operands().empty() || arguments.operands().front().empty()) {
    throw UsageError("say which folder to write the starter into");
  }

  const fs::path folder = arguments.operands().front();
  const Files files = starter_for(challenge, language);
  for (const auto& [name, content] : files) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / name, error))) {
      throw UsageError(
          fmt::format("{} is there already, so nothing was written: choose a new folder",
                      (folder / name).string()));
    }
    require_writable(folder / name);
  }
  for (const auto& [name, content] : files) write_new(folder / name, content);

  const std::string run =
      fmt::format("{} --challenge {}", shell_quoted(invocation.program), challenge);
  const std::string word =
      shell_quoted((folder.string().starts_with('-') ? "./" : "") + folder.string());
  print(fmt::format("Edit {}, then:\n  {} --check {}\n  {} {}\n",
                    loggable((folder / language.source).string()), run, word, run, word));
  return Exit::fine;
}

}  // namespace pb
