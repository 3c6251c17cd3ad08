// Budgets on what can run at the same time.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/api/order_budgets.hpp"
#include "harness/api/work_order.hpp"

namespace harness {
namespace {

/// Pairs parts of some work with parts of the kernels' work that nothing orders against them. Each
/// part has one partner at most, so a tiny kernel cannot hide a huge copy.
class Pairing {
 public:
  Pairing(const Measurement& run, sim::Step::Kind kind)
      : parts(parts_of(run, kind)), kernels(parts_of(run, sim::Step::Kind::kernel)) {
    for (const std::size_t step : parts) {
      if (is_ordered_.contains(step)) continue;
      const std::vector<bool> is_after = steps_after(run.steps, step);
      const std::vector<bool> is_before = steps_before(run.steps, step);
      for (const std::size_t kernel : kernels)
        is_ordered_[step].push_back(is_after[kernel] || is_before[kernel]);
    }
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (kind != sim::Step::Kind::kernel && !run.steps[parts[part]].is_pinned) continue;
      std::vector<bool> is_tried(kernels.size());
      if (find_partner(part, is_tried)) share += 1.0 / work_parts;
    }
  }

  bool is_ordered(std::size_t part, std::size_t kernel) const {
    return is_ordered_.at(parts[part])[kernel];
  }

  const std::vector<std::size_t> parts;
  const std::vector<std::size_t> kernels;
  double share = 0;

 private:
  /// A kernel part that is taken will do, if its partner can move to another.
  bool find_partner(std::size_t part, std::vector<bool>& is_tried) {
    for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
      if (is_tried[kernel] || is_ordered(part, kernel)) continue;
      is_tried[kernel] = true;
      const auto taken = partners_.find(kernel);
      if (taken != partners_.end() && !find_partner(taken->second, is_tried)) continue;
      partners_[kernel] = part;
      return true;
    }
    return false;
  }

  std::map<std::size_t, std::vector<bool>> is_ordered_;
  std::map<std::size_t, std::size_t> partners_;
};

/// A step that does more than this share of the work, if there is one.
std::optional<std::size_t> oversized_step(const std::vector<std::size_t>& parts, double share) {
  for (const std::size_t step : parts) {
    if (std::ranges::count(parts, step) > share * work_parts) return step;
  }
  return std::nullopt;
}

Serialiser serialiser_between(const Steps& steps, std::size_t one, std::size_t other) {
  return serialiser_of(steps, std::min(one, other), std::max(one, other));
}

Serialiser why_copies_wait(const Measurement& run, const Pairing& pairing, bool is_upload,
                           double share) {
  if (pairing.parts.empty() || pairing.kernels.empty()) {
    return {run.main_kernel(),
            "Move the data with cudaMemcpyAsync, and let the kernels work in device memory."};
  }
  for (const std::size_t step : pairing.parts) {
    if (run.steps[step].is_pinned) continue;
    return {run.steps[step].where,
            "This copy's host memory is pageable, so the call may hold the host up until the copy "
            "is done. Pin the memory with cudaHostRegister, or use memory from cudaMallocHost."};
  }
  for (const std::vector<std::size_t>* parts : {&pairing.parts, &pairing.kernels}) {
    if (const auto step = oversized_step(*parts, 1 - share)) {
      return {run.steps[*step].where,
              "One call here covers most of the data. Cut the data into several chunks, and give "
              "each its own copies and its own launch."};
    }
  }
  // The last upload has least to do with the first kernel, and the first download with the last.
  for (std::size_t copy = 0; copy < work_parts; ++copy) {
    for (std::size_t launch = 0; launch < work_parts; ++launch) {
      const std::size_t part = is_upload ? work_parts - 1 - copy : copy;
      const std::size_t kernel = is_upload ? launch : work_parts - 1 - launch;
      if (pairing.is_ordered(part, kernel))
        return serialiser_between(run.steps, pairing.parts[part], pairing.kernels[kernel]);
    }
  }
  return {};
}

Budget direction_overlaps(sim::Step::Kind kind, double share) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const Pairing pairing(run, kind);
    if (pairing.share >= share) return std::nullopt;
    const bool is_upload = kind == sim::Step::Kind::upload;
    const char* noun = is_upload ? "upload" : "download";
    const Serialiser cause = why_copies_wait(run, pairing, is_upload, share);
    return missed_budget(fmt::format("{}s do not overlap the kernels", noun), cause.where,
                         pairing.parts.empty()
                             ? fmt::format("nothing is {}ed", noun)
                             : fmt::format("{} of the {}ed bytes can move while a kernel runs",
                                           percent(pairing.share), noun),
                         "at least " + percent(share), cause.advice);
  };
}

Serialiser why_kernels_wait(const Measurement& run, const Pairing& pairing, double share) {
  std::vector<std::size_t> kernels = pairing.kernels;
  kernels.erase(std::unique(kernels.begin(), kernels.end()), kernels.end());
  if (kernels.size() > 1 && !oversized_step(pairing.kernels, 1 - share / 2)) {
    // The first kernel tends to feed the others and the last to need them, so start in the middle.
    for (std::size_t turn = 0; turn + 1 < kernels.size(); ++turn) {
      const std::size_t index = (kernels.size() / 2 - 1 + turn) % (kernels.size() - 1);
      if (steps_after(run.steps, kernels[index])[kernels[index + 1]])
        return serialiser_of(run.steps, kernels[index], kernels[index + 1]);
    }
  }
  return {run.main_kernel(),
          "This kernel does most of the work. Keep independent work in launches of its own, in "
          "different streams."};
}

}  // namespace

Budget copies_overlap_kernels(double share) {
  const Budget uploads = direction_overlaps(sim::Step::Kind::upload, share);
  const Budget downloads = direction_overlaps(sim::Step::Kind::download, share);
  // One cause mostly spoils both, and is told once.
  return [=](const Measurement& run) {
    const std::optional<sim::Finding> finding = uploads(run);
    return finding ? finding : downloads(run);
  };
}

Budget kernels_overlap(double share) {
  return [=](const Measurement& run) -> std::optional<sim::Finding> {
    const Pairing pairing(run, sim::Step::Kind::kernel);
    if (pairing.share >= share) return std::nullopt;
    const Serialiser cause = why_kernels_wait(run, pairing, share);
    return missed_budget("kernels do not overlap", cause.where,
                         percent(pairing.share) + " of the work can run beside another kernel",
                         "at least " + percent(share), cause.advice);
  };
}

Budget no_host_wait_between_kernels() {
  return [](const Measurement& run) -> std::optional<sim::Finding> {
    bool has_launched = false;
    const sim::Step* wait = nullptr;
    for (const sim::Step& step : run.steps) {
      if (has_launched && wait == nullptr && step.kind == sim::Step::Kind::host_wait) wait = &step;
      if (step.kind != sim::Step::Kind::kernel) continue;
      has_launched = true;
      if (wait == nullptr) continue;
      return missed_budget("the host waits between kernels", wait->where,
                           "this call waits before " + step_name(step) + " is queued",
                           "no such wait",
                           "The device falls idle while the host wakes up. Let the stream do the "
                           "waiting, with cudaStreamWaitEvent.");
    }
    return std::nullopt;
  };
}

}  // namespace harness
