// Allocations that are never freed.
#include <fmt/format.h>

#include <ranges>

#include "checks/checks.hpp"
#include "checks/wording.hpp"

namespace sim {
namespace {

class LeakCheck : public Observer {
 public:
  explicit LeakCheck(CheckContext context) : context_(context) {}

  void on_scope_begin() override {
    first_ = context_.device.memory.allocations().size();
    is_in_scope_ = true;
    older_freed_ = 0;
  }

  void on_free(Allocation& allocation) override {
    if (allocation.serial < first_ && release_call(allocation.origin) != nullptr) ++older_freed_;
  }

  void on_scope_end() override {
    const std::deque<Allocation>& allocations = context_.device.memory.allocations();
    const auto is_held = [&](const Allocation& allocation) {
      return !allocation.is_freed && !allocation.is_given_up &&
             release_call(allocation.origin) != nullptr;
    };
    auto held = allocations | std::views::drop(first_) | std::views::filter(is_held);
    // Scratch memory that takes the place of an earlier call's is no leak.
    if (std::ranges::distance(held) <= older_freed_) return;
    for (const Allocation& allocation : held) {
      const char* release = release_call(allocation.origin);
      const Site site = allocation.allocated_at != no_site
                            ? allocation.allocated_at
                            : context_.host_calls.site_of(allocation.allocated_by);
      Tally& tally = context_.findings.once("leak", site);
      if (!tally.needs_explanation()) continue;
      if (allocation.origin == Origin::registered) {
        tally.explanation = {"memory left pinned",
                             fmt::format("The {} that this call registered stayed pinned.",
                                         bytes_name(allocation.bytes)),
                             "Every cudaHostRegister needs its own cudaHostUnregister."};
        continue;
      }
      tally.explanation = {
          "memory leak",
          fmt::format("{} ({}) was never freed.",
                      capitalised(words_for(context_, allocation).name()),
                      bytes_name(allocation.bytes)),
          fmt::format("Every allocation needs its own {}, on every way out of the function.",
                      release)};
    }
  }

 private:
  [[nodiscard]] const char* release_call(Origin origin) const {
    if (origin == Origin::device || origin == Origin::managed) return "cudaFree";
    if (origin == Origin::pinned) return "cudaFreeHost";
    // A whole program may leave its own memory pinned, but a function must not leave its caller's.
    if (origin == Origin::registered && is_in_scope_) return "cudaHostUnregister";
    return origin == Origin::heap ? "free" : nullptr;
  }

  CheckContext context_;
  std::size_t first_ = 0;
  std::ptrdiff_t older_freed_ = 0;
  bool is_in_scope_ = false;
};

}  // namespace

Check make_leak_check(CheckContext context) { return make_subscribed<LeakCheck>(context); }

}  // namespace sim
