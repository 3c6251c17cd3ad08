#include "grader/explain/mismatch.hpp"

#include <algorithm>

#include "grader/judge/compare.hpp"

namespace harness {
namespace {

std::size_t columns_of(const Buffer& buffer) {
  if (buffer.cols > 0) return buffer.cols;
  const std::vector<int>& lengths = buffer.row_lengths;
  const bool is_even =
      !lengths.empty() && std::ranges::count(lengths, lengths[0]) == std::ssize(lengths);
  return is_even ? lengths[0] : buffer.cells();
}

}  // namespace

Mismatch::Mismatch(const Buffer& output, const std::string& before, std::string after)
    : buffer(output), actual(std::move(after)), cols(columns_of(output)) {
  const std::size_t size = buffer.element.bytes;
  const std::size_t cells = buffer.cells();
  rows = cols > 0 ? cells / cols : 0;
  states.resize(cells, CellState::right);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const std::string_view bytes(&actual[cell * size], size);
    if (buffer.expected.compare(cell * size, size, bytes) == 0) continue;
    if (buffer.accepts(cell, value(cell))) continue;
    // On the host, that is how a cell of the answer's own device buffer looks if it was skipped.
    const bool is_untouched =
        before.compare(cell * size, size, bytes) == 0 || (buffer.on_host && is_fresh_memory(bytes));
    states[cell] = is_untouched ? CellState::unwritten : CellState::wrong;
  }
}

bool Mismatch::holds_no_result(std::size_t cell) const {
  const std::size_t size = buffer.element.bytes;
  return states[cell] == CellState::unwritten || is_fresh_memory({&actual[cell * size], size});
}

std::size_t Mismatch::count(CellState wanted) const { return std::ranges::count(states, wanted); }

std::size_t Mismatch::first(CellState wanted) const {
  return std::ranges::find(states, wanted) - states.begin();
}

const sim::Launch* Mismatch::launch_of(const sim::Writer& writer) const {
  return writer.launch > 0 && writer.launch <= launches.size() ? &launches[writer.launch - 1]
                                                               : nullptr;
}

}  // namespace harness
