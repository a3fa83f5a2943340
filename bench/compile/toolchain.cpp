#include "compile/toolchain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "compile/layouts.hpp"
#include "compile/other_systems.hpp"
#include "support/errors.hpp"
#include "support/hidden_files.hpp"
#include "support/process.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

// docs/contestant/submissions.md publishes these, with their reasons.
constexpr std::string_view native_flags =
    "-O2 -march=native -falign-loops=64 -ffunction-sections -fdata-sections -Wall";
constexpr std::string_view gcc_flags = "-fno-tree-sink";
constexpr std::string_view library_flags = "-fPIC -fno-semantic-interposition";
constexpr std::string_view thread_flags = "-pthread -fopenmp";
constexpr std::string_view c_flags = "-std=gnu17 -fcommon";
constexpr std::string_view ansi_flags = "-std=c89 -fcommon";
constexpr std::string_view cxx_flags = "-std=gnu++20 -Wno-error=narrowing";
constexpr std::string_view link_flags = "-shared -Wl,-Bsymbolic,--gc-sections,--no-undefined -lm";
constexpr std::string_view program_link_flags = "-Wl,--gc-sections -lm";
constexpr std::string_view rust_flags =
    "-C opt-level=3 -C target-cpu=native -C codegen-units=1 -C panic=abort";

// With more optimisation, an overrun whose result is never read would be taken out unseen. With
// this little, C's inline functions need a body in every file that has them.
constexpr std::string_view sanitizer_flags =
    "-Og -w -fsanitize=address,undefined -fno-sanitize=vptr,object-size -fno-sanitize-recover=all "
    "-D_GLIBCXX_ASSERTIONS";
constexpr std::string_view sanitizer_c_flags = "-fgnu89-inline";
constexpr std::string_view sanitizer_link_flags = "-Wl,--allow-multiple-definition";
constexpr std::string_view sanitizer_rust_flags = "-C debug-assertions -C overflow-checks";

// Without -march=native and fused arithmetic, a seed gives the same cases on every machine. What an
// old C compiler only warns of would be a crash here, so it is an error.
constexpr std::string_view package_flags =
    "-O2 -g -fPIC -fvisibility=hidden -ffp-contract=off -fno-optimize-sibling-calls "
    "-Werror=return-type";
constexpr std::string_view package_c_flags =
    "-std=gnu17 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
    "-Werror=int-conversion -Werror=format";

struct Compiler {
  fs::path program;
  std::string version;
  Words homes;  // each may have a bin, lib and include of the compiler's
  unsigned release = 0;

  [[nodiscard]] bool is_gcc() const {
    return version.find("Free Software Foundation") != std::string::npos;
  }
};

// Rustup finds its toolchains through these.
Words query_environment() {
  Words environment = library_path_setting();
  for (const char* name : {"PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"}) {
    if (const auto value = env_var(name)) environment.push_back(fmt::format("{}={}", name, *value));
  }
  return environment;
}

// A compiler that brings its own C library, as conda's do, keeps it under the name of its target.
Words homes_of(const fs::path& program) {
  std::error_code error;
  const fs::path prefix = fs::canonical(program, error).parent_path().parent_path();
  const auto target = output_of({{program, "-dumpmachine"}, query_environment()});
  if (!target) return {prefix};
  const fs::path own = prefix / trimmed(*target);
  return {prefix, own, own / "sysroot", own / "sysroot/usr"};
}

std::optional<Compiler> find_compiler(const std::string& name, bool is_rust) {
  for (fs::path program : find_programs(name)) {
    std::error_code error;
    // A caching wrapper would need to write outside the sandbox.
    if (fs::canonical(program, error).filename().string().ends_with("ccache")) continue;
    if (is_rust) {
      const auto sysroot = output_of({{program, "--print", "sysroot"}, query_environment()});
      if (!sysroot) continue;
      program = fs::path(trimmed(*sysroot)) / "bin/rustc";
    }
    if (const auto version = output_of({{program, "--version"}, query_environment()})) {
      if (is_rust) return Compiler{program, *version, {program.parent_path().parent_path()}};
      const std::string number =
          output_of({{program, "-dumpversion"}, query_environment()}).value_or("");
      return Compiler{
          program, *version, homes_of(program),
          parse_number<unsigned>(number.substr(0, number.find_first_of(".-\n"))).value_or(0)};
    }
  }
  return std::nullopt;
}

const Compiler& compiler_for(Language language, bool for_windows = false) {
  struct Tool {
    const char* variable;
    const char* name;
    const char* package;
  };
  static constexpr std::array<Tool, 5> tools{
      {{"PB_CC", "cc", "gcc"},
       {"PB_CXX", "c++", "g++"},
       {"PB_RUSTC", "rustc", "rustc"},
       {"PB_WINDOWS_CC", "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-posix"},
       {"PB_WINDOWS_CXX", "x86_64-w64-mingw32-g++", "g++-mingw-w64-x86-64-posix"}}};
  static std::map<const Tool*, std::optional<Compiler>> known;
  const Tool& tool = tools[static_cast<std::size_t>(language) + (for_windows ? 3 : 0)];
  const std::string name = env_var(tool.variable).value_or(tool.name);
  if (!known.contains(&tool)) known[&tool] = find_compiler(name, language == Language::rust);
  if (known[&tool]) return *known[&tool];
  throw Uncompilable{
      fmt::format("this machine has no working {}", name),
      fmt::format("the organiser must install {}, or set {}", tool.package, tool.variable)};
}

void append(Words& words, std::string_view flags) {
  for (const std::string_view flag : words_of(flags)) words.emplace_back(flag);
}

void add_tool_folders(Recipe& recipe, const Compiler& compiler) {
  for (const std::string& home : compiler.homes) {
    if (std::ranges::count(recipe.tool_folders, home) == 0) recipe.tool_folders.push_back(home);
  }
}

Words& start_command(Recipe& recipe, Language language, bool for_windows = false) {
  const Compiler& compiler = compiler_for(language, for_windows);
  add_tool_folders(recipe, compiler);
  recipe.identity += compiler.version;
  return recipe.commands.emplace_back(Words{compiler.program});
}

// Notes the last command's compiler and its flags so far. A path would mean nothing to a reader.
void describe_command(Recipe& recipe, Language language) {
  const std::string& version = compiler_for(language).version;
  std::string text = version.substr(0, version.find('\n')) + ", with";
  const Words& command = recipe.commands.back();
  for (std::size_t at = 1; at < command.size(); ++at) {
    if (command[at].find('/') == std::string::npos) text.append(" ").append(command[at]);
  }
  if (std::ranges::count(recipe.compilers, text) == 0) recipe.compilers.push_back(std::move(text));
}

// Repeats the last command, which links. Under the organiser's flags, that may be another linker,
// which takes no such script, or most of the compiling.
void add_layouts(Recipe& recipe) {
  const Words link = recipe.commands.back();
  if (std::ranges::any_of(link, [](const std::string& flag) {
        return flag.starts_with("-fuse-ld") || flag.starts_with("-flto");
      }))
    return;
  for (int layout = 0; layout < layout_count; ++layout) {
    Words& command = recipe.commands.emplace_back(link);
    command.back() = "../" + recipe.layouts.emplace_back(layout_product(layout));
    command.push_back("-Wl,-T,../" + layout_script_name(layout));
  }
}

// The project's own folders come last, so that its time.h does not hide the system's. Those that
// are `quoted` serve "quoted" names alone, and come first for those.
Words include_flags(const Project& project, const std::function<bool(const fs::path&)>& quoted) {
  constexpr std::size_t most_folders = 100;
  std::set<std::string> folders;
  for (const auto& [name, content] : project.files) {
    for (fs::path folder = "./" + name; folder != "." && folders.size() < most_folders;) {
      folders.insert(folder = folder.parent_path());
    }
  }
  Words flags{"-I../include"};
  for (const std::string& folder : folders)
    flags.insert(flags.end(), {quoted(folder) ? "-iquote" : "-idirafter", folder});
  flags.insert(flags.end(), {"-idirafter", "../include/puzzlebench"});
  return flags;
}

std::string own_flags(const EntryForm& form, const OwnFlags& own, Language language) {
  std::string flags;
  for (const OwnFlags* each : {&form.flags, &own}) {
    const auto found =
        each->find(std::array{"c", "cxx", "rust"}[static_cast<std::size_t>(language)]);
    if (found != each->end()) flags += " " + found->second;
  }
  return flags;
}

// Valgrind has no AVX-512 or SVE. It answers for the processor, but the compiler runs outside it.
std::string processor_for_valgrind(Language language) {
#ifdef __x86_64__
  static_cast<void>(language);
  return __builtin_cpu_supports("avx2") ? "x86-64-v3" : "x86-64";
#else
  return language == Language::rust ? "generic" : "armv8-a";
#endif
}

// They come last, since the build is of no use without them.
void add_debugging_flags(Words& command, const Project& project, const EntryForm& form,
                         Language language) {
  const bool is_rust = language == Language::rust;
  if (form.has_symbols) {
    // Valgrind reads no later DWARF from every compiler.
    command.emplace_back(is_rust ? "-Cdebuginfo=2" : "-gdwarf-4");
    command.push_back(fmt::format("{}={}={}",
                                  is_rust ? "--remap-path-prefix" : "-fdebug-prefix-map",
                                  Recipe::copy_mark, symbols_folder(project.home).string()));
  }
  if (form.is_for_valgrind)
    command.push_back((is_rust ? "-Ctarget-cpu=" : "-march=") + processor_for_valgrind(language));
  if (!form.is_sanitized) return;
  append(command, is_rust ? sanitizer_rust_flags : sanitizer_flags);
  if (language == Language::c) append(command, sanitizer_c_flags);
  // A common variable has no margins. With several files, it may be what lets them link.
  if (language == Language::c && project.units().size() == 1 && form.shim.empty())
    append(command, "-fno-common");
}

Recipe rust_recipe(const Project& project, const std::string& root, const std::string& own,
                   const EntryForm& form) {
  Recipe recipe;
  const std::string linker = "linker=" + compiler_for(Language::c).program.string();
  add_tool_folders(recipe, compiler_for(Language::c));
  Words& command = start_command(recipe, Language::rust);
  // This is the one flag that rustc does not take twice.
  if (own.find("--edition") == std::string::npos) append(command, "--edition 2021");
  append(command, form.is_program ? "--crate-type bin" : "--crate-type cdylib");
  append(command, rust_flags);
  append(command, own);
  describe_command(recipe, Language::rust);
  add_debugging_flags(command, project, form, Language::rust);
  command.insert(command.end(), {"--crate-name", "entry", "-C", linker, "-o",
                                 fmt::format("../{}", Recipe::product), "./" + root});
  return recipe;
}

}  // namespace

Recipe recipe_for(const Project& project, const OwnFlags& own, const EntryForm& form, bool ansi) {
  if (const std::optional<std::string> root = project.crate_root(form.is_program))
    return rust_recipe(project, *root, own_flags(form, own, Language::rust), form);
  const Words units = project.units();
  if (units.empty() && (form.shim.empty() || !project.has_wanted_header(form.files))) {
    throw Uncompilable{
        "it has no source file to compile",
        form.files.empty() ? "send a C, C++ or Rust file" : "send " + joined(form.files, ", ")};
  }

  Recipe recipe;
  // A compiler does not hold the last folders to the standard.
  const Words includes = include_flags(project, [&](const fs::path& /*folder*/) { return ansi; });
  // If an entry has changed a header of the challenge's, the shim must see the same one.
  const Words shim_includes = include_flags(project, [&](const fs::path& folder) {
    return units.empty() || std::ranges::any_of(units, [&](const std::string& unit) {
             return fs::path("./" + unit).parent_path() == folder;
           });
  });
  const Words keywords = ansi ? Words{} : microsoft_keyword_flags(project);
  const auto add_command = [&](Language language, const Words& rest, bool is_shim = false) {
    Words& command = start_command(recipe, language);
    append(command, native_flags);
    const Compiler& compiler = compiler_for(language);
    if (compiler.is_gcc()) append(command, gcc_flags);
    if (!form.is_program) append(command, library_flags);
    if (form.has_threads) append(command, thread_flags);
    if (!ansi || is_shim) {
      append(command, language == Language::c ? c_flags : cxx_flags);
      // An earlier GCC takes old C as it is, and warns of the flag.
      if (language == Language::c && (!compiler.is_gcc() || compiler.release >= 14))
        append(command, "-fpermissive");
    }
    append(command, own_flags(form, own, language));
    if (ansi && !is_shim) append(command, ansi_flags);
    if (!is_shim) describe_command(recipe, language);
    add_debugging_flags(command, project, form, language);
    std::ranges::copy(keywords, std::back_inserter(command));
    std::ranges::copy(is_shim ? shim_includes : includes, std::back_inserter(command));
    command.insert(command.end(), {"-x", language == Language::c ? "c" : "c++"});
    command.insert(command.end(), rest.begin(), rest.end());
  };
  if (ansi) {
    // One command for all units, since the first command that fails is the last.
    Words check{"-pedantic-errors", "-fsyntax-only"};
    for (const std::string& unit : units) {
      const std::string& name = recipe.preprocessed.emplace_back(fmt::format("{}.i", check.size()));
      // As ANSI C, except that a // comment must not stop it.
      add_command(Language::c, {"-std=gnu89", "-trigraphs", "-D__STRICT_ANSI__", "-Ulinux",
                                "-Uunix", "-w", "-E", "./" + unit, "-o", "../" + name});
      check.push_back("./" + unit);
    }
    add_command(Language::c, check);
  }

  Language linker = Language::c;
  Words objects;
  for (const std::string& unit : units) {
    const Language language = *language_of(unit);
    linker = std::max(linker, language);
    objects.push_back(fmt::format("../{}-{}.o", objects.size(), fs::path(unit).stem().string()));
    Words rest{"-c", "./" + unit, "-o", objects.back()};
    if (!form.is_program)
      rest.push_back(fmt::format("-Dmain={}{}", Recipe::unused_main, objects.size()));
    add_command(language, rest);
  }
  for (const std::string& unit : Project{form.shim}.units()) {
    linker = std::max(linker, *language_of(unit));
    objects.push_back(fmt::format("../{}-shim.o", objects.size()));
    add_command(*language_of(unit), {"-c", "../shim/" + unit, "-o", objects.back()}, true);
  }
  Words& command = start_command(recipe, linker);
  command.insert(command.end(), objects.begin(), objects.end());
  append(command, form.is_program ? program_link_flags : link_flags);
  if (form.has_threads) append(command, thread_flags);
  for (const std::string& function : form.provided)
    command.push_back("-Wl,--ignore-unresolved-symbol=" + function);
  append(command, "-Wl,--sort-section=name");
  append(command, own_flags(form, own, linker));
  if (form.is_sanitized) {
    append(command, sanitizer_flags);
    append(command, sanitizer_link_flags);
  }
  command.insert(command.end(), {fmt::format("-Wl,--version-script=../{}", Recipe::linker_script),
                                 "-o", fmt::format("../{}", Recipe::product)});
  if (form.is_timed) add_layouts(recipe);
  return recipe;
}

// The compilers' flag has no way to quote an equals sign.
fs::path symbols_folder(const fs::path& home) { return replaced(home.string(), "=", "_"); }

const std::vector<std::string>& sanitizer_runtimes() {
  static const Words runtimes = [] {
    const Compiler& compiler = compiler_for(Language::c);
    Words found;
    for (const std::string name : {"libasan.so", "libubsan.so"}) {
      const auto said =
          output_of({{compiler.program, "-print-file-name=" + name}, query_environment()});
      std::error_code error;
      const fs::path file = trimmed(said.value_or(""));
      found.push_back(fs::canonical(file, error));
      if (compiler.is_gcc() && file.is_absolute() && !error) continue;
      throw UsageError(
          fmt::format("the sanitizers need GCC with its {}, but {} is not GCC or lacks that "
                      "library: install gcc, or set PB_CC and PB_CXX",
                      name, compiler.program.string()));
    }
    return found;
  }();
  return runtimes;
}

Recipe recipe_for_package(const Project& project, Target target) {
  const Words units = project.units();
  if (units.empty()) throw Uncompilable{"it has no C or C++ to compile", "write it in C or C++"};
  const bool for_windows = target == Target::windows_driver;
  const Words includes = include_flags(project, [](const fs::path& /*folder*/) { return false; });
  Recipe recipe;
  // Debian keeps MinGW's headers apart from its compiler.
  if (for_windows) recipe.tool_folders.emplace_back("/usr/share/mingw-w64");
  Language linker = Language::c;
  Words objects;
  for (const std::string& unit : units) {
    const Language language = *language_of(unit);
    linker = std::max(linker, language);
    objects.push_back(fmt::format("../{}.o", objects.size()));
    Words& command = start_command(recipe, language, for_windows);
    append(command, package_flags);
    append(command, language == Language::c ? package_c_flags : "-std=gnu++20");
    command.insert(command.end(), includes.begin(), includes.end());
    command.insert(command.end(), {"-c", "./" + unit, "-o", objects.back()});
  }
  Words& command = start_command(recipe, linker, for_windows);
  command.insert(command.end(), objects.begin(), objects.end());
  // A referee's Pb functions are in the process that loads it.
  append(command, for_windows                 ? "-shared -static"
                  : target == Target::referee ? "-shared -Wl,-Bsymbolic -lm"
                                              : link_flags);
  command.insert(command.end(), {"-o", fmt::format("../{}", Recipe::product)});
  return recipe;
}

}  // namespace pb
