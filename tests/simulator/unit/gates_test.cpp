// Named barriers, the cluster's barrier and setmaxnreg. An H200 hangs or faults on each deadlock
// and wrong count here, and also where the missing threads have exited.
#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

const std::string cells = ".shared .align 4 .b8 cells[512];";
/// Line 1 of most tests. `%p0` holds in the first warp and `%p1` in the first block.
const std::string roles =
    "setp.lt.u32 %p0, %t, 32; setp.eq.u32 %p1, %b, 0; mov.u32 %r1, cells; mad.lo.u32 %r1, %t, 4, "
    "%r1;\n";
const std::string cluster_sync = "barrier.cluster.arrive; barrier.cluster.wait;\n";

/// The findings and the first one's title, which must not depend on the order of warps and blocks.
std::string verdict(const std::string& body, Setup setup) {
  setup.declarations = cells;
  const Outcome outcome = run_ptx(roles + body, setup);
  setup.is_reordered = true;
  CHECK(run_ptx(roles + body, setup).report.findings.size() == outcome.report.findings.size());
  return outcome.report.findings.empty()
             ? ""
             : outcome.findings() + ' ' + outcome.report.findings[0].title;
}

}  // namespace

TEST_CASE("a named barrier orders those who come to it, and nobody else") {
  const std::string writes =
      "@%p0 st.shared.u32 [cells], 1;\n @%p0 bar.arrive 1, 64; @%p0 exit; setp.lt.u32 %p2, %t, "
      "64;\n";
  const std::string reads = "@%p2 bar.sync 1, 64;\n ld.shared.u32 %r0, [cells];";
  CHECK(verdict(writes + reads, {.threads = 64}) == "");
  CHECK(verdict(writes + reads, {.threads = 96}) == "race@5,2 race on shared memory");
}

TEST_CASE("a named barrier counts whole warps, and one that arrives and then waits twice") {
  CHECK(verdict("bar.sync 1, 64;", {.threads = 33}) == "");
  CHECK(verdict("bar.arrive 1, 128; bar.sync 1, 128;", {.threads = 128}) == "");
  CHECK(verdict("bar.arrive 1, 64; bar.sync 1, 64;", {.threads = 32}) == "");
  CHECK(verdict("setp.lt.u32 %p2, %t, 5; @%p2 bra stays; exit; stays: bar.sync 1, 32;",
                {.threads = 32}) == "");
}

TEST_CASE("a named barrier's votes are of its own threads") {
  const Outcome outcome = run_ptx(
      "shr.u32 %r1, %t, 5; setp.lt.u32 %p0, %t, 35; bar.red.popc.u32 %r0, %r1, 32, %p0;"
      "bar.red.and.pred %p1, %r1, 32, %p0; @%p1 add.u32 %r0, %r0, 100; st.u32 [%mine], %r0;",
      {.threads = 64});
  CHECK(outcome.out[0] == 132);
  CHECK(outcome.out[63] == 3);
  CHECK(outcome.report.launches[0].totals.barriers == 4);
}

TEST_CASE("a named barrier that is misused stops the kernel") {
  const Setup four_warps{.threads = 128};
  CHECK(verdict("bar.sync 1, 100;", four_warps) == "barrier@2 impossible count at a barrier");
  CHECK(verdict("mov.u32 %r0, 16; bar.sync %r0, 32;", four_warps) == "barrier@2 no such barrier");
  CHECK(verdict("@%p0 bar.arrive 1, 64;\n @!%p0 bar.sync 1, 128;", four_warps) ==
        "barrier@3,2 counts differ at a barrier");
  CHECK(verdict("@%p0 exit; bar.sync 1, 128;", four_warps) ==
        "barrier@2 too few threads reach a barrier");
  CHECK(verdict("@%p0 bar.sync 1, 64;\n bar.sync 0;", four_warps)
            .ends_with("too few threads reach a barrier"));
  CHECK(run_ptx("setp.ge.u32 %p0, %t, 32; @%p0 bar.sync 0, 96;\n bar.sync 0;", four_warps)
            .findings() == "barrier@1,2");
  CHECK(verdict("setp.eq.u32 %p2, %t, 0; @%p2 bar.arrive 1, 64;\n bar.sync 0;", four_warps) ==
        "barrier@2,3 a warp is split at a barrier");
}

TEST_CASE("the cluster's barrier waits for all that have not exited") {
  const Setup pairs{.threads = 64, .blocks = 4, .cluster = 2};
  CHECK(verdict("@%p1 exit;" + cluster_sync, pairs) == "");
  CHECK(verdict(cluster_sync + cluster_sync, {.threads = 64}) == "");
  CHECK(verdict("@%p0 barrier.cluster.arrive; @%p0 barrier.cluster.wait;\n bar.sync 0;", pairs) ==
        "barrier@2,3 not all threads reach the cluster's barrier");
  CHECK(verdict("barrier.cluster.arrive;\n" + cluster_sync, pairs) ==
        "barrier@3 second arrival at the cluster's barrier");
  CHECK(verdict("barrier.cluster.wait;", pairs) ==
        "barrier@2 wait at the cluster's barrier without arriving");
}

TEST_CASE("what follows an arrival at the cluster's barrier is not ordered by it") {
  const std::string next =
      "xor.b32 %r2, %b, 1; mapa.shared::cluster.u32 %r2, %r1, %r2;" + cluster_sync;
  const std::string reads = "barrier.cluster.wait; ld.shared.u32 %r0, [%r1];\n" + cluster_sync;
  const std::string writes = "st.shared::cluster.u32 [%r2], 1;\n";
  const std::string arrives = "barrier.cluster.arrive;\n";
  const Setup pair{.threads = 64, .blocks = 2, .cluster = 2};
  CHECK(verdict(next + writes + arrives + reads, pair) == "");
  CHECK(verdict(next + arrives + writes + reads, pair) == "race@5,4 race on shared memory");
  CHECK(verdict(next + "st.shared.u32 [%r2], 1;", pair) ==
        "out-of-bounds@3 write outside the block's shared memory");

  const sim::Launch launch =
      run_ptx(roles + next + writes + arrives + reads,
              {.threads = 64, .blocks = 2, .declarations = cells, .cluster = 2})
          .report.launches[0];
  CHECK(launch.cluster[0] == 2);
  CHECK(launch.totals.cluster_barriers == 3);
  CHECK(launch.totals.remote_shared_requests == 4);
  CHECK(launch.totals.remote_shared_bytes == 512);
}

TEST_CASE("blocks of a cluster that all wait for each other's flags are stopped early") {
  const Outcome outcome = run_ptx(
      "st.shared.u32 [cells], 0;" + cluster_sync +
          "again: ld.volatile.shared.u32 %r0, [cells]; setp.eq.u32 %p0, %r0, 0; @%p0 bra again;",
      {.blocks = 2, .declarations = cells, .budget = 10'000'000, .cluster = 2});
  CHECK(outcome.findings() == "timeout@2");
  CHECK(outcome.instructions < 1'000'000);
}

TEST_CASE("setmaxnreg shares out the registers that the block started with") {
  const Setup bounded{.threads = 384, .registers = 168};
  const auto changes = [](const std::string& fewer, const std::string& more) {
    return "setp.ge.u32 %p2, %t, 256; " + fewer + "\n @!%p2 setmaxnreg.inc.sync.aligned.u32 " +
           more + ';';
  };
  const std::string to_40 = "@%p2 setmaxnreg.dec.sync.aligned.u32 40;";
  CHECK(verdict(changes(to_40, "232"), bounded) == "");
  CHECK(verdict(changes(to_40, "240"), bounded) == "barrier@3 setmaxnreg waits for ever");
  CHECK(verdict(changes("@%p2 exit;", "232"), bounded) == "barrier@3 setmaxnreg waits for ever");
  CHECK(verdict(changes(to_40, "160"), bounded) == "barrier@3 setmaxnreg goes the wrong way");
  CHECK(verdict("@%p0 setmaxnreg.dec.sync.aligned.u32 40;", bounded) ==
        "barrier@2 setmaxnreg in part of a warpgroup");
  CHECK(verdict(changes(to_40, "240"), {.threads = 384}) == "");  // Without bounds, ptxas drops it.
}

TEST_CASE("a warp that is held at a gate is blamed before one that waits for it at an mbarrier") {
  const std::string producer_waits =
      "setp.eq.u32 %p2, %t, 0; @%p2 mbarrier.init.shared.b64 [cells], 1; bar.sync 0; @!%p0 bra "
      "consumes;\n"
      "again: mbarrier.try_wait.parity.shared.b64 %p3, [cells], 0; @!%p3 bra again; exit;\n";
  CHECK(verdict(producer_waits + "consumes: bar.sync 1, 64;",
                {.threads = 64, .budget = 10'000'000}) ==
        "barrier@4 too few threads reach a barrier");
}
