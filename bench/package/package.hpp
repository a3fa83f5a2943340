#pragma once

// A challenge's folder.

#include <filesystem>

#include "package/manifest.hpp"
#include "submission/entrant.hpp"

namespace pb {

constexpr std::array<const char*, part_count> part_names{"referee", "driver", "reference"};

// Paths that its functions take or give are relative to its folder.
class Package {
 public:
  // Throws PackageError, with the file, line and cause.
  Package(const std::filesystem::path& folder, bool builtin);

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }
  [[nodiscard]] const std::string& name() const { return manifest_.name; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  // It came with the bench.
  [[nodiscard]] bool is_builtin() const { return builtin_; }

  // What --challenge takes for it.
  [[nodiscard]] std::string word() const;

  // Its source file, folder of sources or library. The reference may be missing, and a whole
  // program has no driver.
  [[nodiscard]] const std::optional<std::string>& part(Part which) const { return parts_[which]; }

  // The source file or folder that is compiled with each entry, if there is one.
  [[nodiscard]] const std::optional<std::string>& shim() const { return shim_; }

  // The files that cases and answers can depend on. The referee can read no others, and a stray
  // file in the folder is neither hashed nor packed.
  [[nodiscard]] const std::vector<std::string>& members() const { return members_; }

  // The files at or below a path, without litter or links that lead out of the package.
  [[nodiscard]] std::vector<std::string> files_at(const std::string& path) const;

  [[nodiscard]] bool is_secret(const std::string& path) const;

  // Whether the suite is secret, or the referee has secret data that it could put into any suite.
  [[nodiscard]] bool has_secret_cases(std::string_view suite) const;

  // What an entry may include, by the names that it uses.
  [[nodiscard]] FileTexts headers() const;

  // Changes whenever its manifest's essence or a member does.
  [[nodiscard]] const std::string& hash() const;

  // The reference and the manifest's built-ins. Their paths are from the working folder.
  [[nodiscard]] const std::vector<Candidate>& entries() const { return entries_; }

  // The one that `bench solve` uses, or null.
  [[nodiscard]] const Candidate* solver() const;

  // An empty name is the default one. Throws UsageError, listing the names that there are.
  [[nodiscard]] const SuiteSpec& suite(std::string_view wanted) const;

 private:
  [[nodiscard]] std::optional<std::string> find_part(const char* part, bool is_needed) const;
  [[nodiscard]] std::string inside(const PlacedWord& named) const;
  [[nodiscard]] Candidate entry_at(const std::filesystem::path& path) const;
  void list_members();

  std::filesystem::path folder_;
  bool builtin_;
  Manifest manifest_;
  std::array<std::optional<std::string>, part_count> parts_;
  std::optional<std::string> shim_;
  std::vector<std::string> secrets_{"entries", "secret"};
  std::vector<std::string> members_;
  std::vector<Candidate> entries_;
  std::optional<std::size_t> solver_;
  mutable std::string hash_;
};

}  // namespace pb
