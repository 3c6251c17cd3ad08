#include "harness/api/work_order.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace harness {
namespace {

const char* step_noun(sim::Step::Kind kind) {
  switch (kind) {
    case sim::Step::Kind::kernel: return "kernel";
    case sim::Step::Kind::upload: return "upload";
    case sim::Step::Kind::download: return "download";
    default: return "call";
  }
}

std::vector<double> step_weights(const Measurement& run, sim::Step::Kind kind) {
  std::vector<double> weights(run.steps.size());
  std::size_t launch = 0;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    if (run.steps[index].kind != kind) continue;
    if (kind != sim::Step::Kind::kernel) {
      weights[index] = run.steps[index].amount;
    } else if (launch < run.launches.size()) {
      const sim::Counters& totals = run.launches[launch++].totals;
      weights[index] = totals.global_load_bytes + totals.global_store_bytes;
    }
  }
  return weights;
}

}  // namespace

std::vector<bool> steps_after(const Steps& steps, std::size_t step) {
  std::vector<bool> is_after(steps.size());
  is_after[step] = true;
  for (std::size_t index = step + 1; index < steps.size(); ++index) {
    for (const std::uint32_t earlier : steps[index].after) {
      if (is_after[earlier]) is_after[index] = true;
    }
  }
  return is_after;
}

std::vector<bool> steps_before(const Steps& steps, std::size_t step) {
  std::vector<bool> is_before(steps.size());
  is_before[step] = true;
  for (std::size_t index = step; index > 0; --index) {
    if (!is_before[index]) continue;
    for (const std::uint32_t earlier : steps[index].after) is_before[earlier] = true;
  }
  return is_before;
}

std::vector<std::size_t> parts_of(const Measurement& run, sim::Step::Kind kind) {
  const std::vector<double> weights = step_weights(run, kind);
  double total = 0;
  for (const double weight : weights) total += weight;
  std::vector<std::size_t> parts;
  double so_far = 0;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    so_far += weights[index];
    // A part belongs to the step in which its middle lies.
    while ((parts.size() + 0.5) * total < so_far * work_parts) parts.push_back(index);
  }
  return parts;
}

std::string step_name(const sim::Step& step) {
  if (step.where.line == 0) return fmt::format("one {}", step_noun(step.kind));
  return fmt::format("the {} on line {}", step_noun(step.kind), step.where.line);
}

Serialiser serialiser_of(const Steps& steps, std::size_t first, std::size_t second) {
  using Kind = sim::Step::Kind;
  const std::vector<bool> is_after = steps_after(steps, first);
  const std::vector<bool> is_before = steps_before(steps, second);
  const auto link = [&](const auto& is_wanted) -> const sim::Step* {
    for (std::size_t index = first; index <= second; ++index) {
      if (is_after[index] && is_before[index] && is_wanted(steps[index])) return &steps[index];
    }
    return nullptr;
  };
  const sim::Step& earlier = steps[first];
  const sim::Step& later = steps[second];
  const auto blame = [&](const sim::Step& step, const char* reason) -> Serialiser {
    return {step.where, fmt::format("Now {} waits for {}, because {}", step_name(later),
                                    step_name(earlier), reason)};
  };

  if (earlier.stream == later.stream && !later.is_in_graph &&
      later.stream != sim::Step::default_stream) {
    return blame(later, "both are in one stream. Only work in different streams can overlap.");
  }
  if (const sim::Step* step =
          link([](const sim::Step& any) { return any.stream == sim::Step::default_stream; })) {
    return blame(*step,
                 "this call uses the default stream, which takes turns with the others. Name a "
                 "stream in every launch, and copy with cudaMemcpyAsync.");
  }
  if (const sim::Step* step =
          link([](const sim::Step& any) { return any.kind == Kind::host_wait; })) {
    return blame(*step,
                 "this call makes the host wait before it queues more. Queue the work first, and "
                 "wait or free afterwards.");
  }
  if (const sim::Step* step = link([&](const sim::Step& any) {
        return any.kind == Kind::event_wait && any.stream != earlier.stream;
      })) {
    return blame(*step,
                 "of this event. An event stands for all that its stream held when it was "
                 "recorded, so record it right after the work that is needed.");
  }
  if (const sim::Step* step =
          link([](const sim::Step& any) { return any.kind == Kind::graph_launch; })) {
    return blame(*step,
                 "this launch of a graph follows the earlier work of its stream, and that graph's "
                 "own last launch.");
  }
  return blame(later,
               "the graph says so. Leave that dependency out, or capture the two in different "
               "streams.");
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

sim::SourceLine first_look_of_host(const Steps& steps) {
  for (const auto kind : {sim::Step::Kind::download, sim::Step::Kind::host_wait}) {
    const auto step = std::ranges::find(steps, kind, &sim::Step::kind);
    if (step != steps.end() && !step->is_callers) return step->where;
  }
  return {};
}

}  // namespace harness
