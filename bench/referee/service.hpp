#pragma once

#include <unordered_map>

#include "referee/suite.hpp"

namespace pb::referee {

// Answers the judge's requests, which workload/messages.hpp lists.
class Service {
 public:
  // `file` is any descriptor that came with the request. Returns one to go with the reply, or -1.
  int answer(MessageReader& request, Descriptor file, MessageWriter& reply);

  Workload::Traits open(RefereeSetup setup);
  GateReply gate(std::uint64_t seed);
  BatchHandle draw(Stream stream, Range range);
  BatchHandle showcase(std::uint64_t seed);
  ReadReply read(const NamedText& file);
  ReadReply read_many(const NamedText& lines);
  std::map<std::string, std::string> notes(const std::map<std::string, double>& figures);
  std::vector<double> scores(const std::vector<Performance>& all);
  bool map(std::uint64_t memory, std::uint64_t bytes);
  wire::Handling write(std::uint64_t batch, Range range, CheckMode mode, std::uint64_t memory,
                       std::uint64_t cases_at);

  // Writes each case and then its blank answer, end to end. It gives nothing if they hold pointers.
  std::vector<wire::Handling> stage(std::uint64_t batch, Range range, std::uint64_t memory);
  bool input(std::uint64_t batch, std::size_t index);
  bool lacks_reference(std::uint64_t batch, std::size_t index);
  bool set_reference(std::uint64_t batch, std::size_t index, AnswersAt answers);
  CheckResult check(std::uint64_t batch, Range range, CheckMode mode, AnswersAt answers);

  // The answers lie end to end, each padded.
  std::optional<Fault> check_each(std::uint64_t batch, std::size_t first,
                                  const std::vector<std::uint64_t>& lengths, AnswersAt answers);
  CaseText text(std::uint64_t batch, std::size_t index);
  Picture picture(std::uint64_t batch, std::size_t index);
  Solution solution(std::uint64_t batch, std::size_t index, AnswersAt answers);
  BatchHandle simpler(std::uint64_t batch, std::size_t index);
  bool try_reference(std::uint64_t batch, std::size_t index);
  std::vector<Argument> answer_parts(std::uint64_t batch, std::size_t index);
  std::vector<std::uint64_t> digests(std::uint64_t batch);

 private:
  void dispatch(MessageReader& request, MessageWriter& reply);
  BatchHandle keep(Batch batch);
  [[nodiscard]] const PbCase& case_in(std::uint64_t batch, std::size_t index) const;
  [[nodiscard]] Answers found(const AnswersAt& answers) const;

  std::optional<Callbacks> referee_;
  std::optional<Suite> suite_;
  std::unordered_map<std::uint64_t, Batch> batches_;
  std::uint64_t batches_made_ = 0;
  std::unordered_map<std::uint64_t, std::shared_ptr<std::byte>> memories_;
  Descriptor file_;
  int file_to_send_ = -1;
};

}  // namespace pb::referee
