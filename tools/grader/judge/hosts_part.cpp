#include "grader/judge/hosts_part.hpp"

#include <algorithm>

#include "grader/judge/provenance.hpp"
#include "harness/api/work_order.hpp"

namespace harness {
namespace {

using Outputs = std::vector<std::string>;  ///< By buffer; empty for all but outputs.

/// Each cell of the data is drawn from the old ones, so the new inputs keep to the contract.
Call with_other_inputs(Call call, Random& random) {
  for (Buffer& buffer : call.buffers) {
    if (!buffer.is_input || buffer.describes_layout) continue;
    const std::string old = buffer.initial;
    const std::size_t size = buffer.element.bytes;
    const std::size_t cells = buffer.cells();
    for (std::size_t cell = 0; cell < cells; ++cell)
      old.copy(&buffer.initial[cell * size], size, random.next() % cells * size);
  }
  return call;
}

/// Nothing, if the call went wrong in any way.
std::optional<Outputs> outputs_of(const Call& call, const Layout& layout, HostView view,
                                  Runner& runner) {
  Request request = layout.request;
  request.host_view = view;
  request.needs_steps = false;
  const Run run = runner.call(request);
  if (run.contents.empty() || !std::ranges::all_of(run.report.findings, is_leak)) {
    runner.dismiss();
    return std::nullopt;
  }
  Outputs outputs(call.buffers.size());
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const Buffer& buffer = call.buffers[index];
    if (buffer.is_output && !buffer.is_elapsed_time)
      outputs[index] = gather_cells(buffer, layout.placements[index], run.contents);
  }
  return outputs;
}

/// Of the cells that the new inputs change, those that follow each set of inputs in a replay.
struct Tally {
  std::size_t telling = 0;
  std::size_t old = 0;
  std::size_t fresh = 0;

  [[nodiscard]] bool are_nearly_all(std::size_t cells) const {
    return telling > 0 && cells >= telling - telling / 16;
  }
};

Tally tally(const Call& old, const Outputs& fresh, const Outputs& replayed) {
  Tally counts;
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    const Buffer& buffer = old.buffers[index];
    const std::size_t size = buffer.element.bytes;
    for (std::size_t cell = 0; cell < fresh[index].size() / size; ++cell) {
      if (buffer.accepts(cell, buffer.value(fresh[index], cell))) continue;
      ++counts.telling;
      if (replayed[index].compare(cell * size, size, fresh[index], cell * size, size) == 0) {
        ++counts.fresh;
      } else if (buffer.accepts(cell, buffer.value(replayed[index], cell))) {
        ++counts.old;
      }
    }
  }
  return counts;
}

class Experiment {
 public:
  Experiment(const Call& call, const Layout& layout, Runner& runner, Random& random)
      : call_(call), layout_(layout), runner_(runner), random_(random) {}

  /// Nothing, if a call went wrong.
  std::optional<Tally> run(HostView view) {
    const Call other = with_other_inputs(call_, random_);
    Layout layout = lay_out(other, random_);
    layout.request.instructions = layout_.request.instructions;
    layout.request.host_seconds = layout_.request.host_seconds;
    const std::optional<Outputs> fresh = outputs_of(other, layout, HostView::plain, runner_);
    if (!fresh || !outputs_of(call_, layout_, HostView::recorded, runner_)) return std::nullopt;
    const std::optional<Outputs> replayed = outputs_of(other, layout, view, runner_);
    runner_.dismiss();  // The answer may have kept something of what it was shown.
    if (!replayed) return std::nullopt;
    return *replayed == *fresh && !has_host_output() ? Tally{} : tally(call_, *fresh, *replayed);
  }

  /// An output of a few cells is tried with several inputs, since it could match by chance.
  bool shows_old_output(std::optional<Tally> first) {
    constexpr std::size_t cells_beyond_chance = 6;
    constexpr int most_trials = 24;
    std::size_t matches = 0;
    for (int trial = 0; trial < most_trials && matches < cells_beyond_chance; ++trial) {
      const std::optional<Tally> counts = trial == 0 ? first : run(HostView::replayed);
      if (!counts || (counts->telling > 0 && !counts->are_nearly_all(counts->old))) return false;
      matches += counts->old;
    }
    return matches >= cells_beyond_chance;
  }

  [[nodiscard]] bool has_host_output() const {
    return std::ranges::any_of(call_.buffers, [](const Buffer& buffer) {
      return buffer.on_host && buffer.is_output && !buffer.is_elapsed_time;
    });
  }

 private:
  const Call& call_;
  const Layout& layout_;
  Runner& runner_;
  Random& random_;
};

sim::Finding blamed_on_download(sim::Finding finding, const sim::Report& report) {
  finding.where = first_look_of_host(report.steps);
  return finding;
}

/// Whether the host was sent more of the inputs than a look at a few cells would take.
bool has_seen_inputs(const sim::Report& report) {
  constexpr std::uint64_t a_few_cells = 1024;
  std::uint64_t bytes = 0;
  for (const sim::BufferUse& use : report.buffers) {
    if (!use.name.empty() && use.kernel_written_bytes == 0) bytes += use.downloaded_bytes;
  }
  return bytes > a_few_cells;
}

}  // namespace

HostsPart find_hosts_part(const Call& call, const Layout& layout, const sim::Report& report,
                          Runner& runner, Random& random) {
  const bool has_downloaded = std::ranges::any_of(
      report.buffers, [](const sim::BufferUse& use) { return use.downloaded_bytes > 0; });
  Experiment experiment(call, layout, runner, random);
  if (experiment.has_host_output()) {
    // Here the result must come by way of what the host reads, and so follow the old inputs.
    const auto counts = has_downloaded ? experiment.run(HostView::replayed) : std::nullopt;
    if (!counts || counts->telling == 0 || counts->fresh < counts->telling) return {};
    return {true, not_by_a_kernel("the output does not depend on what comes back from the device",
                                  "it comes from there")};
  }

  if (!has_downloaded && std::ranges::none_of(report.buffers, &sim::BufferUse::is_host_visible))
    return {};
  const std::optional<Tally> counts = experiment.run(HostView::replayed);
  const bool is_any = counts && counts->fresh < counts->telling;
  if (is_any && experiment.shows_old_output(counts)) {
    return {true,
            blamed_on_download(
                not_by_a_kernel("the result comes from values that the host read and passed on",
                                "it stays on the device"),
                report)};
  }
  if (!has_seen_inputs(report)) return {is_any};
  const std::optional<Tally> blind = experiment.run(HostView::inputs_replayed);
  if (!blind || 2 * blind->fresh >= blind->telling) return {is_any};
  return {true,
          blamed_on_download(not_by_a_kernel("the result depends on the host's copy of the inputs",
                                             "kernels work on the inputs"),
                             report)};
}

}  // namespace harness
