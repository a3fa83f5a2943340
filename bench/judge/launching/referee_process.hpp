#pragma once

// The judge's end of a package's referee, which is a stranger's code in a confined process.

#include <sys/types.h>

#include <functional>

#include "record/record.hpp"
#include "support/errors.hpp"
#include "workload/messages.hpp"

namespace pb {

struct RefereeLaunch {
  std::string package;  // for messages
  std::filesystem::path folder;
  std::vector<std::string> readable;
  Sandbox sandbox;
  Seconds limit;  // for one call of the package's code

  // The file and line of a crash.
  std::function<std::optional<std::string>(std::span<const RefereeStatus::Place>)> locate;

  // For a whole program: what the reference answers to this input. Throws PackageError.
  std::function<std::vector<std::byte>(const Descriptor& input)> run_reference;
};

// Destroying this kills it.
class RefereeProcess {
 public:
  explicit RefereeProcess(RefereeLaunch launch);
  RefereeProcess(const RefereeProcess&) = delete;
  RefereeProcess& operator=(const RefereeProcess&) = delete;
  ~RefereeProcess();

  // Throws UsageError if the referee rejects the user's input, and PackageError if it fails.
  template <typename Result>
  Result call(Request request, const auto&... arguments) {
    MessageWriter message = start_request(request);
    message(arguments...);
    const std::string bytes = exchange(std::move(message.bytes));
    try {
      MessageReader reply(bytes);
      if (const auto rejection = reply.next<std::optional<std::string>>())
        throw UsageError(*rejection);
      return reply.next<Result>();
    } catch (const DamagedMessage&) {
      refuse_reply();
    }
  }

  // Has the referee map it, unless it has already, and returns its id.
  std::uint64_t share(SharedMemory& memory);

  // Into memory that the referee can read, over whatever was there.
  std::span<const std::byte> copy_for_referee(std::span<const std::byte> bytes);

  // The same, unless they are such a copy already.
  AnswersAt put(const Answers& answers);

  // The descriptor that came with the last reply, if any.
  Descriptor take_file() { return std::move(file_received_); }

  void release(std::uint64_t batch) { released_.push_back(batch); }

  // Throws PackageError, unless a reply `is_sound`.
  void require(bool is_sound) const {
    if (!is_sound) refuse_reply();
  }

  [[noreturn]] void refuse(const std::string& cause) const;

  [[nodiscard]] Seconds cpu_time() const;

 private:
  MessageWriter start_request(Request request);
  std::string exchange(std::string request);
  void send_some(std::string_view& unsent);
  void pass_on_output();
  [[noreturn]] void refuse_reply() const;
  [[noreturn]] void explain_end(bool has_hung);

  RefereeLaunch launch_;
  SharedMemory status_{sizeof(RefereeStatus)};
  Descriptor socket_;
  Descriptor output_;
  std::size_t output_bytes_ = 0;
  pid_t pid_ = 0;
  int file_to_send_ = -1;
  Descriptor file_received_;
  std::vector<std::uint64_t> released_;
  std::map<std::uint64_t, std::weak_ptr<std::byte>> shared_;
  std::optional<SharedMemory> answers_;
};

}  // namespace pb
