#include "grader/explain/case_patterns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace harness {

MaybePattern layout_pattern(const Call& call, const sim::Finding& finding) {
  using support::contains;
  for (const Buffer& buffer : call.buffers) {
    if (buffer.on_host) continue;
    if (contains(finding.title, "null pointer") && std::ranges::count(buffer.row_lengths, 0) > 0) {
      return ErrorPattern{"empty-row",
                          fmt::format("In this case `{}` has an empty row, whose pointer is null. "
                                      "Look at a row's length before touching its cells.",
                                      buffer.name)};
    }
    if (finding.kind != "out-of-bounds") continue;
    if (buffer.pitch_bytes > 0 && contains(finding.message, "but `" + buffer.name + '`')) {
      return ErrorPattern{
          "outside-pitched-rows",
          fmt::format("The rows of `{}` start {} bytes apart, and hold {} of data. A pitch counts "
                      "bytes, so add it to a char pointer, and guard by rows and columns.",
                      buffer.name, buffer.pitch_bytes, buffer.cols * buffer.element.bytes)};
    }
    if (!buffer.row_lengths.empty() && contains(finding.message, "but `" + buffer.name + '[')) {
      return ErrorPattern{"outside-a-row",
                          fmt::format("Each row of `{}` is an allocation of its own, and the next "
                                      "does not follow it. Guard the column, and reach every row "
                                      "through the table.",
                                      buffer.name)};
    }
  }
  return std::nullopt;
}

MaybePattern unshared_pattern(const std::vector<sim::Launch>& launches,
                              const sim::Finding& finding) {
  const bool is_local =
      finding.kind == "uninitialized" && support::contains(finding.cause, "local array");
  if (finding.kind != "wrong-value" && !is_local) return std::nullopt;
  for (const sim::Launch& launch : launches) {
    const sim::Counters& counts = launch.totals;
    if (counts.barriers == 0 ||
        counts.shared_load_requests + counts.shared_store_requests + counts.shared_atomics > 0)
      continue;
    return ErrorPattern{
        "nothing-shared",
        fmt::format(
            "`{}` waits at a barrier, but never touches shared memory. If its threads are meant to "
            "share an array, declare it __shared__: otherwise each has a copy of its own.",
            launch.kernel)};
  }
  return std::nullopt;
}

void SquareCount::add(const CaseResult& result) {
  const Shape& shape = result.shape;
  const bool failed = result.is_wrong();
  if (shape.rows == shape.cols) {
    has_failed_square_ = has_failed_square_ || failed;
    squares_ += shape.rows > 1 ? 1 : 0;
  } else if (shape.rows > 1 && shape.cols > 1) {
    ++oblongs_;
    failed_oblongs_ += failed ? 1 : 0;
  }
}

MaybePattern SquareCount::pattern() const {
  if (has_failed_square_ || squares_ == 0 || oblongs_ < 6 || failed_oblongs_ < oblongs_) {
    return std::nullopt;
  }
  return ErrorPattern{"squares-only",
                      "The small square cases pass, and the oblong ones all fail. So rows and "
                      "columns are swapped somewhere: check which of the two sizes each index is "
                      "multiplied by, and compared with."};
}

}  // namespace harness
