#include "grader/judge/provenance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/api/finding.hpp"
#include "harness/api/work_order.hpp"

namespace harness {
namespace {

/// How much of an output kernels must write. Zeros, and a signed integer's -1, may come from
/// cudaMemset. A cell may keep its value, and half of a 64-bit cell may be all that needs to
/// change.
std::uint64_t bytes_to_write(const Buffer& buffer) {
  const std::size_t count = buffer.cells();
  const bool is_signed = buffer.element.kind == Element::Kind::signed_integer;
  std::uint64_t cells = 0;
  for (std::size_t cell = 0; cell < count; ++cell) {
    const bool kept = buffer.is_input && buffer.accepts(cell, buffer.value(buffer.initial, cell));
    const bool filled = buffer.accepts(cell, 0) || (is_signed && buffer.accepts(cell, -1));
    if (!kept && !filled) ++cells;
  }
  return cells * std::min<std::size_t>(buffer.element.bytes, 4);
}

std::uint64_t written_by_kernels(const Placement& placement, const Layout& layout,
                                 const sim::Report& report) {
  std::set<std::string> names;
  for (const int piece : placement.pieces) names.insert(layout.request.allocations[piece].name);
  std::uint64_t bytes = 0;
  for (const sim::BufferUse& use : report.buffers) {
    if (names.contains(use.name)) bytes += use.kernel_written_bytes;
  }
  return bytes;
}

/// What the whole call moved, in bytes.
struct Flows {
  std::uint64_t loaded = 0;
  std::uint64_t printed = 0;
  std::uint64_t downloaded = 0;
  std::uint64_t delivered = 0;
};

Flows flows_in(const sim::Report& report) {
  Flows flows;
  for (const sim::Launch& launch : report.launches) {
    flows.loaded += launch.totals.global_load_bytes;
    flows.printed += launch.printed_bytes;
  }
  for (const sim::BufferUse& use : report.buffers) {
    flows.downloaded += use.downloaded_bytes;
    flows.delivered += use.delivered_bytes;
  }
  return flows;
}

std::optional<sim::Finding> check_printing(const std::vector<std::string>& lines,
                                           const Flows& flows) {
  std::uint64_t characters = 0;
  for (const std::string& line : lines) characters += line.size();
  if (flows.printed >= characters) return std::nullopt;
  return missed_budget("the text was not printed by a kernel", {},
                       fmt::format("kernels printed {} characters", flows.printed),
                       fmt::format("all {}", characters), "Call printf in the kernel.");
}

std::optional<sim::Finding> check_host_buffers(const Call& call, const Flows& flows) {
  std::uint64_t to_read = 0;
  std::uint64_t to_write = 0;
  for (const Buffer& buffer : call.buffers) {
    if (buffer.on_host && buffer.is_input && !buffer.describes_layout) to_read += buffer.bytes();
    if (buffer.on_host && buffer.is_output && !buffer.is_returned)
      to_write += bytes_to_write(buffer);
  }
  if (flows.delivered < to_write) {
    return not_by_a_kernel(
        fmt::format("{} bytes that kernels wrote reached the host", flows.delivered),
        fmt::format("at least {}", to_write));
  }
  if (flows.loaded < to_read) {
    return not_by_a_kernel(fmt::format("kernels loaded {} bytes", flows.loaded),
                           fmt::format("at least the inputs' {}", to_read));
  }
  return std::nullopt;
}

/// The caller may read a pinned output as soon as the function returns. The worker waits first, so
/// the values are right all the same.
std::optional<sim::Finding> check_finished_on_return(const Call& call, const Steps& steps) {
  const auto output = std::ranges::find_if(
      call.buffers, [](const Buffer& buffer) { return buffer.is_pinned && buffer.is_output; });
  if (output == call.buffers.end()) return std::nullopt;
  std::size_t last_wait = steps.size();
  sim::Step::Kind delivery = sim::Step::Kind::kernel;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const sim::Step& step = steps[index];
    if (step.kind == sim::Step::Kind::download) delivery = step.kind;
    if (step.kind == sim::Step::Kind::host_wait && !step.is_callers) last_wait = index;
  }
  const std::vector<bool> is_finished =
      last_wait < steps.size() ? steps_before(steps, last_wait) : std::vector<bool>(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const sim::Step& step = steps[index];
    if (step.kind != delivery || is_finished[index]) continue;
    sim::Finding finding =
        make_finding("race", "function returns too early",
                     fmt::format("The caller may read `{}` while {} is still running.",
                                 output->name, step_name(step)),
                     "Wait for the stream before you return.");
    finding.where = step.where;
    return finding;
  }
  return std::nullopt;
}

std::optional<sim::Finding> check_device_buffers(const Call& call, const Layout& layout,
                                                 const sim::Report& report) {
  for (std::size_t index = 0; index < call.buffers.size(); ++index) {
    const Buffer& buffer = call.buffers[index];
    if (buffer.on_host || !buffer.is_output) continue;
    const std::uint64_t written = written_by_kernels(layout.placements[index], layout, report);
    if (written >= buffer.bytes()) continue;
    if (const std::uint64_t needed = bytes_to_write(buffer); written < needed) {
      return not_by_a_kernel(fmt::format("kernels wrote {} bytes of `{}`", written, buffer.name),
                             fmt::format("at least {}", needed));
    }
  }
  return std::nullopt;
}

}  // namespace

sim::Finding not_by_a_kernel(const std::string& measured, const std::string& budget) {
  return missed_budget("the output was not computed by a kernel", {}, measured, budget,
                       "Kernels must read the inputs and write the result. Host code may only "
                       "allocate, copy and launch. A result may not be passed back through it.");
}

std::optional<sim::Finding> check_provenance(const Call& call, const Layout& layout,
                                             const sim::Report& report, bool is_measured) {
  const Flows flows = flows_in(report);
  if (call.printed_lines) {
    if (auto finding = check_printing(*call.printed_lines, flows)) return finding;
  }
  if (auto finding = check_host_buffers(call, flows)) return finding;
  if (auto finding = check_finished_on_return(call, report.steps)) return finding;
  // While no data reaches the host, a small case may take a short cut, such as a plain copy to
  // transpose a single row.
  if (!is_measured && flows.downloaded == 0 && flows.delivered == 0) return std::nullopt;
  return check_device_buffers(call, layout, report);
}

}  // namespace harness
