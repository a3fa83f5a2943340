#pragma once

#include "harness/bench.hpp"

namespace pb::test {

// A copy of one of examples/challenges, which a test may edit.
class ExampleTest : public testing::Test {
 protected:
  explicit ExampleTest(const std::string& name) : folder(scratch.path(name)) {
    fs::copy(PB_SOURCE_DIR "/examples/challenges/" + name, folder, fs::copy_options::recursive);
  }

  [[nodiscard]] std::string file(const std::string& name) const { return folder + "/" + name; }

  // Fails the test unless the file has `before` in it.
  [[nodiscard]] std::string changed(const std::string& name, const std::string& before,
                                    const std::string& after) const {
    std::string text = read(file(name));
    const std::size_t at = text.find(before);
    EXPECT_NE(at, std::string::npos) << before;
    return at == std::string::npos ? text : text.replace(at, before.size(), after);
  }

  void edit(const std::string& name, const std::string& before, const std::string& after) const {
    scratch.write(fs::path(folder).filename() / name, changed(name, before, after));
  }

  void expect_sound() const {
    const Finished run = bench({"challenge", "verify", folder});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }

  // The verdict on a DLL that is built from this C.
  [[nodiscard]] std::string detail_for_dll(const std::string& source) const {
    const std::string dll = scratch.path("windows.dll");
    const Finished built = shell("x86_64-w64-mingw32-gcc -shared -o " + dll + " " +
                                 scratch.write("windows.c", source));
    EXPECT_EQ(built.status, 0) << built.err;
    return judge(folder, {"--check", dll}).entry("windows")["detail"];
  }

  static bool has_dlls() { return std::getenv("PB_TEST_DLLS") != nullptr; }

  const Scratch scratch;
  const std::string folder;
};

}  // namespace pb::test
