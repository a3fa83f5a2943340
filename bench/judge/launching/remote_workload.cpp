#include "judge/launching/remote_workload.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <bit>

#include "record/json_text.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr std::uint64_t largest_extent = std::uint64_t{1} << 38;

// What all the cases of one workload share.
struct Link {
  explicit Link(RefereeLaunch launch)
      : run_reference(std::move(launch.run_reference)), process(std::move(launch)) {}

  decltype(RefereeLaunch::run_reference) run_reference;
  RefereeProcess process;
  Workload::Traits traits;
  bool is_on_own_clock = false;
  bool is_from_stranger = false;
};

// A record holds no other number.
bool is_recordable(double number) { return number >= 0 && number < 1e29; }

bool is_sound(const Scene& scene) {
  const auto is_shape = [](const Scene::Shape& shape) {
    return std::ranges::all_of(shape.points, is_recordable);
  };
  return is_recordable(scene.width) && is_recordable(scene.height) &&
         std::ranges::all_of(scene.palette, is_colour) && scene.borders.size() % 4 == 0 &&
         std::ranges::all_of(scene.borders, is_recordable) &&
         std::ranges::all_of(scene.shapes, is_shape);
}

bool is_sound(const Workload::Traits& traits) {
  constexpr std::size_t most_in_a_slice = 1 << 24;
  const std::size_t cycle = traits.cases_per_cycle;
  return cycle > 0 && traits.largest_slice <= most_in_a_slice &&
         traits.largest_slice % cycle == 0 && std::has_single_bit(traits.largest_slice / cycle) &&
         traits.most_passes > 0 && traits.most_passes <= passes_in_a_round &&
         wire::Extent{largest_extent, largest_extent}.holds(traits.capacity) &&
         is_recordable(traits.referee_ns) &&
         (!traits.mode.runs_cases_singly() || traits.largest_slice == cycle);
}

class RemoteCases final : public Cases {
 public:
  RemoteCases(std::shared_ptr<Link> link, BatchHandle batch, bool holds_many = false)
      : link_(std::move(link)),
        id_(batch.id),
        sizes_(std::move(batch.sizes)),
        holds_many_(holds_many) {
    for (const auto& [extent, trace_bytes] : sizes_) {
      process().require((extent.case_bytes | extent.answer_bytes | trace_bytes) < largest_extent);
    }
  }
  RemoteCases(const RemoteCases&) = delete;
  RemoteCases& operator=(const RemoteCases&) = delete;
  ~RemoteCases() override { process().release(id_); }

  [[nodiscard]] std::size_t size() const override { return sizes_.size(); }

  [[nodiscard]] wire::Extent extent(Range range, CheckMode mode) const override {
    wire::Extent total;
    for (const CaseSize& each : std::span(sizes_).subspan(range.first, range.count)) {
      total.case_bytes += each.extent.case_bytes;
      total.answer_bytes +=
          each.extent.answer_bytes + (mode == CheckMode::watched ? each.trace_bytes : 0);
    }
    return total;
  }

  wire::Handling write(Range range, CheckMode mode, SharedMemory& memory,
                       const wire::MemoryLayout& layout) const override {
    if (const wire::Extent needed = extent(range, mode); !layout.capacity.holds(needed))
      process().refuse(wire::too_large(needed));
    if (const auto staged = staged_.find(range.first);
        staged != staged_.end() && mode == CheckMode::watched) {
      const auto& [handling, bytes] = staged->second;
      const std::size_t case_bytes = sizes_[range.first].extent.case_bytes;
      std::ranges::copy(bytes.first(case_bytes), memory.data() + layout.cases_at);
      std::ranges::copy(bytes.subspan(case_bytes), memory.data() + wire::MemoryLayout::answers_at);
      return handling;
    }
    return process().call<wire::Handling>(Request::write, id_, range, mode, process().share(memory),
                                          std::uint64_t{layout.cases_at});
  }

  void expect_watching(Range range) const override {
    constexpr std::size_t room = 1 << 20;
    staged_.clear();
    if (const wire::Extent all = extent(range, CheckMode::timed);
        all.case_bytes + all.answer_bytes > room)
      return;
    if (!staging_) staging_.emplace(room);
    const auto handlings = process().call<std::vector<wire::Handling>>(Request::stage, id_, range,
                                                                       process().share(*staging_));
    process().require(handlings.size() <= range.count);
    const std::byte* at = staging_->data();
    for (std::size_t i = 0; i < handlings.size(); ++i) {
      const wire::Extent size = sizes_[range.first + i].extent;
      const std::span bytes(at, size.case_bytes + size.answer_bytes);
      staged_[range.first + i] = {handlings[i], bytes};
      at += bytes.size();
    }
  }

  [[nodiscard]] Descriptor input_file(std::size_t index) const override {
    constexpr int unchanging = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE;
    process().call<bool>(Request::input, id_, index);
    const Descriptor file = process().take_file();
    const int seals = fcntl(file.get(), F_GET_SEALS);
    process().require(seals > 0 && (seals & unchanging) == unchanging);
    // Opened anew, it is read-only and has a position of its own.
    Descriptor own(open(fmt::format("/proc/self/fd/{}", file.get()).c_str(), O_RDONLY | O_CLOEXEC));
    if (!own) throw_system_error("cannot open a case's input");
    return own;
  }

  void prepare_check(std::size_t index) const override {
    if (!link_->run_reference || !process().call<bool>(Request::lacks_reference, id_, index))
      return;
    const std::vector<std::byte> answer = link_->run_reference(input_file(index));
    process().call<bool>(Request::set_reference, id_, index, process().put({answer}));
  }

  [[nodiscard]] std::span<const std::byte> copy_answers(
      std::span<const std::byte> bytes) const override {
    return process().copy_for_referee(bytes);
  }

  [[nodiscard]] CheckResult check(Range range, CheckMode mode,
                                  const Answers& answers) const override {
    auto checked =
        process().call<CheckResult>(Request::check, id_, range, mode, process().put(answers));
    if (const std::optional<Fault>& fault = checked.fault) {
      require_sound(*fault, range);
      return checked;
    }
    const bool has_times = link_->is_on_own_clock && mode == CheckMode::timed;
    process().require(checked.own_clock_ns.size() == (has_times ? range.count : 0) &&
                      checked.fingerprints.size() == (link_->traits.replayed ? range.count : 0));
    process().require(!link_->traits.score || mode == CheckMode::watched ||
                      !checked.figure_marks.empty());
    std::erase_if(checked.figures, [](const auto& figure) {
      return !is_recordable(std::abs(figure.second.value()));
    });
    return checked;
  }

  [[nodiscard]] std::optional<Fault> check_each(std::size_t first,
                                                std::span<const Answers> each) const override {
    if (each.empty()) return std::nullopt;
    std::vector<std::uint64_t> lengths;
    std::vector<std::byte> all;
    for (const Answers& answers : each) {
      lengths.push_back(answers.bytes.size());
      all.insert(all.end(), answers.bytes.begin(), answers.bytes.end());
      all.resize(padded_answer(all.size()));
    }
    auto fault = process().call<std::optional<Fault>>(
        Request::check_each, id_, first, lengths, process().put({all, each.back().ns_per_tick}));
    if (fault) require_sound(*fault, {first, each.size()});
    return fault;
  }

  [[nodiscard]] CaseText text(std::size_t index) const override {
    auto text = process().call<CaseText>(Request::text, id_, index);
    // They go into a command for the user to paste.
    std::string options;
    for (const std::string_view word : words_of(text.options)) options += " " + shell_quoted(word);
    text.options = options;
    return text;
  }

  [[nodiscard]] Picture picture(std::size_t index) const override {
    auto picture = process().call<Picture>(Request::picture, id_, index);
    if (!is_sound(picture.scene)) process().refuse("RefereeDraw gave a negative size or point");
    return picture;
  }

  [[nodiscard]] Solution solution(std::size_t index, const Answers& answers) const override {
    auto solution = process().call<Solution>(Request::solution, id_, index, process().put(answers));
    if (!link_->is_from_stranger) return solution;
    solution.text = loggable_lines(solution.text);
    const std::string given = std::exchange(solution.json, {});
    for (const std::string_view part :
         holds_many_ ? words_of(given, "\n") : std::vector<std::string_view>{given}) {
      const std::optional<std::string> object = json_object_on_one_line(std::string(part));
      if (!object) process().refuse("what RefereeExplain gave as PB_JSON is not a JSON object");
      solution.json.append(*object).append(holds_many_ ? "\n" : "");
    }
    return solution;
  }

  [[nodiscard]] std::unique_ptr<Cases> simpler(std::size_t index) const override {
    return std::make_unique<RemoteCases>(link_,
                                         process().call<BatchHandle>(Request::simpler, id_, index));
  }

  void try_reference(std::size_t index) const override {
    process().call<bool>(Request::try_reference, id_, index);
  }

  [[nodiscard]] std::vector<Argument> answer_parts(std::size_t index) const override {
    auto parts = process().call<std::vector<Argument>>(Request::answer_parts, id_, index);
    for (const Argument& part : parts) {
      process().require((part.count | part.word) < largest_extent &&
                        part.word + part.bytes() <= sizes_[index].extent.answer_bytes);
    }
    return parts;
  }

  [[nodiscard]] std::vector<std::uint64_t> digests() const override {
    auto digests = process().call<std::vector<std::uint64_t>>(Request::digests, id_);
    process().require(digests.size() == size());
    return digests;
  }

 private:
  [[nodiscard]] RefereeProcess& process() const { return link_->process; }

  void require_sound(const Fault& fault, Range range) const {
    process().require(fault.index - range.first < range.count && fault.verdict != Verdict::pass &&
                      fault.verdict <= Verdict::unsupported);
  }

  std::shared_ptr<Link> link_;
  std::uint64_t id_;
  std::vector<CaseSize> sizes_;
  bool holds_many_;  // its case is from RefereeReadMany

  // Cases that the referee has written ahead, by their indices. No runner can reach this memory.
  mutable std::optional<SharedMemory> staging_;
  mutable std::map<std::size_t, std::pair<wire::Handling, std::span<const std::byte>>> staged_;
};

class RemoteWorkload final : public Workload {
 public:
  explicit RemoteWorkload(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  [[nodiscard]] Traits traits() const override { return link_->traits; }

  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    auto reply = link_->process.call<GateReply>(Request::gate, seed);
    for (const Gate::Step& step : reply.steps)
      link_->process.require(step.group < reply.groups.size());
    if (reply.steps.empty()) link_->process.refuse("its gate has no case");
    return {reply.groups, cases_of(std::move(reply.batch), reply.steps.size()), reply.steps,
            reply.required};
  }

  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream, Range range) const override {
    return cases_of(link_->process.call<BatchHandle>(Request::draw, stream, range), range.count);
  }

  [[nodiscard]] std::unique_ptr<Cases> showcase(std::uint64_t seed) const override {
    return cases_of(link_->process.call<BatchHandle>(Request::showcase, seed), 1);
  }

  [[nodiscard]] Puzzles read(const NamedText& file) const override {
    return puzzles_of(link_->process.call<ReadReply>(Request::read, file));
  }

  [[nodiscard]] Puzzles read_many(const NamedText& lines) const override {
    Puzzles puzzles = puzzles_of(link_->process.call<ReadReply>(Request::read_many, lines), true);
    link_->process.require(puzzles.bytes <= lines.text.size() &&
                           puzzles.sources.size() == (puzzles.bytes > 0 ? 1 : 0));
    return puzzles;
  }

  [[nodiscard]] std::map<std::string, std::string> notes(
      const std::map<std::string, double>& figures) const override {
    return link_->process.call<std::map<std::string, std::string>>(Request::notes, figures);
  }

  [[nodiscard]] std::vector<double> scores(const std::vector<Performance>& all) const override {
    auto scores = link_->process.call<std::vector<double>>(Request::scores, all);
    link_->process.require(scores.size() == all.size() &&
                           std::ranges::all_of(scores, is_recordable));
    return scores;
  }

  [[nodiscard]] Seconds cpu_time() const override { return link_->process.cpu_time(); }

 private:
  [[nodiscard]] Puzzles puzzles_of(ReadReply reply, bool holds_many = false) const {
    return {cases_of(std::move(reply.batch), reply.sources.size(), holds_many),
            std::move(reply.sources), std::move(reply.notes), reply.bytes};
  }

  [[nodiscard]] std::unique_ptr<Cases> cases_of(BatchHandle batch, std::size_t count,
                                                bool holds_many = false) const {
    link_->process.require(batch.sizes.size() == count);
    return std::make_unique<RemoteCases>(link_, std::move(batch), holds_many);
  }

  std::shared_ptr<Link> link_;
};

}  // namespace

std::unique_ptr<Workload> remote_workload(RefereeLaunch launch, const RefereeSetup& setup,
                                          const std::optional<Score>& score,
                                          const std::optional<std::string>& hash) {
  auto link = std::make_shared<Link>(std::move(launch));
  link->traits = link->process.call<Workload::Traits>(Request::open, setup);
  link->traits.mode = setup.mode;
  link->traits.score = score;
  link->process.require(is_sound(link->traits));
  if (hash) link->traits.id += "@" + *hash;
  link->is_on_own_clock = (setup.flags & PB_OWN_CLOCK) != 0;
  link->is_from_stranger = hash.has_value();
  return std::make_unique<RemoteWorkload>(std::move(link));
}

}  // namespace pb
