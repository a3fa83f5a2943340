#pragma once

#include <sys/types.h>

#include "compile/compile.hpp"
#include "compile/toolchain.hpp"
#include "support/cache.hpp"
#include "support/files.hpp"

namespace pb {

// One compilation under way, in a folder of its own. Destroying this ends it and clears that away.
class Job {
 public:
  Job(const FileTexts& files, const Recipe& recipe, const CompileOptions& options);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  bool is_over();

  // The rest are for a job that is over.
  [[nodiscard]] std::optional<LoadProblem> failure() const;
  [[nodiscard]] std::string output() const;

  // Empty if the commands did not write it.
  [[nodiscard]] std::string file(const std::string& name) const;

  void move_product_to(const std::filesystem::path& library) const;

 private:
  void put(const std::string& name, const std::string& content) const;

  std::vector<std::string> layouts_;
  double limit_s_;
  Descriptor output_;
  TemporaryFolder temporary_;
  std::filesystem::path folder_ = temporary_.path();
  pid_t pid_ = 0;
  int status_ = 0;
};

}  // namespace pb
