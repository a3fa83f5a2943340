#include "compile/other_systems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/c_tokens.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

bool is_system_header(const std::string& name) {
  std::error_code error;
  return fs::exists(fs::path("/usr/include") / name, error);
}

class IncludeMender {
 public:
  IncludeMender(const FileTexts& files, const FileTexts& headers) {
    for (const FileTexts* texts : {&files, &headers}) {
      for (const auto& [name, content] : *texts)
        by_name_.emplace(loose_name(name), Known{name, texts == &files});
    }
  }

  // `word` has its quotes or brackets.
  [[nodiscard]] std::string mended(const fs::path& includer, std::string_view word) const {
    const std::string name = replaced(word.substr(1, word.size() - 2), "\\", "/");
    const auto spelt = [&](const std::string& path) { return word.front() + path + word.back(); };
    const std::string beside = (includer.parent_path() / name).lexically_normal();
    std::vector<std::pair<std::size_t, const Known*>> offers;
    for (auto [each, end] = by_name_.equal_range(loose_name(name)); each != end; ++each) {
      const std::string& path = each->second.path;
      // Every folder of a project is on the include path.
      if (path == beside || ("/" + path).ends_with("/" + name)) return spelt(name);
      // For a missing sha-2.h, sha-1.h is no stand-in.
      const unsigned number = NumberedCopy(path).number;
      const unsigned wanted = NumberedCopy(name).number;
      if (path != includer && (wanted == 0 || wanted == number))
        offers.emplace_back(likeness(path, name, beside), &each->second);
    }
    if (is_system_header(name)) return spelt(name);
    std::ranges::sort(offers, std::greater<>());
    const bool is_clear =
        offers.size() == 1 || (offers.size() > 1 && offers[0].first > offers[1].first);
    if (is_system_header(lower_case(name)) && (word.front() == '<' || !is_clear))
      return spelt(lower_case(name));
    if (!is_clear) return spelt(name);
    const Known& best = *offers.front().second;
    const fs::path from = best.is_own ? includer.parent_path() : "";
    return '"' + fs::path(best.path).lexically_relative(from).string() + '"';
  }

 private:
  struct Known {
    std::string path;
    bool is_own;
  };

  static std::string loose_name(const fs::path& file) {
    return lower_case(NumberedCopy(file.filename()).original.string());
  }

  // The right folder counts for most, and then the later copy.
  static std::size_t likeness(const std::string& path, const std::string& name,
                              const std::string& beside) {
    const std::string lower = lower_case(path);
    if (lower == lower_case(beside)) return 1000;
    if (("/" + lower).ends_with("/" + lower_case(name))) return 999;
    return NumberedCopy(path).number;
  }

  std::multimap<std::string, Known> by_name_;
};

bool is_c_text(const std::string& name) {
  return is_header(name) || language_of(name).value_or(Language::rust) != Language::rust;
}

}  // namespace

Project with_mended_includes(Project project, const FileTexts& headers) {
  const IncludeMender mender(project.files, headers);
  for (auto& [name, content] : project.files) {
    if (!is_c_text(name)) continue;
    std::vector<std::string> lines;
    for (const std::string_view line : split(content, '\n')) {
      const std::string_view word = included_in(line);
      lines.push_back(word.empty() ? std::string(line)
                                   : replaced(line, word, mender.mended(name, word)));
    }
    content = joined(lines, "\n");
  }
  return project;
}

std::vector<std::string> microsoft_keyword_flags(const Project& project) {
  static const std::map<std::string, std::vector<std::string>> meanings{
      {"__declspec",
       {"(x)=PB_DECLSPEC_##x", "PB_DECLSPEC_dllexport=__attribute__((visibility(\"default\")))",
        "PB_DECLSPEC_dllimport=", "PB_DECLSPEC_align(n)=__attribute__((aligned(n)))",
        "PB_DECLSPEC_noinline=__attribute__((noinline))",
        "PB_DECLSPEC_noreturn=__attribute__((noreturn))", "PB_DECLSPEC_thread=__thread",
        "PB_DECLSPEC_restrict=", "PB_DECLSPEC_noalias="}},
      {"__int8", {"=char"}},
      {"__int16", {"=short"}},
      {"__int32", {"=int"}},
      {"__int64", {"=long long"}},
      {"__forceinline", {"=inline __attribute__((always_inline))"}},
      {"__cdecl", {"="}},
      {"__stdcall", {"="}},
      {"__fastcall", {"="}}};
  std::set<std::string> used;
  std::set<std::string> defined;
  for (const auto& [name, content] : project.files) {
    const std::string& text = content;
    const auto is_there = [&](const auto& each) {
      return text.find(each.first) != std::string::npos;
    };
    if (!is_c_text(name) || std::ranges::none_of(meanings, is_there)) continue;
    const std::vector<CToken> tokens = c_tokens(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!meanings.contains(tokens[i].text)) continue;
      // Portable code has a typedef or a macro of its own for other systems.
      const bool is_definition =
          (i > 0 && (tokens[i - 1].text == "define" || tokens[i - 1].text == "using")) ||
          (i + 1 < tokens.size() && tokens[i + 1].text == ";");
      (is_definition ? defined : used).insert(tokens[i].text);
    }
  }
  std::vector<std::string> flags;
  for (const std::string& keyword : used) {
    if (defined.contains(keyword)) continue;
    for (const std::string& meaning : meanings.at(keyword))
      flags.push_back(fmt::format("-D{}{}", meaning.starts_with("PB_") ? "" : keyword, meaning));
  }
  return flags;
}

std::optional<std::string> remedy_for_header(std::string_view header) {
  const std::string name = lower_case(header);
  const auto is_among = [&](std::string_view names) {
    return std::ranges::any_of(words_of(names),
                               [&](std::string_view each) { return name.starts_with(each); });
  };
  if (is_among("windows.h conio.h io.h direct.h process.h tchar.h winsock winbase.h windef.h "
               "winnt.h crtdbg.h dos.h sdkddkver.h intrin.h ppl.h")) {
    return fmt::format(
        "{} belongs to Windows, and source code is compiled for Linux: do without it, or build a "
        "64-bit .dll and send that alone",
        header);
  }
  if (is_among("stdafx.h pch.h"))
    return fmt::format("{} is Visual Studio's own header: send it too, or remove its #include",
                       header);
  if (is_among("mach/ mach-o/ accelerate/ corefoundation/ dispatch/ libkern/ malloc/malloc.h "
               "targetconditionals.h")) {
    return fmt::format("{} belongs to macOS, and source code is compiled for Linux: do without it",
                       header);
  }
  if (is_among("arm_neon.h"))
    return "arm_neon.h is for another kind of processor than this one: do without it";
  return std::nullopt;
}

}  // namespace pb
