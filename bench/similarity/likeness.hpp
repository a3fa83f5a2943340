#pragma once

// Which submissions share code, whatever its names, layout, comments and order.
//
// Each is cut into all its runs of a few tokens, in which a name is only "the first name here",
// "the second" and so on. Two are as alike as the share of the smaller one's runs that the other
// has too.

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace pb {

struct Specimen {
  std::string name;
  FileTexts sources;     // none if it is a binary
  std::string checksum;  // of its sources or its binary
};

// By file, counted from 1.
using MarkedLines = std::map<std::string, std::set<std::size_t>>;

struct LikePair {
  const Specimen* one = nullptr;
  const Specimen* other = nullptr;
  double share = 0;
  bool has_same_files = false;
  MarkedLines in_one;
  MarkedLines in_other;
};

struct Likenesses {
  std::vector<LikePair> pairs;  // the most alike first
  std::size_t left_out = 0;     // further pairs, which are less alike
};

// What is in the `starters`, or in much of the class, counts for nothing.
Likenesses likenesses_among(std::span<const Specimen> specimens,
                            std::span<const FileTexts> starters);

}  // namespace pb
