#include "server/work_log.hpp"

#include "report/stream.hpp"
#include "server/profiler.hpp"

namespace sim {
namespace {

std::uint64_t moment_key(Moment moment) { return std::uint64_t{moment.stream} << 32 | moment.step; }

}  // namespace

/// The host's last wait stands for all that the host has seen finished, which keeps lists short.
Step& WorkLog::append(Step::Kind kind, HostCall call, const Clock& after) {
  calls_.push_back(call);
  Step& step = steps_.emplace_back();
  step.kind = kind;
  step.is_callers = call == 0;
  if (last_wait_) step.after.push_back(*last_wait_);
  for (const Moment moment : after.beyond(context_.device.timeline.host())) {
    const auto found = step_by_moment_.find(moment_key(moment));
    if (found != step_by_moment_.end()) step.after.push_back(found->second);
  }
  return step;
}

void WorkLog::add(const Operation& operation, Step::Kind kind, std::uint64_t amount,
                  bool is_pinned) {
  if (profiler != nullptr) profiler->add_work(operation, kind, amount, is_pinned);
  if (!is_logging_) return;
  const auto [index, is_new] =
      step_by_moment_.try_emplace(moment_key(operation.moment), steps_.size());
  Step& step = is_new ? append(kind, operation.call, operation.after) : steps_[index->second];
  step.kind = kind;
  step.stream = operation.moment.stream;
  step.amount = amount;
  step.is_pinned = is_pinned;
  step.is_in_graph = context_.device.timeline.is_graph_lane(step.stream);
}

void WorkLog::add_prefetch(const Operation& operation, bool is_to_device, std::uint64_t address,
                           std::uint64_t bytes) {
  add(operation, is_to_device ? Step::Kind::prefetch_to_device : Step::Kind::prefetch_to_host,
      bytes);
  if (is_logging_) steps_.back().address = address;
}

void WorkLog::add_wait(const Clock& work) {
  if (profiler != nullptr) profiler->add_wait(work);
  if (!is_logging_ || context_.device.timeline.host().covers(work)) return;
  append(Step::Kind::host_wait, context_.host_calls.capture(), work).stream = Step::on_host;
  last_wait_ = steps_.size() - 1;
}

void WorkLog::add_graph_build(std::uint64_t kernels) {
  if (!is_logging_) return;
  Step& step = append(Step::Kind::graph_build, context_.host_calls.capture(), {});
  step.stream = Step::on_host;
  step.amount = kernels;
}

void WorkLog::add_elapsed_time(Moment start, Moment stop, float milliseconds) {
  const auto first = step_by_moment_.find(moment_key(start));
  const auto last = step_by_moment_.find(moment_key(stop));
  if (first == step_by_moment_.end() || last == step_by_moment_.end()) return;
  Step& step = append(Step::Kind::elapsed_time, context_.host_calls.capture(), {});
  step.stream = Step::on_host;
  step.start = first->second;
  step.stop = last->second;
  step.milliseconds = milliseconds;
}

void WorkLog::on_scope_begin() {
  is_logging_ = is_wanted;
  steps_.clear();
  calls_.clear();
  step_by_moment_.clear();
  last_wait_.reset();
}

void WorkLog::on_scope_end() {
  if (!is_logging_) return;
  const std::vector<Site> sites = context_.host_calls.sites_of(calls_);
  for (std::size_t index = 0; index < steps_.size(); ++index)
    steps_[index].where = context_.device.sites[sites[index]];
  context_.findings.write(encode_steps(steps_));
  is_logging_ = false;
  step_by_moment_.clear();
}

}  // namespace sim
