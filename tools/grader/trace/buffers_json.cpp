#include "grader/trace/buffers_json.hpp"

#include <fmt/format.h>

namespace harness {
namespace {

// All buffers share these.
constexpr std::size_t most_traced_values = 30'000;
constexpr std::size_t most_traced_fault_runs = 20'000;
/// A buffer that is too large to give all values still gives those of its first wrong cells.
constexpr std::size_t most_traced_wrong_values = 200;
constexpr std::size_t most_traced_padding = 5'000;

struct BufferStates {
  const Buffer& buffer;
  std::string before;
  std::string after;  ///< Empty if the call never returned.

  bool is_unchanged(std::size_t cell) const {
    const std::size_t size = buffer.element.bytes;
    return before.compare(cell * size, size, after, cell * size, size) == 0;
  }

  /// "wrong", "unwritten" or null.
  const char* fault(std::size_t cell) const {
    if (after.empty()) return nullptr;
    if (!buffer.is_output) return is_unchanged(cell) ? nullptr : "wrong";
    if (buffer.accepts(cell, buffer.value(after, cell))) return nullptr;
    return is_unchanged(cell) ? "unwritten" : "wrong";
  }

  std::string text(const std::string& data, std::size_t cell) const {
    return buffer.shown(buffer.value(data, cell));
  }

  /// "BEFORE|AFTER|EXPECTED", each left empty where it would say nothing.
  std::string values(std::size_t cell) const {
    const bool is_written = !after.empty() && !is_unchanged(cell);
    return fmt::format("{}|{}|{}", buffer.is_input ? text(before, cell) : "",
                       is_written ? text(after, cell) : "",
                       buffer.is_output ? text(buffer.expected, cell) : "");
  }
};

nlohmann::json traced_buffer_json(const BufferStates& states, std::size_t buffer_count) {
  const Buffer& buffer = states.buffer;
  const std::size_t cells = buffer.cells();
  const bool has_all_values = cells <= most_traced_values / buffer_count;
  nlohmann::json faults = nlohmann::json::array();
  nlohmann::json values = nlohmann::json::object();
  std::size_t fault_count = 0;
  for (std::size_t first = 0, end = 0; first < cells; first = end) {
    const char* fault = states.fault(first);
    for (end = first; end < cells && states.fault(end) == fault; ++end) {
      if (has_all_values || (fault != nullptr && values.size() < most_traced_wrong_values)) {
        values[std::to_string(end)] = states.values(end);
      }
    }
    if (fault == nullptr) continue;
    fault_count += end - first;
    if (faults.size() < most_traced_fault_runs / buffer_count) {
      faults.push_back({first, end - first, fault});
    }
  }
  return {{"name", buffer.name},
          {"elements", buffer.elements()},
          {"elementBytes", buffer.element.bytes},
          {"cells", cells},
          {"cols", buffer.cols},
          {"pitchBytes", buffer.pitch_bytes},
          {"rowLengths", buffer.row_lengths},
          {"isInput", buffer.is_input},
          {"isOutput", buffer.is_output},
          {"isScalar", buffer.is_scalar},
          {"onHost", buffer.on_host},
          {"isReturned", cells == 0 || !states.after.empty()},
          {"faults", std::move(faults)},
          {"faultCount", fault_count},
          {"hasAllValues", has_all_values},
          {"values", std::move(values)}};
}

/// The first cells of padding that changed, counted from the start of the allocation.
std::vector<std::size_t> changed_padding(const Buffer& buffer, const std::string& before,
                                         const std::string& after) {
  const std::size_t size = buffer.element.bytes;
  std::vector<std::size_t> cells;
  for (std::size_t at = 0; at < before.size() && cells.size() < most_traced_padding; at += size) {
    const bool is_padding = at % buffer.pitch_bytes >= buffer.cols * size;
    if (is_padding && before.compare(at, size, after, at, size) != 0) cells.push_back(at / size);
  }
  return cells;
}

}  // namespace

nlohmann::json buffers_json(const TracedCase& traced) {
  std::vector<std::string> sent;
  sent.reserve(traced.layout.request.allocations.size());
  for (const Allocation& allocation : traced.layout.request.allocations) {
    sent.push_back(allocation.on_entry());
  }
  const bool has_returned = traced.run.contents.size() == sent.size();
  nlohmann::json buffers = nlohmann::json::array();
  for (std::size_t index = 0; index < traced.call.buffers.size(); ++index) {
    const Buffer& buffer = traced.call.buffers[index];
    const Placement& placement = traced.layout.placements[index];
    const BufferStates states{
        buffer, gather_cells(buffer, placement, sent),
        has_returned ? gather_cells(buffer, placement, traced.run.contents) : ""};
    buffers.push_back(traced_buffer_json(states, traced.call.buffers.size()));
    std::vector<std::size_t> padding;
    if (has_returned && buffer.pitch_bytes > 0) {
      const int piece = placement.pieces[0];
      padding = changed_padding(buffer, sent[piece], traced.run.contents[piece]);
    }
    buffers.back()["changedPadding"] = padding;
  }
  return buffers;
}

}  // namespace harness
