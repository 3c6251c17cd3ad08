#include "engine/scout.hpp"

namespace sim {

Scout::Scout(const GridPlan& plan, bool logs_order)
    : grid_{plan, &core_}, runner_(grid_), logs_order_(logs_order) {
  core_.subscribe(*this);
  plan.device->tell<&Observer::on_new_scout>(*this);
  core_.tell<&Observer::on_launch_begin>(grid_);
  core_.find_watchers();
}

bool Scout::run(std::uint64_t first, std::uint64_t end, ScoutLog& log,
                const std::function<bool(std::uint64_t)>& may_go_on) {
  constexpr std::uint64_t instructions_between_looks = 50'000;
  core_.log = &log;
  core_.instructions = core_.idle_lanes = 0;
  runner_.skip_to(first);
  try {
    while (runner_.run_until(core_.instructions + instructions_between_looks, end) ==
           BlockRunner::Pause::suspended) {
      if (!may_go_on(core_.instructions)) return false;
    }
  } catch (const CannotScout&) {
    return false;
  } catch (const KernelStop&) {
    return false;
  }
  log.instructions = core_.instructions;
  log.idle_lanes = core_.idle_lanes;
  core_.tell<&Observer::on_scouting_ended>(log.notes);
  return true;
}

void Scout::on_block_begin(Block& block) {
  core_.log->add(ScoutLog::Entry::Kind::block).block = block.index;
}

void Scout::on_barrier(Block& /*block*/) {
  if (logs_order_) core_.log->add(ScoutLog::Entry::Kind::barrier);
}

void Scout::on_collective(Warp& warp, const Party& party) {
  if (!logs_order_) return;
  ScoutLog::Entry& entry = core_.log->add(ScoutLog::Entry::Kind::collective);
  const Path& path = party.paths.front();
  entry.warp = static_cast<std::uint8_t>(warp.index);
  entry.collective = {path.frame->code, path.position, party.lanes, party.named, warp.live};
}

}  // namespace sim
