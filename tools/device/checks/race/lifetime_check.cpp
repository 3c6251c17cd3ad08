// Accesses to another block's shared memory that may come before that block has started, or after
// it has exited. Here all blocks of a cluster start together, so this goes by what orders them.
#include <fmt/format.h>

#include <unordered_map>

#include "checks/checks.hpp"
#include "checks/race/signals.hpp"
#include "checks/wording.hpp"
#include "engine/program.hpp"

namespace sim {
namespace {

/// The last access of one block to another's shared memory.
struct Visit {
  const Warp* warp = nullptr;
  Lanes lanes = 0;
  Site site = no_site;
  bool writes = false;
  std::uint64_t number = 0;
  unsigned arrivals = 0;  ///< At the cluster's barrier, before it.
};

struct Lifetime {
  unsigned phases_awaited = 0;
  /// It has waited for a flag in global memory, which may stand for any order.
  bool has_awaited_flag = false;
  std::vector<Visit> visits;  ///< By the visitor's rank.
  /// For each word that others have signalled through, as on an `mbarrier`, the last such visit.
  std::unordered_map<std::uint64_t, std::uint64_t> signals;
  std::uint64_t heard_of = 0;  ///< It has read the signal of this visit.
};

class LifetimeCheck : public Observer {
 public:
  explicit LifetimeCheck(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& grid) override { is_active_ = shares_memory_in_clusters(grid); }
  void on_replay_planned(const Grid& /*grid*/, ReplayPlan& plan) override {
    plan.is_possible &= !is_active_;
  }
  [[nodiscard]] bool watches(Space space) const override {
    return is_active_ && (space == Space::shared || space == Space::global);
  }

  void on_block_begin(Block& block) override {
    if (!is_active_) return;
    (block.attached<Lifetime>() = {}).visits.resize(block.cluster->blocks.size());
  }
  void on_cluster_wait(Warp& warp) override {
    if (is_active_) warp.block->attached<Lifetime>().phases_awaited = warp.block->cluster->phases;
  }

  void on_access(const Access& access) override {
    if (access.is_remote()) return visit(access);
    if (!access.instruction.is_strong || access.kind() == AccessKind::store) return;
    auto& own = access.warp.block->attached<Lifetime>();
    if (access.region.space == Space::global) {
      own.has_awaited_flag |= is_awaited(access);
    } else if (access.kind() == AccessKind::load || is_awaited(access)) {
      const auto signal = own.signals.find(access.offsets[first_lane(access.lanes)]);
      if (signal != own.signals.end()) own.heard_of = std::max(own.heard_of, signal->second);
    }
  }

  void on_block_end(Block& block) override {
    if (!is_active_) return;
    const auto& own = block.attached<Lifetime>();
    for (const Visit& visit : own.visits) {
      if (visit.number > own.heard_of && visit.arrivals >= own.phases_awaited &&
          !own.has_awaited_flag)
        report(visit, block, false);
    }
  }

 private:
  void visit(const Access& access) {
    const Warp& warp = access.warp;
    Block& owner = access.owner();
    const Visit visit{&warp,         access.lanes,
                      access.site(), access.kind() != AccessKind::load,
                      ++visits_,     warp.cluster_arrivals};
    const auto& visitor = warp.block->attached<Lifetime>();
    if (visitor.phases_awaited == 0 && !visitor.has_awaited_flag) return report(visit, owner, true);
    if (owner.has_ended) return report(visit, owner, false);
    // An asynchronous copy is over when its barrier says so, and that has a check of its own.
    if (access.instruction.carrier != Carrier::plain) return;
    auto& visited = owner.attached<Lifetime>();
    Visit& last = visited.visits[warp.block->rank];
    if (visit.arrivals >= last.arrivals) last = visit;
    if (!visit.writes || !access.instruction.is_strong) return;
    for (const unsigned lane : EachLane{access.lanes})
      visited.signals[access.offsets[lane]] = visit.number;
  }

  void report(const Visit& visit, const Block& owner, bool is_early) const {
    Tally& tally = context_.findings.in_kernel("race", *visit.warp, visit.lanes, visit.site);
    if (!tally.needs_explanation()) return;
    tally.explanation = {
        is_early ? "the other block may not have started" : "the other block may have exited",
        fmt::format("{} {} the shared memory of {}, and nothing {}.",
                    capitalised(thread_name(*visit.warp, first_lane(visit.lanes))),
                    visit.writes ? "wrote to" : "read", block_name(*visit.warp->grid, owner.index),
                    is_early ? "says that this block has started yet"
                             : "keeps that block from exiting first"),
        is_early ? "A block has shared memory only while it runs. Call cluster.sync() before the "
                   "first access to another block's."
                 : "A block's shared memory is gone when it exits. Call cluster.sync() in every "
                   "block after the last access to another block's."};
  }

  CheckContext context_;
  bool is_active_ = false;
  std::uint64_t visits_ = 0;
};

}  // namespace

Check make_lifetime_check(CheckContext context) { return make_subscribed<LifetimeCheck>(context); }

}  // namespace sim
