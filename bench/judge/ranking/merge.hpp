#pragma once

// One run from its shards. Each round ran whole on one machine, so every pair stays paired.

#include <vector>

#include "record/record.hpp"

namespace pb {

struct ShardFile {
  std::string path;
  Record record;
};

// Ranks the union of the rounds. Throws UsageError unless these are all the shards of one run, each
// once.
Record merge_shards(std::vector<ShardFile> shards);

}  // namespace pb
