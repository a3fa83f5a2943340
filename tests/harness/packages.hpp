#pragma once

#include "harness/bench.hpp"

namespace pb::test {

// A package from `bench challenge new`, which a test then edits.
class NewPackage : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(bench({"challenge", "new", folder}).status, 0); }

  std::string write(const std::string& name, const std::string& content) const {
    return scratch.write("task/" + name, content);
  }

  // Fails the test unless the file has `before` in it.
  void edit(const std::string& name, const std::string& before, const std::string& after) const {
    std::string text = read(folder + "/" + name);
    const std::size_t at = text.find(before);
    ASSERT_NE(at, std::string::npos) << before;
    write(name, text.replace(at, before.size(), after));
  }

  void append(const std::string& name, const std::string& more) const {
    write(name, read(folder + "/" + name) + more);
  }

  // The reference, with `statement` at the start of its function.
  [[nodiscard]] std::string entry_with(const std::string& name,
                                       const std::string& statement) const {
    std::string text = read(PB_SOURCE_DIR "/api/templates/challenge-c/reference.c");
    return scratch.write(name, "#include <stdio.h>\n#include <stdlib.h>\n" +
                                   text.insert(text.find("  for ("), statement + ";\n"));
  }

  [[nodiscard]] Finished verify() const { return bench({"challenge", "verify", folder}); }

  const Scratch scratch;
  const std::string folder = scratch.path("task");
};

}  // namespace pb::test
