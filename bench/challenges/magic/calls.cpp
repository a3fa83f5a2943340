// Calls a magic entry, in the runner.

#include <puzzlebench/magic.h>

#include "wire/function_calls.hpp"

namespace pb::magic {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto build = host.required<decltype(BuildMagicSquare)>("BuildMagicSquare");
  return wire::function_calls(
      host, "the cells", [build](wire::Unpacker in, std::span<std::byte> output) -> std::int64_t {
        return build(in.scalars<std::int32_t>(), wire::buffer_of<std::uint32_t>(output));
      });
}

}  // namespace pb::magic
