// Threads that wait at different barriers, and `*_sync` masks that do not match their callers.
#include <fmt/format.h>

#include "checks/checks.hpp"
#include "checks/wording.hpp"
#include "engine/paths.hpp"
#include "engine/program.hpp"
#include "engine/scout.hpp"

namespace sim {
namespace {

constexpr const char* mask_cause =
    "The mask must name exactly the lanes that make the call. Move the call out of the condition, "
    "or make the mask with __ballot_sync before it.";

/// Lanes that a mask names may exit without calling. But if they went on to code that the callers
/// run later, they did not return early: they skipped the call.
struct Bystanders {
  const Instruction* went_on_to = nullptr;
  Lanes lanes = 0;
  Lanes callers = 0;
  Site call = no_site;
};

class BarrierCheck : public Observer {
 public:
  explicit BarrierCheck(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& grid) override {
    // The optimiser merges the tails of branches, which would look like skipping.
    watches_bystanders_ = grid.kernel->program->module().is_debug && !grid.kernel->in_library &&
                          grid.kernel->uses_collectives;
    has_bystanders_ = false;
  }

  void on_new_scout(Scout& scout) override { scout.add_helper<BarrierCheck>(context_); }
  [[nodiscard]] bool watches(Space space) const override {
    return watches_bystanders_ && space != Space::local;
  }

  void on_block_begin(Block& block) override {
    if (!has_bystanders_) return;
    for (Warp& warp : block.warps) warp.attached<Bystanders>() = {};
  }

  void on_barrier(Block& block) override {
    const Warp* first_warp = &*std::ranges::find_if(block.warps, &Warp::live);
    const Path first = first_warp->paths.front();
    const bool is_in_kernel = first.frame->depth == 0;
    for (const Warp& warp : block.warps) {
      for (const Path& path : warp.paths) {
        const bool are_in_kernel = is_in_kernel && path.frame->depth == 0;
        if (are_in_kernel ? path.position != first.position : !is_same_place(path, first))
          report_split(*first_warp, warp, path);
      }
    }
  }

  void on_lanes_outside_mask(const Warp& warp, const Path& path, Lanes lanes) override {
    Tally& tally = context_.findings.in_kernel("barrier", warp, lanes, path.site());
    if (!tally.needs_explanation()) return;
    const unsigned lane = first_lane(lanes);
    tally.explanation = {
        "caller missing from its mask",
        fmt::format(
            "{} is lane {} of its warp, and passed the mask {:#010x}, which leaves that lane out.",
            capitalised(thread_name(warp, lane)), lane, warp.sync_masks[lane]),
        "A mask has one bit for each of the warp's 32 lanes: all of them is 0xffffffff."};
  }

  void on_collective_deadlock(const Warp& warp, const Path& path) override {
    if (path.instruction().carrier == Carrier::matrix)
      return;  // It has no mask, and a finding of its own.
    const unsigned lane = first_lane(path.lanes);
    const Lanes missing = warp.sync_masks[lane] & warp.live & ~path.lanes;
    Site other = no_site;
    for (const Path& elsewhere : warp.paths) {
      if (has_lane(elsewhere.lanes, first_lane(missing))) other = elsewhere.site();
    }
    Tally& tally = context_.findings.in_kernel("barrier", warp, path.lanes, path.site(), other);
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        "mask names lanes that never call",
        fmt::format(
            "{} passed the mask {:#010x}, but {} of its warp went on to wait {}.",
            capitalised(thread_name(warp, lane)), warp.sync_masks[lane], lanes_name(missing),
            other == path.site() ? "with another mask" : "on " + line_name(context_, other)),
        mask_cause};
  }

  void on_access(const Access& access) override {
    if ((access.warp.at_collective == 0 && !has_bystanders_) || access.instruction.site == no_site)
      return;
    auto& bystanders = access.warp.attached<Bystanders>();
    if (bystanders.went_on_to == &access.instruction && (access.lanes & bystanders.callers) != 0 &&
        (bystanders.lanes & access.warp.live) == 0) {
      report_skipped(access.warp, bystanders);
    }
    // A function that both sides call is no sign of having gone past anything.
    if (!is_waited_in(access.warp)) return;
    for (const Path& path : access.warp.paths) {
      const Lanes named = access.warp.sync_masks[first_lane(path.lanes)] & access.lanes;
      if (path.state != Path::State::at_collective || named == 0) continue;
      bystanders = {&access.instruction, named, path.lanes, path.site()};
      has_bystanders_ = true;
    }
  }

  void on_collective(Warp& warp, const Party& party) override {
    if (!has_bystanders_) return;
    auto& bystanders = warp.attached<Bystanders>();
    if ((party.lanes & bystanders.lanes) != 0) bystanders = {};
  }

 private:
  /// Whether lanes wait for a `*_sync` call in the running frame, or in something that it called.
  static bool is_waited_in(const Warp& warp) {
    return (warp.frame->lanes & warp.at_collective) != 0;
  }

  void report_split(const Warp& first_warp, const Warp& warp, const Path& path) const {
    const Path& first = first_warp.paths.front();
    Tally& tally =
        context_.findings.in_kernel("barrier", warp, path.lanes, first.site(), path.site());
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        "threads wait at different barriers",
        fmt::format("{} waits at the barrier on {}, while {} waits {}.",
                    capitalised(thread_name(first_warp, first_lane(first.lanes))),
                    line_name(context_, first.site()), thread_name(warp, first_lane(path.lanes)),
                    first.site() == path.site()
                        ? "there in another call"
                        : "at the one on " + line_name(context_, path.site())),
        "Every thread of a block must reach the same __syncthreads(): take it out of any condition "
        "or loop that differs between threads."};
  }

  void report_skipped(const Warp& warp, const Bystanders& bystanders) const {
    Tally& tally =
        context_.findings.in_kernel("barrier", warp, bystanders.callers, bystanders.call);
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        "mask names lanes that never call",
        fmt::format(
            "{} passed a mask that names {} of its warp, which skipped the call and went on to {}.",
            capitalised(thread_name(warp, first_lane(bystanders.callers))),
            lanes_name(bystanders.lanes), line_name(context_, bystanders.went_on_to->site)),
        mask_cause};
  }

  CheckContext context_;
  bool watches_bystanders_ = false;
  bool has_bystanders_ = false;
};

}  // namespace

Check make_barrier_check(CheckContext context) { return make_subscribed<BarrierCheck>(context); }

}  // namespace sim
