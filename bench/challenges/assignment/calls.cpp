// Calls an assignment entry, in the runner.

#include <puzzlebench/assignment.h>

#include "wire/function_calls.hpp"

namespace pb::assignment {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto assign = host.required<decltype(AssignJobs)>("AssignJobs");
  return wire::function_calls(
      host, "job_of_worker", [assign](wire::Unpacker in, std::span<std::byte> output) {
        const auto workers = in.scalars<std::int32_t>();
        return assign(workers, in.array<std::int32_t>(0), wire::buffer_of<std::uint32_t>(output));
      });
}

}  // namespace pb::assignment
