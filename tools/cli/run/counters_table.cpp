#include "run/counters_table.hpp"

#include <fmt/format.h>

#include "system/files.hpp"

namespace cli {
namespace {

using Counter = std::uint64_t sim::Counters::*;

struct AccessKind {
  const char* name;
  Counter count;
  Counter cost = nullptr;
  const char* cost_unit = "";
};

constexpr AccessKind access_kinds[] = {
    {"global loads", &sim::Counters::global_load_requests, &sim::Counters::global_load_sectors,
     "sectors"},
    {"global stores", &sim::Counters::global_store_requests, &sim::Counters::global_store_sectors,
     "sectors"},
    {"shared loads", &sim::Counters::shared_load_requests, &sim::Counters::shared_load_wavefronts,
     "wavefronts"},
    {"shared stores", &sim::Counters::shared_store_requests,
     &sim::Counters::shared_store_wavefronts, "wavefronts"},
    {"global atomics", &sim::Counters::global_atomics},
    {"shared atomics", &sim::Counters::shared_atomics},
    {"remote shared", &sim::Counters::remote_shared_requests, &sim::Counters::remote_shared_bytes,
     "bytes"},
    {"bulk bytes in", &sim::Counters::bulk_load_bytes},
    {"bulk bytes out", &sim::Counters::bulk_store_bytes},
    {"shuffles", &sim::Counters::shuffles},
    {"barriers", &sim::Counters::barriers},
    {"cluster syncs", &sim::Counters::cluster_barriers},
};

std::string counter_rows(std::string place, const sim::Counters& counters) {
  std::string rows;
  for (const AccessKind& kind : access_kinds) {
    const std::uint64_t count = counters.*kind.count;
    if (count == 0) continue;
    rows += fmt::format("  {:24} {:14} {:10}", place, kind.name, count);
    if (kind.cost != nullptr) {
      const std::uint64_t cost = counters.*kind.cost;
      rows += fmt::format(" {:11} {:10} {:6.1f} each", cost, kind.cost_unit,
                          static_cast<double>(cost) / static_cast<double>(count));
    }
    rows += '\n';
    place.clear();
  }
  return rows;
}

std::string launch_table(const sim::Launch& launch) {
  std::string table =
      fmt::format("{}<<<({},{},{}), ({},{},{})>>>\n", launch.kernel, launch.grid[0], launch.grid[1],
                  launch.grid[2], launch.block[0], launch.block[1], launch.block[2]);
  const std::string totals = counter_rows("whole kernel", launch.totals);
  if (totals.empty()) return table + "  no memory accesses\n";
  table += totals;
  for (const sim::LineCounters& line : launch.lines) {
    const std::string file = fs::path(line.where.file).filename();
    table += counter_rows(
        line.where.line > 0 ? fmt::format("{}:{}", file, line.where.line) : "no known line",
        line.counters);
  }
  return table;
}

}  // namespace

std::string counters_table(const std::vector<sim::Launch>& launches, bool optimized) {
  if (launches.empty()) return "No kernel ran, so there is nothing to count.\n";
  std::string text;
  for (std::size_t first = 0, end = 0; first < launches.size(); first = end) {
    const std::string table = launch_table(launches[first]);
    for (end = first + 1; end < launches.size() && launch_table(launches[end]) == table;) ++end;
    text += end == first + 1 ? fmt::format("Launch {}: {}\n", end, table)
                             : fmt::format("Launches {} to {}, each: {}\n", first + 1, end, table);
  }
  text +=
      "Loads, stores and shuffles count requests: one instruction of one warp. Atomics count "
      "threads.\nA sector is 32 bytes. A wavefront is one pass over the banks; these are a model, "
      "because\na GPU may merge neighbouring shared accesses.\n";
  if (!optimized) {
    text +=
        "These counts are of the debug build. Add --optimized for those that a GPU would see.\n";
  }
  return text;
}

}  // namespace cli
