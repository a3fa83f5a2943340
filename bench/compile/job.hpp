#pragma once

#include <sys/types.h>

#include "compile/compile.hpp"
#include "compile/toolchain.hpp"
#include "support/files.hpp"

namespace pb {

// One compilation under way, in a folder of its own. Destroying this ends it and clears that away.
class Job {
 public:
  using Files = std::map<std::string, std::string>;

  Job(const Files& files, const Recipe& recipe, const CompileOptions& options);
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
  void clear();

  double limit_s_;
  Descriptor output_;
  std::filesystem::path folder_;
  pid_t pid_ = 0;
  int status_ = 0;
};

}  // namespace pb
