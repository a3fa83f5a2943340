// An entry gets at no built-in, rival or referee, even where they lie among the system's files.
// Every target here is a copy in the test's own folder.

#include "support/hidden_files.hpp"

#include "harness/bench.hpp"

namespace pb::test {
namespace {

const std::string layers = PB_SOURCE_DIR "/reference_entries/cube/layers/layers.c";

class HiddenFilesTest : public testing::Test {
 protected:
  void cc(const std::string& output, const std::string& source,
          const std::string& flags = "") const {
    const Finished made =
        shell(PB_C_COMPILER " -shared -fPIC -I" PB_SOURCE_DIR "/api/include -o " +
              scratch.write(output, "") + " " + scratch.write("source.c", source) + " " + flags);
    ASSERT_EQ(made.status, 0) << made.err;
  }

  Judged check(const std::string& setting, const std::string& program,
               const std::string& entries) const {
    Judged run{shell("cd " + scratch.path() + " && XDG_CACHE_HOME=$PWD/cache " + setting + " " +
                     program + " --challenge cube --check --report json=- " + entries)};
    run.record = checked_record(run.out);
    return run;
  }

  Scratch scratch;
};

TEST_F(HiddenFilesTest, AFolderIsShownPieceByPieceAroundWhatIsHidden) {
  for (const char* name : {"lib/a.so", "lib/deep/b.so", "lib/deep/rival.so", "lib/deep-er/c.so",
                           "lib/puzzlebench/entries/d.so", "bin/bench", "bin/cc", "other/e"}) {
    scratch.write(name, "");
  }
  fs::create_directory_symlink("puzzlebench", scratch.path("lib/alias"));
  fs::create_directory_symlink("lib", scratch.path("lib64"));
  HiddenFiles hidden;
  hidden.add(scratch.path("lib64/deep/rival.so"));
  const Words folders{scratch.path("lib"), scratch.path("lib64"), scratch.path("bin"),
                      scratch.path("other"), scratch.path("missing")};
  Words rest = hidden.rest_of(folders);
  for (std::string& path : rest) path = fs::relative(path, scratch.path());
  EXPECT_THAT(rest, testing::UnorderedElementsAre("lib/a.so", "lib/deep/b.so", "lib/deep-er",
                                                  "bin/cc", "other"));
}

TEST_F(HiddenFilesTest, TheCompilerCannotReadAnInstallationBesideItself) {
  ASSERT_EQ(shell(PB_CMAKE " --install " PB_BUILD_DIR " --prefix " + scratch.path("usr")).status,
            0);
  const std::string compiler =
      scratch.write("usr/bin/cc", "#!/bin/sh\nexec " PB_C_COMPILER " \"$@\"\n");
  fs::permissions(compiler, fs::perms::owner_all);
  scratch.write("usr/lib/table.bin", "for everyone");
  scratch.copy(layers, "usr/lib/rival.c");
  const std::map<std::string, std::string> targets{
      {"table", "lib/table.bin"},
      {"built-in", "lib/puzzlebench/entries/cube-chain.so"},
      {"referee", "bin/bench"},
      {"runner", "libexec/puzzlebench/bench-runner"},
      {"rivals-source", "lib/rival.c"}};
  for (const auto& [name, target] : targets) {
    scratch.write("in/" + name + ".c", read(layers) + R"(__asm__(".section .rodata\n.incbin \")" +
                                           scratch.path("usr/" + target) + R"(\"\n.previous");)");
  }
  // Whether or not that installation is the one that runs.
  for (const std::string& program : {scratch.path("usr/bin/bench"), bench_program()}) {
    const Judged run = check("PB_CC=" + compiler, program, "in/*.c usr/lib/rival.c");
    for (const auto& [name, target] : targets)
      EXPECT_EQ(run.entry(name)["verdict"], name == "table" ? "pass" : "compile-error") << name;
  }
}

TEST_F(HiddenFilesTest, TheLibraryPathServesLibrariesButNoRival) {
  cc("modules/libhelp.so", "int help(void) { return 0; }");
  cc("needy.so", "int help(void); int EntrySetup(void) { return help(); }",
     layers + " -L" + scratch.path("modules") + " -lhelp");
  scratch.write("modules/secret.txt", "");
  scratch.copy(builtin("cube-layers"), "modules/librival.so");
  for (const std::string name : {"librival.so", "secret.txt"}) {
    cc("reads-" + name + ".so",
       "#include <stdio.h>\nint EntrySetup(void) { return !fopen(\"" +
           scratch.path("modules/" + name) + "\", \"r\"); }",
       layers);
  }
  const Judged run = check("LD_LIBRARY_PATH=$PWD/modules:$LD_LIBRARY_PATH", bench_program(),
                           "*.so modules/librival.so");
  EXPECT_EQ(run.entry("needy")["verdict"], "pass");
  for (const std::string name : {"librival.so", "secret.txt"}) {
    EXPECT_THAT(run.entry("reads-" + name)["failure"]["happened"],
                HasSubstr("the sandbox refused to open " + scratch.path("modules/" + name)));
  }
}

TEST_F(HiddenFilesTest, ACompilerThatNeedsTheLibraryPathGetsIt) {
  cc("modules/libpart.so", "int part(void) { return 0; }");
  const std::string source =
      scratch.write("wrapper.c",
                    "#include <unistd.h>\nint part(void);\nint main(int n, char** words) { "
                    "words[0] = \"" PB_C_COMPILER "\"; return part() + execv(words[0], words); }");
  const std::string compiler = scratch.write("tools/bin/cc", "");
  ASSERT_EQ(
      shell(PB_C_COMPILER " -o " + compiler + " " + source + " -lpart -L" + scratch.path("modules"))
          .status,
      0);
  const Judged run = check("LD_LIBRARY_PATH=$PWD/modules:$LD_LIBRARY_PATH PB_CC=" + compiler,
                           bench_program(), layers);
  EXPECT_EQ(run.entry("layers")["verdict"], "pass") << run.out;
}

TEST_F(HiddenFilesTest, ARivalsOwnLibraryCannotBeLinked) {
  const std::string user = "int help(void); int EntrySetup(void) { return help(); }";
  cc("class/bo/libhelp.so", "int help(void) { return 0; }");
  const std::string linked = layers + " -L" + scratch.path("class/bo") + " -lhelp -Wl,-rpath,";
  cc("class/bo/bo.so", user, linked + "'$ORIGIN'");
  cc("class/thief.so", user, linked + "'$ORIGIN/bo'");
  for (const char* entries : {"--submissions class", "class/bo/bo.so class/thief.so"}) {
    const Judged run = check("", bench_program(), entries);
    EXPECT_EQ(run.entry("bo")["verdict"], "pass") << entries;
    EXPECT_EQ(run.entry("thief")["verdict"], "load-error") << entries;
  }
}

TEST_F(HiddenFilesTest, ASubmissionCannotBeALinkToAnotherEntry) {
  scratch.copy(layers, "class/bo.c");
  scratch.copy(builtin("cube-layers"), "class/cy/entry.so");
  fs::create_symlink(scratch.copy(layers, "elsewhere/di.c"), scratch.path("class/di.c"));
  fs::create_symlink("bo.c", scratch.path("class/source.c"));
  fs::create_directory_symlink("cy", scratch.path("class/folder"));
  fs::create_directory(scratch.path("class/library"));
  fs::create_symlink("../cy/entry.so", scratch.path("class/library/entry.so"));
  fs::create_symlink(builtin("cube-chain"), scratch.path("class/built-in.so"));
  const Judged run = check("", bench_program(), "--submissions class");
  for (const char* name : {"bo", "cy", "di"}) EXPECT_EQ(run.entry(name)["verdict"], "pass") << name;
  for (const char* name : {"source", "folder", "library", "built-in"})
    EXPECT_THAT(run.entry(name)["detail"], HasSubstr("a link to another entry")) << name;
}

}  // namespace
}  // namespace pb::test
