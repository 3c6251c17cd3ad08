#include "grader/judge/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/text.hpp"

namespace harness {
namespace {

struct WrongCells {
  std::size_t count = 0;
  std::size_t untouched = 0;
  std::size_t zeros = 0;
  std::size_t first = 0;
  std::size_t last = 0;
  std::optional<std::size_t> first_written;
};

WrongCells find_wrong_cells(const Buffer& buffer, const std::string& before,
                            const std::string& after) {
  const std::size_t size = buffer.element.bytes;
  const std::size_t cells = buffer.cells();
  WrongCells wrong;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const long double actual = buffer.value(after, cell);
    if (buffer.accepts(cell, actual)) continue;
    if (wrong.count++ == 0) wrong.first = cell;
    wrong.last = cell;
    if (actual == 0) ++wrong.zeros;
    if (before.compare(cell * size, size, after, cell * size, size) == 0) {
      ++wrong.untouched;
    } else if (!wrong.first_written) {
      wrong.first_written = cell;
    }
  }
  return wrong;
}

sim::Finding unwritten_output(const Buffer& buffer, const WrongCells& wrong) {
  if (buffer.is_elapsed_time) {
    return make_finding("unwritten-output", "time never written",
                        fmt::format("`*{}` has not changed since the call began.", buffer.name),
                        "Pass the pointer to cudaEventElapsedTime, and check that it succeeds.");
  }
  if (wrong.count == buffer.cells()) {
    return make_finding(
        "unwritten-output", "output never written",
        fmt::format("Nothing in `{}` has changed since the call began.", buffer.name),
        buffer.on_host    ? "A result stays on the device until it is copied back."
        : buffer.is_input ? "The result was left in another buffer, or no kernel stored it."
                          : "No kernel was launched, or no thread got as far as its store.");
  }
  const std::string first = buffer.cell_name(wrong.first);
  return make_finding(
      "unwritten-output", "output partly written",
      wrong.count == 1
          ? first + " was never written. The rest is right."
          : fmt::format("{} of {} {} were never written, the first at {} and the last at {}. The "
                        "rest is right.",
                        wrong.count, buffer.cells(), buffer.elements(), first,
                        buffer.cell_name(wrong.last)),
      buffer.on_host ? "The grid, the guard or the size of a copy stops short of the data."
                     : "The grid, the guard or a loop stops short of the data.");
}

bool agree_in_low_32_bits(const Buffer& buffer, long double actual, long double wanted) {
  return buffer.element.kind != Element::Kind::real && std::fmod(actual - wanted, 0x1p32L) == 0;
}

sim::Finding wrong_value(const Buffer& buffer, const WrongCells& wrong, const std::string& after) {
  const std::size_t cell = *wrong.first_written;
  const long double actual = buffer.value(after, cell);
  const long double wanted = buffer.value(buffer.expected, cell);
  std::string message = fmt::format("{} is {}, but should be {}", buffer.cell_name(cell),
                                    buffer.shown(actual), buffer.shown(wanted));
  const auto allowed = static_cast<double>(buffer.allowed_error(cell));
  message += allowed > 0 ? fmt::format(", give or take {:.2g}.", allowed) : ".";
  if (buffer.cells() > 1) {
    message += fmt::format(" Wrong: {} of {} {}.", wrong.count, buffer.cells(), buffer.elements());
  }
  if (wrong.untouched > 0) message += fmt::format(" Never written: {} of those.", wrong.untouched);

  std::string cause;
  if (is_fresh_memory({&after[cell * buffer.element.bytes], buffer.element.bytes})) {
    cause =
        "That is what the simulator fills new memory with. So the value was copied from a cell of "
        "shared or global memory that no thread had written: compare the indices that write it "
        "with those that read it.";
  } else if (std::isnan(actual)) {
    cause = "NaN comes from 0 / 0 and the like, or from reading an output before it is written.";
  } else if (wrong.zeros == buffer.cells() && wrong.zeros > 1) {
    cause = "The output is all zeros.";
  } else if (agree_in_low_32_bits(buffer, actual, wanted)) {
    cause =
        "The low 32 bits are right, so something overflowed 32 bits. Every variable, array and "
        "cast on the way needs 64 bits, and its sign.";
  }
  return make_finding("wrong-value", "wrong value", message, cause);
}

sim::Finding modified_input(const std::string& what) {
  return make_finding("modified-input", "input modified", what + " was changed.",
                      "The caller still needs its inputs: write only to the outputs.");
}

std::optional<sim::Finding> compare_input(const Buffer& buffer, const std::string& after) {
  if (after == buffer.initial) return std::nullopt;
  const std::size_t byte = std::ranges::mismatch(after, buffer.initial).in1 - after.begin();
  return modified_input(buffer.cell_name(byte / buffer.element.bytes));
}

std::optional<sim::Finding> compare_padding(const Buffer& buffer, std::string_view before,
                                            const std::string& after) {
  const std::size_t used = buffer.cols * buffer.element.bytes;
  const std::size_t padding = buffer.pitch_bytes - used;
  for (std::size_t row = 0; row * buffer.pitch_bytes < after.size(); ++row) {
    const std::size_t start = row * buffer.pitch_bytes + used;
    if (before.compare(start, padding, after, start, padding) == 0) continue;
    return make_finding("modified-padding", "padding overwritten",
                        fmt::format("The padding after row {} of `{}` was written. A row holds {} "
                                    "bytes, and rows start {} bytes apart.",
                                    row, buffer.name, used, buffer.pitch_bytes),
                        "Step from row to row by the pitch, and stop at the last column.");
  }
  return std::nullopt;
}

}  // namespace

bool is_fresh_memory(std::string_view cell) {
  constexpr std::string_view filling = "\xad\xde\xf4\x7f\xad\xde\xf4\x7f";
  return cell.size() > 1 && filling.starts_with(cell);
}

std::optional<sim::Finding> compare_output(const Buffer& buffer, const std::string& before,
                                           const std::string& after) {
  if (after == buffer.expected) return std::nullopt;
  const WrongCells wrong = find_wrong_cells(buffer, before, after);
  if (wrong.count == 0) return std::nullopt;
  return wrong.first_written ? wrong_value(buffer, wrong, after) : unwritten_output(buffer, wrong);
}

Findings compare_buffers(const Call& call, const Layout& layout,
                         const std::vector<std::string>& contents) {
  const auto sent = [&](int allocation) { return layout.request.allocations[allocation].content; };
  Findings findings;
  const auto add = [&](const std::optional<sim::Finding>& finding) {
    if (finding) findings.push_back(*finding);
  };
  for (std::size_t index = 0; index < call.buffers.size(); ++index) {
    const Buffer& buffer = call.buffers[index];
    const Placement& placement = layout.placements[index];
    if (placement.table != no_allocation && contents[placement.table] != sent(placement.table)) {
      sim::Finding finding = modified_input("The table of row pointers `" + buffer.name + '`');
      finding.cause = fmt::format(
          "The table holds addresses, and must stay as it is. Write to a row, `{0}[row]`, and not "
          "over its address, `&{0}[row]`.",
          buffer.name);
      add(finding);
    }
    if (buffer.pitch_bytes > 0) {
      add(compare_padding(buffer, sent(placement.pieces[0]), contents[placement.pieces[0]]));
    }
    const bool is_plain = buffer.pitch_bytes == 0 && placement.pieces.size() == 1;
    const std::string gathered = is_plain ? "" : gather_cells(buffer, placement, contents);
    const std::string& after = is_plain ? contents[placement.pieces[0]] : gathered;
    if (!buffer.is_output) {
      add(compare_input(buffer, after));
    } else if (!buffer.accepts_all(after)) {
      add(compare_output(buffer, cells_on_entry(buffer, placement, layout), after));
    }
  }
  return findings;
}

std::optional<sim::Finding> compare_printed(const std::vector<std::string>& expected,
                                            std::string_view printed) {
  std::multiset<std::string> missing(expected.begin(), expected.end());
  std::vector<std::string> extra;
  for (const std::string& untrimmed : support::split_lines(printed)) {
    const std::string line = support::trimmed(untrimmed);
    if (const auto match = missing.find(line); match != missing.end()) {
      missing.erase(match);
    } else if (!line.empty()) {
      extra.push_back(line);
    }
  }
  if (missing.empty() && extra.empty()) return std::nullopt;

  std::string message;
  if (!missing.empty()) {
    message = fmt::format("Missing: {} of {} lines, such as \"{}\". ", missing.size(),
                          expected.size(), *missing.begin());
  }
  if (!extra.empty()) {
    message += fmt::format("Not wanted, or printed too often: {}, such as \"{}\".", extra.size(),
                           support::printable(extra[0]));
  }
  return make_finding("wrong-text", printed.empty() ? "nothing was printed" : "wrong text",
                      support::trimmed(message),
                      "Lines may come in any order, but each must match exactly.");
}

}  // namespace harness
