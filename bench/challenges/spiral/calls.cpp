// Calls a spiral entry, in the runner.

#include <puzzlebench/spiral.h>

#include <array>

#include "wire/function_calls.hpp"

namespace pb::spiral {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto fill = host.required<decltype(FillSpiral)>("FillSpiral");
  return wire::function_calls(
      host, "the cells", [fill](wire::Unpacker in, std::span<std::byte> output) -> std::int64_t {
        const auto [rows, columns] = in.scalars<std::array<std::int32_t, 2>>();
        return fill(rows, columns, wire::buffer_of<std::uint32_t>(output));
      });
}

}  // namespace pb::spiral
