// Counts what each launch does, line by line, and writes it to the report.
#include <algorithm>

#include "checks/checks.hpp"
#include "checks/counters/memory_model.hpp"
#include "engine/program.hpp"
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
  LaneValues own_{};
};

enum Effort : std::uint8_t { global_loads, global_stores, shared_loads, prints, effort_count };
using WarpEfforts = std::array<LaneTotals, effort_count>;

class TrafficCounter : public Observer {
 public:
  explicit TrafficCounter(CheckContext context) : context_(context) {}

  void on_launch_begin(const Grid& /*grid*/) override {
    launch_ = {};
    peaks_ = {};
  }

  void on_block_end(Block& block) override {
    for (Warp& warp : block.warps) {
      auto& efforts = warp.attached<WarpEfforts>();
      launch_.loading_threads += lane_count(efforts[global_loads].counted);
      launch_.storing_threads += lane_count(efforts[global_stores].counted);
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
    launch_.printed_bytes += bytes;
    add_effort(warp, prints, lane_bit(lane), 1, site);
  }

  void on_launch_end(const Grid& grid) override {
    const Sites& sites = context_.device.sites;
    const auto place = [&](Site site) {
      return site == no_site ? grid.kernel->where : sites[site];
    };
    launch_.kernel = grid.kernel->name;
    launch_.where = grid.kernel->where;
    launch_.library = grid.kernel->in_library;
    launch_.grid = grid.blocks;
    launch_.block = grid.threads;
    for (std::size_t site = 0; site < lines_.size(); ++site) {
      if (!lines_[site]) continue;
      launch_.totals += *lines_[site];
      launch_.lines.push_back({place(static_cast<Site>(site)), *lines_[site]});
    }
    lines_.clear();
    std::ranges::stable_sort(launch_.lines, {},
                             [](const LineCounters& counters) { return counters.where.line; });
    const std::array targets{&launch_.global_load_bytes, &launch_.global_store_bytes,
                             &launch_.shared_load_bytes, &launch_.printf_calls};
    for (unsigned effort = 0; effort < effort_count; ++effort)
      *targets[effort] = {peaks_[effort].first, place(peaks_[effort].second)};
    if (context_.findings.has_stream()) context_.findings.write(encode_launch(launch_));
  }

 private:
  Counters& line(Site site) {
    if (lines_.size() <= site) lines_.resize(site + 1);
    return lines_[site] ? *lines_[site] : lines_[site].emplace();
  }

  void add_effort(Warp& warp, Effort effort, Lanes lanes, std::uint64_t amount, Site site) {
    const std::uint64_t largest = warp.attached<WarpEfforts>()[effort].add(lanes, amount);
    if (largest > peaks_[effort].first) peaks_[effort] = {largest, site};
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
    const GlobalCost cost =
        access.is_contiguous
            ? GlobalCost{access.bytes() + (access.offsets[0] % sector_bytes != 0 ? 1 : 0),
                         warp_size * access.bytes()}
            : global_cost(access.offsets, access.lanes, access.bytes());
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
      counters.shared_atomic_wavefronts +=
          shared_cost(access.offsets, access.lanes, access.bytes()).wavefronts;
      return;
    }
    const bool loads = access.kind() == AccessKind::load;
    if (loads) add_effort(access.warp, shared_loads, access.lanes, access.bytes(), access.site());
    const SharedCost cost = access.is_contiguous && access.bytes() == 4
                                ? SharedCost{1, 0}
                                : shared_cost(access.offsets, access.lanes, access.bytes());
    ++(loads ? counters.shared_load_requests : counters.shared_store_requests);
    (loads ? counters.shared_load_wavefronts : counters.shared_store_wavefronts) += cost.wavefronts;
    (loads ? counters.shared_load_conflicts : counters.shared_store_conflicts) += cost.conflicts;
    (loads ? counters.shared_load_lanes : counters.shared_store_lanes) += lane_count(access.lanes);
  }

  CheckContext context_;
  Launch launch_;
  std::vector<std::optional<Counters>> lines_;
  std::array<std::pair<std::uint64_t, Site>, effort_count> peaks_{};
};

}  // namespace

Check make_traffic_counter(CheckContext context) {
  return make_subscribed<TrafficCounter>(context);
}

}  // namespace sim
