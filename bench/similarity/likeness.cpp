#include "similarity/likeness.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "similarity/token_runs.hpp"

namespace pb {
namespace {

using Hashes = std::vector<std::uint64_t>;  // sorted

constexpr std::size_t fewest_shared_runs = 25;
constexpr double least_share = 0.5;
constexpr std::size_t most_pairs = 300;

Hashes hashes_in(const FileTexts& sources) {
  Hashes hashes;
  for (const TokenRun& run : token_runs(sources)) hashes.push_back(run.hash);
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

// Specimens that cannot be told apart. They count once, so a large ring does not pass for common
// code.
struct Kin {
  Hashes own;
  std::vector<const Specimen*> members;
};

std::vector<Kin> kin_among(std::span<const Specimen> specimens,
                           std::span<const FileTexts> starters) {
  std::set<std::uint64_t> given;
  for (const FileTexts& starter : starters)
    std::ranges::copy(hashes_in(starter), std::inserter(given, given.end()));
  std::map<std::pair<Hashes, std::string>, std::vector<const Specimen*>> alike;
  for (const Specimen& each : specimens) {
    Hashes own = hashes_in(each.sources);
    std::erase_if(own, [&](std::uint64_t hash) { return given.contains(hash); });
    // A starter that is sent back as it came is nobody's copy.
    if (each.checksum.empty() || (own.empty() && !each.sources.empty())) continue;
    std::string checksum = own.size() < fewest_shared_runs ? each.checksum : "";
    alike[{std::move(own), std::move(checksum)}].push_back(&each);
  }
  std::vector<Kin> all;
  all.reserve(alike.size());
  for (auto& [key, members] : alike) all.push_back({key.first, std::move(members)});
  return all;
}

MarkedLines lines_with(const Specimen& specimen, const Hashes& shared) {
  MarkedLines lines;
  for (const TokenRun& run : token_runs(specimen.sources)) {
    if (!std::ranges::binary_search(shared, run.hash)) continue;
    for (std::size_t line = run.first_line; line <= run.last_line; ++line)
      lines[*run.file].insert(line);
  }
  return lines;
}

struct Finding {
  LikePair pair;
  const Kin* one;
  const Kin* other;
};

std::vector<Finding> findings_among(std::vector<Kin>& all) {
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> holders;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const std::uint64_t hash : all[i].own) holders[hash].push_back(i);
  }
  const std::size_t most_holders = std::clamp<std::size_t>(all.size() / 2, 10, 30);
  std::vector<Finding> findings;
  for (Kin& kin : all) {
    std::map<std::size_t, std::size_t> shared;
    std::size_t rare = 0;
    for (const std::uint64_t hash : kin.own) {
      if (holders[hash].size() > most_holders) continue;
      ++rare;
      for (const std::size_t other : holders[hash]) ++shared[other];
    }
    for (const auto& [other, count] : shared) {
      const Kin& rival = all[other];
      const bool is_smaller =
          std::pair(kin.own.size(), &kin) < std::pair(rival.own.size(), &all[other]);
      const double share = static_cast<double>(count) / static_cast<double>(rare);
      if (is_smaller && count >= fewest_shared_runs && share >= least_share)
        findings.push_back({{kin.members[0], rival.members[0], share}, &kin, &rival});
    }
    for (const Specimen* member : std::span(kin.members).subspan(1))
      findings.push_back(
          {{kin.members[0], member, 1, member->checksum == kin.members[0]->checksum}, &kin, &kin});
  }
  return findings;
}

}  // namespace

Likenesses likenesses_among(std::span<const Specimen> specimens,
                            std::span<const FileTexts> starters) {
  std::vector<Kin> all = kin_among(specimens, starters);
  std::vector<Finding> findings = findings_among(all);
  std::ranges::sort(findings, {}, [](const Finding& each) {
    return std::tuple(!each.pair.has_same_files, -each.pair.share, each.pair.one->name,
                      each.pair.other->name);
  });
  Likenesses found{.left_out = findings.size() - std::min(findings.size(), most_pairs)};
  for (auto& [pair, one, other] : std::span(findings).first(findings.size() - found.left_out)) {
    Hashes shared;
    std::ranges::set_intersection(one->own, other->own, std::back_inserter(shared));
    pair.in_one = lines_with(*pair.one, shared);
    pair.in_other = lines_with(*pair.other, shared);
    found.pairs.push_back(std::move(pair));
  }
  return found;
}

}  // namespace pb
