// Threads may return before a barrier. But if they use memory on a line that the others reach only
// after the barrier, they did not return: they went round it. In a loop the two cannot be told
// apart, so barriers in loops are left alone.
#include <fmt/format.h>

#include "checks/checks.hpp"
#include "checks/wording.hpp"
#include "engine/program.hpp"
#include "engine/scout.hpp"

namespace sim {
namespace {

/// The kernel's own instruction that `inner` is, or is called from.
const Instruction* in_kernel(const Frame* frame, const Instruction* inner) {
  for (; frame->caller != nullptr; frame = frame->caller)
    inner = &frame->caller->function->code[frame->call_position];
  return inner;
}

bool is_in_loop(const Path& path) {
  bool found = path.instruction().is_in_loop;
  for (const Frame* frame = path.frame; frame->caller != nullptr; frame = frame->caller) {
    found |= frame->caller->function->code[frame->call_position].is_in_loop;
  }
  return found;
}

struct LastAccess {
  const Instruction* instruction = nullptr;
  Lanes lanes = 0;
  Site skipped_barrier = no_site;
};

struct BlockAccesses {
  std::array<LastAccess, most_threads_per_block / warp_size> by_warp;
  bool has_suspects = false;
};

class SkippedBarrierCheck : public Observer {
 public:
  explicit SkippedBarrierCheck(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& grid) override {
    // The optimiser merges the tails of branches, which would look like skipping.
    is_active_ = grid.kernel->program->module().is_debug && !grid.kernel->in_library &&
                 grid.kernel->uses_barriers;
  }
  void on_new_scout(Scout& scout) override { scout.add_helper<SkippedBarrierCheck>(context_); }
  [[nodiscard]] bool watches(Space space) const override {
    return is_active_ && space != Space::local;
  }
  void on_block_begin(Block& block) override {
    if (is_active_) *(accesses_ = &block.attached<BlockAccesses>()) = {};
  }
  void on_block_resume(Block& block) override { accesses_ = &block.attached<BlockAccesses>(); }

  void on_access(const Access& access) override {
    const Instruction* instruction = in_kernel(access.warp.frame, &access.instruction);
    if (accesses_->has_suspects) report_those_who_were_at(instruction, *access.warp.block);
    LastAccess& last = accesses_->by_warp[access.warp.index];
    if (last.skipped_barrier == no_site) last = {instruction, access.lanes, no_site};
  }

  void on_barrier(Block& block) override {
    if (!is_active_) return;
    const Path& barrier = block.first_path();
    if (is_in_loop(barrier)) return;
    const std::uint32_t rank = in_kernel(barrier.frame, &barrier.instruction())->rank;
    for (const Warp& warp : block.warps) {
      LastAccess& last = accesses_->by_warp[warp.index];
      if (last.lanes == 0 || (last.lanes & warp.live) != 0 || last.instruction->rank <= rank ||
          last.skipped_barrier != no_site)
        continue;
      last.skipped_barrier = barrier.site();
      accesses_->has_suspects = true;
    }
  }

 private:
  void report_those_who_were_at(const Instruction* instruction, const Block& block) const {
    for (const Warp& warp : block.warps) {
      const LastAccess& last = accesses_->by_warp[warp.index];
      if (last.skipped_barrier == no_site || last.instruction != instruction) continue;
      Tally& tally = context_.findings.in_kernel("barrier", warp, last.lanes, last.skipped_barrier,
                                                 instruction->site);
      if (!tally.needs_explanation()) continue;
      tally.explanation = {
          "threads skip a barrier",
          fmt::format(
              "{} went on to {} without passing this barrier, at which others of its block waited.",
              capitalised(thread_name(warp, first_lane(last.lanes))),
              line_name(context_, instruction->site)),
          "Every thread of a block must reach the same __syncthreads(): take it out of the "
          "condition."};
    }
  }

  CheckContext context_;
  bool is_active_ = false;
  BlockAccesses* accesses_ = nullptr;
};

}  // namespace

Check make_skipped_barrier_check(CheckContext context) {
  return make_subscribed<SkippedBarrierCheck>(context);
}

}  // namespace sim
