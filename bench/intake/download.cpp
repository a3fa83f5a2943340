#include "intake/download.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "intake/archive.hpp"
#include "intake/contents.hpp"
#include "intake/gathering.hpp"
#include "intake/layouts.hpp"
#include "submission/sources.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Refusals = std::map<fs::path, Unpackable>;

Delivery plain_delivery(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error))
    return {.name = fs::weakly_canonical(path, error).filename(), .files = {{"", path}}};
  return {.name = is_archive(path) ? archive_stem(path) : without_txt(path).stem().string(),
          .files = {{path.filename(), path}}};
}

// An archive's wrapping folder is always looked into. One on the disk could be a class of one, so
// that needs a course system's layout inside.
std::vector<Delivery> deliveries_in(Children children, bool is_unpacked,
                                    bool must_be_known = false) {
  std::vector<Delivery> deliveries;
  for (const auto take :
       {take_gradescope, take_moodle, take_blackboard, take_canvas, take_clones}) {
    if (deliveries.empty()) deliveries = take(children);
  }
  std::error_code error;
  if (deliveries.empty() && children.size() == 1 &&
      fs::is_directory(fs::symlink_status(children[0], error))) {
    deliveries = deliveries_in(children_in(children[0]), is_unpacked, !is_unpacked);
    if (!deliveries.empty()) return deliveries;
  }
  if (deliveries.empty() && must_be_known) return {};
  for (const fs::path& child : children) {
    deliveries.push_back(plain_delivery(child));
    if (fs::is_directory(child, error)) deliveries.back().name = child.filename();
  }
  return deliveries;
}

Candidate candidate_for(Delivery delivery, std::span<const std::string> functions,
                        const Refusals* refusals) {
  Candidate candidate{.name = std::move(delivery.name),
                      .submitted = true,
                      .hand_in = std::move(delivery.hand_in),
                      .senders = std::move(delivery.senders),
                      .own_deadline = std::move(delivery.own_deadline)};
  if (refusals == nullptr && delivery.files.size() == 1) {
    const auto& [name, path] = *delivery.files.begin();
    if (name.empty() || name == path.filename()) candidate.origin = path;
  }
  try {
    for (const auto& [name, path] : delivery.files) {
      if (refusals == nullptr) break;
      const auto next = refusals->lower_bound(path);
      if (next != refusals->end() && is_below(next->first, path)) throw Unpackable(next->second);
    }
    candidate.is_unpacked = !candidate.origin || must_be_opened(*candidate.origin);
    candidate.path = candidate.is_unpacked ? gather(delivery.files).string()
                                           : *std::exchange(candidate.origin, std::nullopt);
    find_entry(candidate, functions);
  } catch (const Unpackable& refusal) {
    candidate.path = candidate.origin.value_or("");
    candidate.problem = {refusal.cause, refusal.remedy};
  }
  return candidate;
}

}  // namespace

std::vector<Candidate> candidates_in(const std::string& download,
                                     std::span<const std::string> functions,
                                     std::span<const fs::path> left_out) {
  std::optional<TemporaryFolder> unpacked;
  Refusals refusals;
  if (std::error_code error; fs::is_regular_file(download, error))
    refusals = unpack_class(download, unpacked.emplace().path());
  Children children = children_in(unpacked ? unpacked->path() : fs::path(download));
  if (children.empty()) throw UsageError(fmt::format("there are no submissions in {}", download));
  std::erase_if(children, [&](const fs::path& child) {
    return std::ranges::any_of(left_out, [&](const fs::path& file) {
      std::error_code error;
      return fs::equivalent(child, file, error);
    });
  });

  std::vector<Candidate> candidates;
  for (Delivery& delivery : deliveries_in(std::move(children), unpacked.has_value())) {
    Candidate& candidate = candidates.emplace_back(
        candidate_for(std::move(delivery), functions, unpacked ? &refusals : nullptr));
    candidate.from_submissions = candidate.must_enter = true;
  }
  return candidates;
}

Candidate unpacked_candidate(const std::string& path, std::span<const std::string> functions) {
  return candidate_for(plain_delivery(path), functions, nullptr);
}

}  // namespace pb
