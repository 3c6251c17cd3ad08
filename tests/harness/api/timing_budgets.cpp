// Whether a time was taken between the right two events. Its value is never judged or shown.
#include <fmt/format.h>

#include "harness/api/order_budgets.hpp"
#include "harness/api/work_order.hpp"

namespace harness {
namespace {

struct EventOrder {
  EventOrder(const Steps& steps, std::size_t index)
      : record(steps[index]),
        is_after(steps_after(steps, index)),
        is_before(steps_before(steps, index)) {}

  const sim::Step& record;
  std::vector<bool> is_after;
  std::vector<bool> is_before;
};

sim::Finding mistimed(const sim::Step& blamed, const std::string& measured,
                      const std::string& budget, const std::string& advice) {
  return missed_budget("the events do not bracket the work", blamed.where, measured, budget,
                       advice);
}

std::optional<sim::Finding> judge_query(const Steps& steps, const sim::Step& query,
                                        const std::string& output, Timed timed) {
  using Kind = sim::Step::Kind;
  const std::string budget =
      timed == Timed::kernels ? "all kernels and no copy" : "all kernels and all copies";
  const EventOrder start(steps, query.start);
  const EventOrder stop(steps, query.stop);
  if (query.start != query.stop && start.is_before[query.stop]) {
    return mistimed(query, fmt::format("`*{}` runs backwards", output), budget,
                    "The earlier event comes first in cudaEventElapsedTime.");
  }
  constexpr const char* own_stream =
      "Nothing orders this event and that work. Record it in the work's own stream: without one, "
      "cudaEventRecord uses the default stream.";
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const sim::Step& step = steps[index];
    const bool is_copy = step.kind == Kind::upload || step.kind == Kind::download;
    if (step.kind != Kind::kernel && !is_copy) continue;
    const auto fault = [&](const EventOrder& event, const char* verb, const char* advice) {
      const bool is_ordered = event.is_before[index] || event.is_after[index];
      sim::Finding finding =
          mistimed(event.record, fmt::format("`*{}` can {} {}", output, verb, step_name(step)),
                   budget, is_ordered ? advice : own_stream);
      if (step.where.line != 0) finding.other = step.where;
      return finding;
    };
    if (is_copy && timed == Timed::kernels) {
      if (start.is_before[index] || stop.is_after[index]) continue;
      return step.kind == Kind::upload
                 ? fault(start, "include", "Record the first event after the upload is queued.")
                 : fault(stop, "include", "Record the second event before the download is queued.");
    }
    if (!start.is_after[index])
      return fault(start, "miss", "Record the first event before that work is queued.");
    if (!stop.is_before[index])
      return fault(stop, "miss", "Record the second event after that work is queued.");
  }
  return std::nullopt;
}

}  // namespace

Budget events_bracket(const std::string& output, Timed timed) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const float value = run.elapsed_outputs.at(output);
    sim::Finding finding = missed_budget(
        "the time does not come from events", {},
        fmt::format("no call of cudaEventElapsedTime gave the value of `*{}`", output),
        "such a result, unchanged",
        "The host's clock sees when work is queued, and not when it runs. Record an event on each "
        "side of the work.");
    for (const sim::Step& step : run.steps) {
      if (step.kind != sim::Step::Kind::elapsed_time || step.milliseconds != value) continue;
      const std::optional<sim::Finding> fault = judge_query(run.steps, step, output, timed);
      if (!fault) return std::nullopt;
      finding = *fault;
    }
    return finding;
  };
}

}  // namespace harness
