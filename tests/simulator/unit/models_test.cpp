#include <doctest/doctest.h>

#include <random>
#include <set>

#include "checks/counters/memory_model.hpp"
#include "engine/memory.hpp"
#include "engine/names.hpp"
#include "engine/timeline.hpp"
#include "report/stream.hpp"

namespace {

sim::LaneValues strided(std::uint64_t step) {
  sim::LaneValues offsets{};
  for (unsigned lane = 0; lane < sim::warp_size; ++lane) offsets[lane] = lane * step;
  return offsets;
}

}  // namespace

TEST_CASE("sectors are the distinct 32-byte pieces of a request") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const sim::Lanes lanes = random() | 1;
    sim::LaneValues offsets{};
    std::set<std::uint64_t> sectors;
    for (const unsigned lane : sim::EachLane{lanes}) {
      offsets[lane] = random() % 200 * 4;
      sectors.insert(offsets[lane] / 32);
    }
    CHECK(sim::global_cost(offsets, lanes, 4).sectors == sectors.size());
  }
}

TEST_CASE("wavefronts follow the busiest bank") {
  CHECK(sim::shared_cost(strided(0), sim::all_lanes, 4).wavefronts == 1);
  CHECK(sim::shared_cost(strided(8), sim::all_lanes, 4).wavefronts == 2);
  CHECK(sim::shared_cost(strided(128), sim::all_lanes, 4).conflicts == 31);
  CHECK(sim::shared_cost(strided(132), sim::all_lanes, 4).conflicts == 0);
  CHECK(sim::shared_cost(strided(16), sim::all_lanes, 16).wavefronts == 4);
  CHECK(sim::shared_cost(strided(16), sim::all_lanes, 16).conflicts == 0);
}

TEST_CASE("streams are ordered by the legacy stream, events and the host, and by nothing else") {
  sim::Timeline timeline;
  const auto a = timeline.add_stream(true);
  const auto b = timeline.add_stream(true);
  const auto loose = timeline.add_stream(false);
  const sim::Moment first = timeline.enqueue(a, 0).moment;
  CHECK_FALSE(timeline.enqueue(b, 0).after.covers(first));
  const sim::Operation legacy = timeline.enqueue(sim::Timeline::legacy_stream, 0);
  CHECK(legacy.after.covers(first));
  CHECK(timeline.enqueue(b, 0).after.covers(first));
  CHECK_FALSE(timeline.enqueue(loose, 0).after.covers(legacy.moment));
  timeline.make_wait(loose, timeline.record(a));
  const sim::Operation waited = timeline.enqueue(loose, 0);
  CHECK(waited.after.covers(first));
  CHECK_FALSE(timeline.enqueue(a, 0).after.covers(waited.moment));
  timeline.host_waits_for(timeline.all_work());
  CHECK(timeline.enqueue(a, 0).after.covers(waited.moment));
}

TEST_CASE("memory is limited, and a stray or stale pointer still leads to its allocation") {
  sim::Memory memory;
  memory.capacity = 1000;
  sim::Allocation* first = memory.allocate(600, sim::Origin::device);
  REQUIRE(first != nullptr);
  CHECK(memory.allocate(600, sim::Origin::device) == nullptr);
  memory.free(*first);
  const sim::Allocation* second = memory.allocate(600, sim::Origin::device);
  REQUIRE(second != nullptr);
  CHECK(memory.near(first->address) == first);
  CHECK(memory.near(second->address - 100'000) == second);
  CHECK(memory.near(0) == nullptr);
}

TEST_CASE("symbols turn back into names") {
  CHECK(sim::source_name("_Z3addIfEvPT_") == "add<float>");
  CHECK(sim::source_name("_ZN12_GLOBAL__N_14fillEPi") == "fill");
  CHECK(sim::variable_name("_ZZ3addPfE4tile") == "tile");
  CHECK(sim::stable_name("_ZN14_INTERNAL_12ab1kEv") ==
        sim::stable_name("_ZN15_INTERNAL_987cd1kEv"));
  CHECK(sim::stable_name("_ZN14_INTERNAL_12ab1kEv") != sim::stable_name("_ZN14_INTERNAL_12ab1mEv"));
}

TEST_CASE("a report keeps the last version of a finding, and survives a line that was cut short") {
  sim::Finding finding{"race", "title", {"a.cu", 3}, "message", "cause", sim::SourceLine{"a.cu", 5},
                       1};
  std::string stream = sim::encode_finding(0, finding);
  finding.count = 9;
  stream += sim::encode_finding(0, finding) + sim::encode_finding(1, finding).substr(0, 20);
  const sim::Report report = sim::decode_report(stream);
  REQUIRE(report.findings.size() == 1);
  CHECK(report.findings[0].count == 9);
  CHECK(report.findings[0].other == finding.other);
}
