// Counts what each launch does, line by line, and writes it to the report.
#include <algorithm>
#include <utility>

#include "checks/checks.hpp"
#include "checks/counters/memory_model.hpp"
#include "engine/program.hpp"
#include "engine/scout.hpp"
#include "report/stream.hpp"

namespace sim {
namespace {

/// A running total for each lane of a warp.
class LaneTotals {
 public:
  /// Returns the largest total.
  std::uint64_t add(Lanes lanes, std::uint64_t amount) {
    counted |= lanes;
    if (lanes == all_lanes) return (common_ += amount) + largest_own_;
    for (const unsigned lane : EachLane{lanes})
      largest_own_ = std::max(largest_own_, own_[lane] += amount);
    return common_ + largest_own_;
  }
  void reset() {
    if (largest_own_ != 0) own_.fill(0);
    common_ = largest_own_ = counted = 0;
  }

  Lanes counted = 0;

 private:
  std::uint64_t common_ = 0;
  std::uint64_t largest_own_ = 0;
  std::array<std::uint64_t, warp_size> own_{};
};

enum Effort : std::uint8_t { global_loads, global_stores, shared_loads, prints, effort_count };
using WarpEfforts = std::array<LaneTotals, effort_count>;

struct Traffic {
  std::vector<std::optional<Counters>> lines;  ///< By site.
  std::array<std::pair<std::uint64_t, Site>, effort_count> peaks{};
  std::uint64_t loading_threads = 0;
  std::uint64_t storing_threads = 0;
  std::uint64_t printed_bytes = 0;
};

/// What a shape costs depends only on where in a sector, or in a bank's word, it starts.
template <class Cost, unsigned period, auto cost_of>
class Costs {
 public:
  Cost of(const Access& access) {
    const unsigned phase = access.offsets.start % period;
    Known& known = known_.get(access.shape(), [] { return Known{}; });
    if (!has_lane(known.phases, phase)) {
      known.phases |= lane_bit(phase);
      known.costs[phase] = cost_of(access.offsets.each(), access.lanes, access.bytes());
    }
    return known.costs[phase];
  }

 private:
  struct Known {
    std::uint32_t phases = 0;
    std::array<Cost, period> costs{};
  };

  ByShape<Known> known_;
};

class TrafficCounter : public Observer {
 public:
  explicit TrafficCounter(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& /*grid*/) override { traffic_ = {}; }

  void on_new_scout(Scout& scout) override { scout.add_helper<TrafficCounter>(context_); }
  void on_scouting_ended(Attachments& notes) override {
    notes.attached<Traffic>() = std::exchange(traffic_, {});
  }
  void on_scouting_accepted(Attachments& notes) override {
    const Traffic& more = notes.attached<Traffic>();
    for (std::size_t site = 0; site < more.lines.size(); ++site) {
      if (more.lines[site]) line(static_cast<Site>(site)) += *more.lines[site];
    }
    for (unsigned effort = 0; effort < effort_count; ++effort) {
      if (more.peaks[effort].first > traffic_.peaks[effort].first)
        traffic_.peaks[effort] = more.peaks[effort];
    }
    traffic_.loading_threads += more.loading_threads;
    traffic_.storing_threads += more.storing_threads;
  }

  [[nodiscard]] bool watches(Space space) const override { return space != Space::local; }

  void on_block_end(Block& block) override {
    for (Warp& warp : block.warps) {
      auto& efforts = warp.attached<WarpEfforts>();
      traffic_.loading_threads += lane_count(efforts[global_loads].counted);
      traffic_.storing_threads += lane_count(efforts[global_stores].counted);
      for (LaneTotals& totals : efforts) totals.reset();
    }
  }

  void on_access(const Access& access) override {
    if (access.region.space == Space::global) count_global(access);
    if (access.region.space == Space::shared) count_shared(access);
    if (access.region.space == Space::constant)
      line(access.site()).constant_load_lanes += lane_count(access.lanes);
  }

  void on_collective(Warp& /*warp*/, const Party& party) override {
    const Path& path = party.paths.front();
    if (path.instruction().exchanges_data) ++line(path.site()).shuffles;
  }

  void on_matrix_product(Site site, unsigned multiply_adds) override {
    line(site).matrix_multiply_adds += multiply_adds;
  }

  void on_barrier(Block& block) override { ++line(block.first_path().site()).barriers; }

  void on_printf(Warp& warp, unsigned lane, Site site, std::size_t bytes) override {
    traffic_.printed_bytes += bytes;
    add_effort(warp, prints, lane_bit(lane), 1, site);
  }

  void on_launch_end(const Grid& grid) override {
    const Sites& sites = context_.device.sites;
    const auto place = [&](Site site) {
      return site == no_site ? grid.kernel->where : sites[site];
    };
    Launch launch;
    launch.loading_threads = traffic_.loading_threads;
    launch.storing_threads = traffic_.storing_threads;
    launch.printed_bytes = traffic_.printed_bytes;
    launch.kernel = grid.kernel->name;
    launch.where = grid.kernel->where;
    launch.library = grid.kernel->in_library;
    launch.grid = grid.blocks;
    launch.block = grid.threads;
    for (std::size_t site = 0; site < traffic_.lines.size(); ++site) {
      if (!traffic_.lines[site]) continue;
      launch.totals += *traffic_.lines[site];
      launch.lines.push_back({place(static_cast<Site>(site)), *traffic_.lines[site]});
    }
    std::ranges::stable_sort(launch.lines, {},
                             [](const LineCounters& counters) { return counters.where.line; });
    const std::array targets{&launch.global_load_bytes, &launch.global_store_bytes,
                             &launch.shared_load_bytes, &launch.printf_calls};
    for (unsigned effort = 0; effort < effort_count; ++effort)
      *targets[effort] = {traffic_.peaks[effort].first, place(traffic_.peaks[effort].second)};
    if (context_.findings.has_stream()) context_.findings.write(encode_launch(launch));
  }

 private:
  Counters& line(Site site) {
    if (traffic_.lines.size() <= site) traffic_.lines.resize(site + 1);
    return traffic_.lines[site] ? *traffic_.lines[site] : traffic_.lines[site].emplace();
  }

  void add_effort(Warp& warp, Effort effort, Lanes lanes, std::uint64_t amount, Site site) {
    const std::uint64_t largest = warp.attached<WarpEfforts>()[effort].add(lanes, amount);
    if (largest > traffic_.peaks[effort].first) traffic_.peaks[effort] = {largest, site};
  }

  void count_global(const Access& access) {
    const bool loads = access.kind() == AccessKind::load;
    add_effort(access.warp, loads ? global_loads : global_stores, access.lanes, access.bytes(),
               access.site());
    Counters& counters = line(access.site());
    if (access.kind() == AccessKind::atomic) {
      counters.global_atomics += lane_count(access.lanes);
      return;
    }
    if (access.instruction.carrier == Carrier::async_copy)
      counters.async_copy_bytes += lane_count(access.lanes) * access.bytes();
    const GlobalCost cost = global_costs_.of(access);
    (loads ? counters.global_load_requests : counters.global_store_requests) +=
        access.starts_request ? 1 : 0;
    (loads ? counters.global_load_sectors : counters.global_store_sectors) += cost.sectors;
    (loads ? counters.global_load_bytes : counters.global_store_bytes) += cost.bytes;
  }

  void count_shared(const Access& access) {
    Counters& counters = line(access.site());
    if (access.kind() == AccessKind::atomic) {
      counters.shared_atomics += lane_count(access.lanes);
      ++counters.shared_atomic_requests;
      counters.shared_atomic_wavefronts += shared_costs_.of(access).wavefronts;
      return;
    }
    const bool loads = access.kind() == AccessKind::load;
    if (loads) add_effort(access.warp, shared_loads, access.lanes, access.bytes(), access.site());
    const SharedCost cost = shared_costs_.of(access);
    ++(loads ? counters.shared_load_requests : counters.shared_store_requests);
    (loads ? counters.shared_load_wavefronts : counters.shared_store_wavefronts) += cost.wavefronts;
    (loads ? counters.shared_load_conflicts : counters.shared_store_conflicts) += cost.conflicts;
    (loads ? counters.shared_load_lanes : counters.shared_store_lanes) += lane_count(access.lanes);
  }

  CheckContext context_;
  Traffic traffic_;
  Costs<GlobalCost, sector_bytes, global_cost> global_costs_;
  Costs<SharedCost, bank_bytes, shared_cost> shared_costs_;
};

}  // namespace

Check make_traffic_counter(CheckContext context) {
  return make_subscribed<TrafficCounter>(context);
}

}  // namespace sim
