#pragma once

// Zip and tar archives. Only plain files come out of one, so nothing can lead outside its folder.

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "support/files.hpp"

namespace pb {

// Thrown when one submission cannot be unpacked.
struct Unpackable {
  std::string cause;
  std::string remedy;
};

// What one submission may still unpack. Both functions throw Unpackable once that is used up.
class Allowance {
 public:
  void take_file(const std::filesystem::path& name);
  void take_bytes(std::uint64_t count);

 private:
  std::size_t files_ = 0;
  std::uint64_t bytes_ = 0;
};

// By its name.
bool is_archive(const std::filesystem::path& file);

// "ann", for ann.zip or ann.tar.gz.
std::string archive_stem(const std::filesystem::path& file);

// One submission's. Throws Unpackable, or UsageError if the disk is at fault.
void unpack(const std::filesystem::path& archive, const std::filesystem::path& folder,
            Allowance& allowance);

// A whole class's, in which each file or folder below any wrapping folders has an allowance of its
// own. Returns those that could not be unpacked, which are left empty, by their paths. Throws
// UsageError.
std::map<std::filesystem::path, Unpackable> unpack_class(const std::filesystem::path& archive,
                                                         const std::filesystem::path& folder);

// The same files always give the same bytes.
std::string zip_of(const FileTexts& files, const std::set<std::string>& executables = {});

}  // namespace pb
