#include "server/empty_grids.hpp"

#include <algorithm>

#include "engine/program.hpp"

namespace sim {
namespace {

/// The arguments that may be a count, as signed numbers.
std::vector<std::int64_t> whole_numbers_among(Context& context, const Kernel& kernel,
                                              std::uint64_t arguments) {
  const std::vector addresses =
      read_array<std::uint64_t>(context, arguments, arguments != 0 ? kernel.parameters.size() : 0);
  std::vector<std::int64_t> numbers;
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    const Array& parameter = kernel.parameters[index];
    const std::string& type = parameter.label.elements;
    if (addresses[index] == 0 || type == "pointers" || type == "floats" || type == "doubles")
      continue;
    if (parameter.bytes == 4) numbers.push_back(read_array<int>(context, addresses[index], 1)[0]);
    if (parameter.bytes == 8)
      numbers.push_back(read_array<std::int64_t>(context, addresses[index], 1)[0]);
  }
  return numbers;
}

}  // namespace

const char* cause_of_empty_grid(Context& context, const Grid& grid, std::uint64_t arguments) {
  const std::vector numbers = whole_numbers_among(context, *grid.kernel, arguments);
  const auto block = static_cast<std::int64_t>(volume(grid.threads));
  const bool has_no_count = std::ranges::any_of(numbers, [](std::int64_t n) { return n <= 0; });
  const bool has_small_count =
      std::ranges::any_of(numbers, [&](std::int64_t n) { return n > 0 && n < block; });
  if (has_no_count && !has_small_count) {
    return "An argument is zero or less. If that is the count, there is nothing to do: skip the "
           "launch. The last chunks of a short array can be empty.";
  }
  if (block == 0) return "Check how the block's size is worked out.";
  if (has_small_count && !has_no_count)
    return "Integer division rounds down: the number of blocks is (n + threads - 1) / threads.";
  return "Round the number of blocks up, as (n + threads - 1) / threads, and skip the launch if n "
         "is zero or less.";
}

}  // namespace sim
