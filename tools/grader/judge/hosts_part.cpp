#include "grader/judge/hosts_part.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "grader/judge/provenance.hpp"
#include "harness/api/work_order.hpp"
#include "report/few_cells.hpp"

namespace harness {
namespace {

using Outputs = std::vector<std::string>;  ///< By buffer; empty for all but outputs.

bool is_bulk(const Buffer& buffer) {
  return !buffer.describes_layout && buffer.bytes() > sim::bytes_of_a_few_cells;
}

/// Each cell of the data is drawn from the old ones, so the new inputs keep to the contract. Only
/// some take part, so that even the largest value is likely to be another.
Call with_other_inputs(Call call, Random& random) {
  for (Buffer& buffer : call.buffers) {
    if (!buffer.is_input || buffer.describes_layout) continue;
    const std::string old = buffer.initial;
    const std::size_t size = buffer.element.bytes * buffer.struct_cells;
    const std::size_t cells = buffer.cells() / buffer.struct_cells;
    const std::size_t step = std::clamp<std::size_t>(cells / 16, 1, 61);
    const std::size_t first = random.next() % step;
    for (std::size_t cell = 0; cell < cells; ++cell)
      old.copy(&buffer.initial[cell * size], size,
               (first + random.next() % (cells / step) * step) * size);
  }
  return call;
}

/// All cells of each input get the value of one that is drawn from them.
Call with_even_inputs(Call call, Random& random) {
  for (Buffer& buffer : call.buffers) {
    if (!buffer.is_input || !is_bulk(buffer)) continue;
    const std::size_t size = buffer.element.bytes;
    const std::string drawn = buffer.initial.substr(random.next() % buffer.cells() * size, size);
    for (std::size_t at = 0; at < buffer.initial.size(); at += size)
      drawn.copy(&buffer.initial[at], size);
  }
  return call;
}

/// What turns one call's even inputs into the other's. Nothing, if a word would have two meanings.
std::optional<Swaps> swaps_between(const Call& from, const Call& to) {
  constexpr std::size_t word = sizeof(std::uint32_t);
  Swaps swaps;
  std::set<std::uint32_t> words;
  for (std::size_t index = 0; index < from.buffers.size(); ++index) {
    const Buffer& buffer = from.buffers[index];
    if (!buffer.is_input || !is_bulk(buffer)) continue;
    for (std::size_t at = 0; at < buffer.element.bytes; at += word) {
      auto& [old, fresh] = swaps.emplace_back();
      std::memcpy(&old, &buffer.initial[at], word);
      std::memcpy(&fresh, &to.buffers[index].initial[at], word);
      if (old != fresh && !(words.insert(old).second && words.insert(fresh).second))
        return std::nullopt;
    }
  }
  return swaps;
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

using Tallies = std::vector<Tally>;  ///< By buffer.

Tallies tally(const Call& old, const Outputs& fresh, const Outputs& replayed) {
  Tallies tallies(fresh.size());
  if (replayed == fresh) return tallies;
  for (std::size_t index = 0; index < fresh.size(); ++index) {
    const Buffer& buffer = old.buffers[index];
    const std::size_t size = buffer.element.bytes;
    Tally& counts = tallies[index];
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
  return tallies;
}

class Experiment {
 public:
  Experiment(const Call& call, const Layout& layout, Runner& runner, Random& random)
      : call_(call), layout_(layout), runner_(runner), random_(random) {}

  /// Nothing, if a call went wrong.
  std::optional<Tallies> run(HostView view) {
    const Call other = with_other_inputs(call_, random_);
    const Layout layout = laid_out(other);
    const std::optional<Outputs> fresh = outputs_of(other, layout, HostView::plain, runner_);
    if (!fresh || !outputs_of(call_, layout_, HostView::recorded, runner_)) return std::nullopt;
    const std::optional<Outputs> replayed = outputs_of(other, layout, view, runner_);
    runner_.dismiss();  // The answer may have kept something of what it was shown.
    if (!replayed) return std::nullopt;
    return tally(call_, *fresh, *replayed);
  }

  /// An output of a few cells is tried with several inputs, since it could match by chance.
  bool shows_old_output(std::size_t buffer, const Tallies& first) {
    constexpr std::size_t cells_beyond_chance = 6;
    constexpr int most_trials = 24;
    std::size_t matches = 0;
    for (int trial = 0; trial < most_trials && matches < cells_beyond_chance; ++trial) {
      const std::optional<Tallies> tallies = trial == 0 ? first : run(HostView::replayed);
      if (!tallies) return false;
      const Tally& counts = (*tallies)[buffer];
      if (counts.telling > 0 && !counts.are_nearly_all(counts.old)) return false;
      matches += counts.old;
    }
    return matches >= cells_beyond_chance;
  }

  /// Whether most of the output fails to follow, when kernels alone are given other inputs. A word
  /// that is no input may be swapped by chance, so that must be seen twice.
  bool depends_on_hosts_inputs() {
    constexpr int most_draws = 6;
    int signs = 0;
    for (int draw = 0; draw < most_draws && signs < 2; ++draw) {
      const Call hosts = with_even_inputs(call_, random_);
      const Call kernels = with_even_inputs(call_, random_);
      const std::optional<Swaps> swaps = swaps_between(hosts, kernels);
      if (!swaps) continue;
      const auto wanted = outputs_of(kernels, laid_out(kernels), HostView::plain, runner_);
      Layout layout = laid_out(hosts);
      layout.request.swapped_loads = *swaps;
      const auto swapped = outputs_of(hosts, layout, HostView::plain, runner_);
      runner_.dismiss();  // Memory that the answer keeps may have been changed.
      if (!wanted || !swapped || 2 * equal_cells(*wanted, *swapped) > equal_cells(*wanted, *wanted))
        return false;
      ++signs;
    }
    return signs == 2;
  }

  /// Whether cells of a large output keep their values, when those are replaced wherever a kernel
  /// has left them.
  bool finishes_on_host() {
    constexpr int cells_tried = 8;
    const auto plain = outputs_of(call_, layout_, HostView::plain, runner_);
    if (!plain) return false;
    Layout layout = layout_;
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (std::size_t index = 0; index < plain->size(); ++index) {
      const Buffer& buffer = call_.buffers[index];
      std::uint32_t word = 0;
      if ((*plain)[index].empty() || !is_bulk(buffer) || buffer.element.bytes < sizeof word)
        continue;
      for (int turn = 0; turn < cells_tried; ++turn) {
        const std::size_t at = random_.next() % buffer.cells() * buffer.element.bytes;
        std::memcpy(&word, &(*plain)[index][at], sizeof word);
        // Zeros need no kernel, and neither does a cell that keeps its value.
        if (word == 0 ||
            (buffer.is_input && std::memcmp(&word, &buffer.initial[at], sizeof word) == 0))
          continue;
        layout.request.swapped_stores.emplace_back(word, word + 1);
        places.emplace_back(index, at);
      }
    }
    const auto swapped = outputs_of(call_, layout, HostView::plain, runner_);
    runner_.dismiss();
    return swapped && places.size() >= cells_tried / 2 &&
           std::ranges::all_of(places, [&](const auto& place) {
             const auto [index, at] = place;
             return (*swapped)[index].compare(at, sizeof(std::uint32_t), (*plain)[index], at,
                                              sizeof(std::uint32_t)) == 0;
           });
  }

 private:
  Layout laid_out(const Call& other) {
    Layout layout = lay_out(other, random_);
    layout.request.instructions = layout_.request.instructions;
    layout.request.host_seconds = layout_.request.host_seconds;
    return layout;
  }

  [[nodiscard]] std::size_t equal_cells(const Outputs& one, const Outputs& other) const {
    std::size_t cells = 0;
    for (std::size_t index = 0; index < one.size(); ++index) {
      const std::size_t size = call_.buffers[index].element.bytes;
      for (std::size_t at = 0; at < one[index].size(); at += size)
        cells += one[index].compare(at, size, other[index], at, size) == 0 ? 1 : 0;
    }
    return cells;
  }

  const Call& call_;
  const Layout& layout_;
  Runner& runner_;
  Random& random_;
};

sim::Finding blamed_on_download(sim::Finding finding, const sim::Report& report) {
  finding.where = first_look_of_host(report.steps);
  return finding;
}

}  // namespace

HostsPart find_hosts_part(const Call& call, const Layout& layout, const sim::Report& report,
                          Runner& runner, Random& random) {
  const bool has_downloaded = std::ranges::any_of(
      report.buffers, [](const sim::BufferUse& use) { return use.downloaded_bytes > 0; });
  Experiment experiment(call, layout, runner, random);
  const bool host_has_inputs = std::ranges::any_of(call.buffers, [](const Buffer& buffer) {
    return buffer.on_host && buffer.is_input && is_bulk(buffer);
  });
  const auto is_host_output = [&](const Buffer& buffer) {
    return buffer.is_returned ? host_has_inputs
                              : buffer.on_host && buffer.is_output && !buffer.is_elapsed_time;
  };
  if (std::ranges::any_of(call.buffers, is_host_output)) {
    if (experiment.depends_on_hosts_inputs()) {
      return {true, not_by_a_kernel("the output depends on the host's copy of the inputs",
                                    "kernels work it out from what they load")};
    }
    if (!experiment.finishes_on_host()) return {};
    return {true, not_by_a_kernel("the output holds values that no kernel stored",
                                  "it is what kernels stored")};
  }

  if (!has_downloaded && std::ranges::none_of(report.buffers, &sim::BufferUse::is_host_visible))
    return {};
  const std::optional<Tallies> tallies = experiment.run(HostView::replayed);
  bool is_any = false;
  bool has_returned = false;
  for (std::size_t buffer = 0; tallies && buffer < tallies->size(); ++buffer) {
    if ((*tallies)[buffer].fresh == (*tallies)[buffer].telling) continue;
    // It can only come through the host, though not from the host's copy of the inputs.
    if (call.buffers[buffer].is_returned) {
      has_returned = true;
      continue;
    }
    is_any = true;
    if (!experiment.shows_old_output(buffer, *tallies)) continue;
    const std::string seen = fmt::format("`{}` comes from values that the host read and passed on",
                                         call.buffers[buffer].name);
    return {true, blamed_on_download(not_by_a_kernel(seen, "it stays on the device"), report)};
  }
  if (tallies && !is_any && !has_returned) return {};
  const std::optional<Tallies> blind = experiment.run(HostView::inputs_replayed);
  const auto is_changed = [](const Tally& counts) { return 8 * counts.fresh < 7 * counts.telling; };
  if (!blind || std::ranges::none_of(*blind, is_changed)) return {is_any};
  return {true,
          blamed_on_download(not_by_a_kernel("the result depends on the host's copy of the inputs",
                                             "kernels work on the inputs"),
                             report)};
}

}  // namespace harness
