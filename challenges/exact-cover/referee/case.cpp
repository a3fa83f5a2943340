#include "challenges/exact-cover/referee/case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "challenges/common/json.hpp"
#include "challenges/exact-cover/referee/drawing.hpp"
#include "challenges/exact-cover/referee/packing_drawing.hpp"
#include "challenges/exact-cover/referee/simpler.hpp"
#include "scramblers/exact-cover/counter.hpp"
#include "scramblers/exact-cover/distinct.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::exact_cover {
namespace {

FunctionCase::Illegality illegality_of(const Puzzle& puzzle, const Defect& defect) {
  std::string option = "option " + puzzle.option_name(defect.option);
  if (!puzzle.option_lines.empty()) {
    option += fmt::format(", on line {},", puzzle.option_lines[defect.option]);
  }
  const std::string item = cited(puzzle.item_name(defect.item));
  if (defect.kind == Defect::Kind::out_of_range) {
    return {"an item out of range", fmt::format("{} has {}, which is not an item", option, item)};
  }
  if (defect.kind == Defect::Kind::repeated) {
    return {"an item twice in one option", fmt::format("{} has item {} twice", option, item)};
  }
  return {"a coloured primary item",
          fmt::format("{} gives a colour to {}, which is a primary item", option, item)};
}

class CoverCase final : public SearchCase {
 public:
  CoverCase(Puzzle puzzle, const SearchLimits& limits)
      : SearchCase(limits), puzzle_(std::move(puzzle)), coloured_(instance().has_colours()) {
    if (const auto defect = defect_of(instance())) illegal_ = illegality_of(puzzle_, *defect);
  }

  void add_arguments(PbCase* c) const override {
    add_quota(c);
    PbAddInteger(c, "primary", instance().primary);
    PbAddInteger(c, "secondary", instance().secondary);
    PbAddInteger(c, "options", instance().option_count());
    PbAddInteger(c, "has_colours", coloured_ ? 1 : 0);
    puzzlebench::add_input(c, "starts", instance().starts);
    puzzlebench::add_input(c, "items", instance().items);
    puzzlebench::add_input(
        c, "colours",
        std::span(instance().colours).first(coloured_ ? instance().colours.size() : 0));
  }

  [[nodiscard]] CaseText text() const override {
    return {puzzle_.text(),
            counted(instance().item_count(), "item") + " and " +
                counted(instance().option_count(), "option"),
            puzzle_.as_sets(), quota().options()};
  }

  [[nodiscard]] Picture picture() const override {
    return puzzle_.packing ? board_picture(*puzzle_.packing) : picture_of(puzzle_);
  }

  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    for (Instance& each : simpler_than(instance())) {
      calls.push_back(make_case({std::move(each)}, {quota(), effort::brief}));
    }
    return calls;
  }

 private:
  [[nodiscard]] const Instance& instance() const { return puzzle_.instance; }

  static std::vector<std::uint32_t> options_in(Bytes kept) {
    const auto words = view_as<std::uint32_t>(kept);
    const auto listed = words.subspan(1, words[0]);
    std::vector<std::uint32_t> options(listed.begin(), listed.end());
    std::ranges::sort(options);
    return options;
  }

  [[nodiscard]] std::size_t solution_bytes() const override {
    return solution_bytes_of(instance());
  }

  [[nodiscard]] Count count(std::int64_t limit, std::uint64_t steps) const override {
    return count_solutions(instance(), limit, steps);
  }

  [[nodiscard]] std::optional<std::string> flaw(Bytes kept) const override {
    if (const std::uint32_t size = view_as<std::uint32_t>(kept)[0]; size > instance().primary) {
      return fmt::format("gives {} as its number of options, but the problem has only {}",
                         written_word(size), counted(instance().primary, "primary item"));
    }
    std::vector<std::optional<std::uint32_t>> colours(instance().item_count());
    for (const std::uint32_t option : options_in(kept)) {
      if (option >= instance().option_count()) {
        return fmt::format("has {} where an option's number belongs", written_word(option));
      }
      if (!instance().can_be_chosen(option)) {
        return fmt::format("has option {}, which has no primary item", option);
      }
      for (const auto [item, colour] : instance().option(option)) {
        if (colours[item] && (colour == 0 || colours[item] != colour)) {
          return fmt::format("{} item {}",
                             colour == 0 || colours[item] == 0U ? "has two options that cover"
                                                                : "gives two colours to",
                             cited(puzzle_.item_name(item)));
        }
        colours[item] = colour;
      }
    }
    for (std::uint32_t item = 0; item < instance().primary; ++item) {
      if (!colours[item]) return "does not cover item " + cited(puzzle_.item_name(item));
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string as_json(Bytes kept) const override {
    if (puzzle_.packing) return packed_json(*puzzle_.packing, options_in(kept));
    return json_list(options_in(kept));
  }

  [[nodiscard]] std::string as_text(Bytes kept) const override {
    if (puzzle_.packing) return packed_text(*puzzle_.packing, options_in(kept));
    std::vector<std::string> lines;
    for (const std::uint32_t option : options_in(kept)) {
      lines.push_back(loggable(fmt::format("  option {}: {}", puzzle_.option_name(option),
                                           puzzle_.option_text(option))));
    }
    return lines.empty() ? "  no options" : joined(lines, "\n");
  }

  [[nodiscard]] std::vector<Frame> as_frames(Bytes kept) const override {
    if (puzzle_.packing) return packed_frames(*puzzle_.packing, options_in(kept));
    return frames_of(puzzle_, options_in(kept));
  }

  std::string remark_on_count(std::int64_t all, std::vector<JsonMember>& json) const override {
    constexpr std::uint64_t steps = 300'000'000;
    if (!puzzle_.packing) return {};
    const std::optional<std::int64_t> distinct = distinct_solutions(*puzzle_.packing, all, steps);
    json.emplace_back("distinct", distinct ? std::to_string(*distinct) : "null");
    if (!distinct)
      return "; counting them without rotations and reflections took too long, and was stopped";
    if (all == 1) return {};
    return fmt::format(", or {} if those that differ by a rotation or a reflection count as one",
                       format_count(*distinct));
  }

  static std::optional<std::string> packing_obstacle(const Packing& packing) {
    if (!packing.has_endless_piece() && packing.piece_squares() < packing.board().size()) {
      return fmt::format("the pieces have {} squares, and the board has {}",
                         packing.piece_squares(), packing.board().size());
    }
    for (std::uint32_t piece = 0; piece < packing.pieces().size() && !packing.leaves_pieces();
         ++piece) {
      if (packing.pieces()[piece].copies &&
          std::ranges::count(packing.placements(), piece, &Placement::piece) == 0)
        return fmt::format("the piece {} fits nowhere", packing.pieces()[piece].name);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    if (puzzle_.packing) return packing_obstacle(*puzzle_.packing);
    std::vector<bool> used(instance().item_count());
    for (const std::uint32_t item : instance().items) used[item] = true;
    for (std::uint32_t item = 0; item < instance().primary; ++item) {
      if (!used[item])
        return fmt::format("item {} is in no option", cited(puzzle_.item_name(item)));
    }
    return std::nullopt;
  }

  Puzzle puzzle_;
  bool coloured_;
};

}  // namespace

CasePtr make_case(Puzzle puzzle, const SearchCase::SearchLimits& limits) {
  return std::make_shared<CoverCase>(std::move(puzzle), limits);
}

}  // namespace pb::exact_cover
