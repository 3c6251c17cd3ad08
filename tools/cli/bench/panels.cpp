#include "bench/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cli {
namespace {

struct PanelDraft {
  std::string job;
  Panel panel;
  TimedSize pool{};
  std::optional<Contender> library{};
};

std::string panel_title(const BenchResult& result, const TimedSize& size) {
  std::string title = result.job + ": " + size.label;
  if (size.shrunk_from.empty()) return title;
  return fmt::format("{} (shrunk from {} to fit in memory)", title, size.shrunk_from);
}

void add_to_pool(TimedSize& pool, const Timing& timing) {
  const auto same = std::ranges::find(pool.timings, timing.role, &Timing::role);
  if (same == pool.timings.end()) {
    pool.timings.push_back(timing);
  } else {
    same->seconds.insert(same->seconds.end(), timing.seconds.begin(), timing.seconds.end());
  }
}

void add_to_draft(PanelDraft& draft, const BenchResult& result, const TimedSize& size) {
  for (const Timing& timing : size.timings) {
    draft.panel.in_flops = timing.in_flops;
    if (timing.role == "library" || timing.role == "copy") add_to_pool(draft.pool, timing);
  }
  for (const Contender& contender : result.contenders) {
    if (contender.role == "library") {
      draft.library = contender;
      continue;
    }
    if (!result.step.empty() && contender.role != "answer") continue;
    const std::string& which = result.step.empty() ? contender.role : result.step;
    draft.panel.rows.push_back({result.exercise + ", " + which, contender.role,
                                size.figures(contender.role), absence_of(contender)});
  }
}

Panel finished_panel(const PanelDraft& draft) {
  Panel panel = draft.panel;
  if (draft.library) {
    panel.rows.push_back({draft.library->name, "library", draft.pool.figures("library"),
                          absence_of(*draft.library)});
  }
  if (const std::optional<Figures> copy = draft.pool.figures("copy")) {
    panel.rows.push_back({"device copy", "copy", copy, ""});
  }
  return panel;
}

}  // namespace

std::string Panel::shown_rate(double rate) const {
  const double value = in_unit(rate);
  return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:#.3g}", value);
}

std::vector<Panel> panels_of(const std::vector<BenchResult>& results) {
  std::vector<PanelDraft> drafts;
  for (const BenchResult& result : results) {
    for (const TimedSize& size : result.sizes) {
      const std::string title = panel_title(result, size);
      auto draft = std::ranges::find_if(
          drafts, [&](const PanelDraft& each) { return each.panel.title == title; });
      if (draft == drafts.end()) {
        // Another size of a job follows the earlier ones.
        const auto kin =
            std::ranges::find(drafts.rbegin(), drafts.rend(), result.job, &PanelDraft::job);
        draft = drafts.insert(kin == drafts.rend() ? drafts.end() : kin.base(),
                              {result.job, {title, false, {}}});
      }
      add_to_draft(*draft, result, size);
    }
  }
  std::vector<Panel> panels;
  panels.reserve(drafts.size());
  for (const PanelDraft& draft : drafts) panels.push_back(finished_panel(draft));
  return panels;
}

std::string absence_of(const Contender& contender) {
  if (contender.status == support::Status::not_started) return "not started";
  if (contender.status == support::Status::compile_error) return "does not compile";
  if (contender.status == support::Status::unavailable) return "not installed";
  return contender.status == support::Status::passed ? "" : name_of(contender.status);
}

std::string card_of(const std::vector<BenchResult>& results) {
  for (const BenchResult& result : results) {
    if (!result.gpu) continue;
    return fmt::format("{}, {:.0f} GiB, code for {}", result.gpu->name,
                       static_cast<double>(result.gpu->memory_bytes) / (1 << 30),
                       result.gpu->architecture);
  }
  return "";
}

}  // namespace cli
