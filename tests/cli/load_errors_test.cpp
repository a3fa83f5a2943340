// Files as people get them wrong, built here with the commands that they would use.

#include <elf.h>
#include <sys/stat.h>

#include "harness/bench.hpp"
#include "harness/property.hpp"
#include "submission/library.hpp"

namespace pb::test {
namespace {

constexpr const char* converters =
    "void MikeCubeToRubiksCube(void *m, void *r) {}\nvoid RubiksCubeToMikeCube(void *r, void *m) "
    "{}\n";
const std::string all_three =
    converters + std::string("int SolveRubiksCube(void *c) { return 1; }\n");
const std::string layers_library =
    " -I" PB_SOURCE_DIR "/api/include " PB_SOURCE_DIR "/reference_entries/cube/layers/layers.c";

class LoadErrors : public testing::Test {
 protected:
  std::string compile(const std::string& name, const std::string& source,
                      const std::string& flags = "-shared") const {
    scratch.write(name + ".c", source);
    const Finished cc =
        shell("cd " + scratch.path() + " && " PB_C_COMPILER " -fPIC -o " + name + ".so " +
              (flags.starts_with("-x") ? flags + " " + name + ".c" : name + ".c " + flags));
    EXPECT_EQ(cc.status, 0) << cc.err;
    return scratch.path(name + ".so");
  }

  Scratch scratch;
};

TEST_F(LoadErrors, EachNamesItsCauseAndRemedyAndStopsNobodyElse) {
  const std::string good = read(builtin("cube-layers"));
  std::string foreign = good;
  foreign[offsetof(Elf64_Ehdr, e_machine)] = static_cast<char>(EM_RISCV);
  compile("libgone", "int helper(void) { return 0; }");
  const std::string needs = compile("needs", all_three, "-shared -Wl,--no-as-needed -L. -lgone");
  fs::remove(scratch.path("libgone.so"));
  fs::create_symlink("nowhere", scratch.path("dangling.so"));
  mkfifo(scratch.path("pipe.so").c_str(), 0600);

  const std::map<std::string, std::string> expected{
      {compile("missing", converters), "does not export SolveRubiksCube; define"},
      {compile("misspelt", converters + std::string("int SolveRubikCube(void *c) { return 1; }")),
       "Did you mean SolveRubikCube?"},
      {compile("inside", "namespace mine {" + std::string(all_three) + "}", "-x c++ -shared"),
       "inside a namespace or a class; make it a plain function"},
      {compile("hidden", all_three, "-shared -fvisibility=hidden"),
       "hidden, so it is not exported; put PB_EXPORT"},
      {compile("stripped", all_three, "-shared -fvisibility=hidden -s"), "-fvisibility=hidden"},
      {compile("unrelated", "int answer(void) { return 42; }"), "does not export"},
      {compile("sanitized", all_three, "-shared -fsanitize=address"),
       "build it without -fsanitize"},
      {compile("object", all_three, "-c"),
       "an object file, not a shared library; build it with: cc"},
      {compile("program", all_three + "int main(void) { return 0; }", "-rdynamic"),
       "a program, not"},
      {needs, "libgone.so: cannot open shared object file"},
      {scratch.write("foreign.so", foreign), "another architecture, 64-bit RISC-V; build it for"},
      {scratch.write("half.so", good.substr(0, good.size() / 2)), "truncated"},
      {scratch.write("stub.so", good.substr(0, 20)), "truncated"},
      {scratch.write("empty.so", ""), "the file is empty; build or copy it again"},
      {scratch.write("text.so", all_three), "not a shared library"},
      {scratch.write("windows.dll", "MZ\x90"), "DLL is truncated"},
      {scratch.path("dangling.so"), "broken symbolic link"},
      {scratch.path("pipe.so"), "not a regular file"},
  };
  Words words{"--check", "cube-chain"};
  for (const auto& [path, detail] : expected) words.push_back(path);
  const Judged run = judge_cube(words);
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.entry("cube-chain")["verdict"], "pass");
  for (const auto& [path, detail] : expected) {
    const Json& entry = run.entry(fs::path(path).stem());
    EXPECT_EQ(entry["verdict"], "load-error") << path;
    EXPECT_THAT(entry["detail"], HasSubstr(detail));
  }
}

TEST_F(LoadErrors, AStrippedEntryWithALibraryOfItsOwnLoads) {
  compile("libhelper", "int helper(void) { return 0; }");
  const std::string entry =
      compile("entry", "int helper(void); int EntrySetup(void) { return helper(); }",
              layers_library + " -O2 -shared -s -L. -lhelper -Wl,-rpath,'$ORIGIN'");
  const Judged run = judge_cube({"--check", entry});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.entry("entry")["library_sha256s"].size(), 1);
}

TEST_F(LoadErrors, ARivalCannotBeBorrowedAsADependency) {
  if (!judge_cube({"--check", "cube-chain"}).record["sandbox"]["landlock"])
    GTEST_SKIP() << "no Landlock";
  scratch.copy(builtin("cube-chain"), "librival.so");
  const std::string entry =
      compile("thief", all_three, "-shared -Wl,--no-as-needed -L. -lrival -Wl,-rpath,'$ORIGIN'");
  EXPECT_THAT(judge_cube({"--check", entry}).entry("thief")["detail"], HasSubstr("librival.so"));
}

TEST_F(LoadErrors, ProfileRunsASanitizerBuildAsTheManualSays) {
  const std::string source =
      "#include <stdlib.h>\nint EntrySetup(void) { char *p = malloc(1); free(p); return *p; }";
  const std::string command =
      bench_program() + " profile --challenge cube " +
      compile("buggy", source, layers_library + " -shared -g -fsanitize=address");
  if (!PB_SANITIZED) {
    EXPECT_THAT(shell(command).err, HasSubstr("LD_PRELOAD"));
  }
  const std::string preload =
      PB_SANITIZED ? "" : "LD_PRELOAD=$(" PB_C_COMPILER " -print-file-name=libasan.so) ";
  EXPECT_THAT(shell(preload + command).err, HasSubstr("heap-use-after-free"));
  const std::string sound = " profile --challenge cube --count 1 " + builtin("cube-layers");
  EXPECT_EQ(shell("timeout 60 env " + preload + bench_program() + sound).status, 0);
}

TEST_F(LoadErrors, InspectionSurvivesAnyDamage) {
  const std::string good = read(builtin("cube-layers"));
  check_property([&](const std::vector<std::pair<std::uint16_t, char>>& changes) {
    std::string bytes = good;
    // The headers are at the two ends.
    for (const auto& [at, byte] : changes)
      bytes[at % 2 == 0 ? at / 2 % 2000 : bytes.size() - 1 - at / 2 % 2000] = byte;
    const Library library = inspect(scratch.write("damaged.so", bytes));
    RC_ASSERT(library.problem.has_value() || library.code_bytes.has_value());
  });
}

}  // namespace
}  // namespace pb::test
