#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

/// On line 1, `%r0` and `%r1` become the thread's own and its mirror image's 8 bytes of `tile`.
Outcome run_copies(const std::string& body, unsigned threads = 64) {
  return run_ptx(
      "mov.u32 %r2, tile; mad.lo.u32 %r0, %t, 8, %r2; xor.b32 %r3, %t, 63; mad.lo.u32 %r1, %r3, 8, "
      "%r2; "
      "cvt.u64.u32 %x0, %t; st.u64 [%mine], %x0;\n" +
          body,
      {.threads = threads,
       .declarations = ".shared .align 16 .b8 tile[1024]; .shared .align 8 .b64 gate;"});
}

const std::string start_copy = "cp.async.ca.shared.global [%r0], [%mine], 8;\n";
const std::string commit_copy = "cp.async.commit_group; ";
const std::string read_own = "ld.shared.u64 %x1, [%r0];\n";
const std::string read_others = "ld.shared.u64 %x1, [%r1];\n";

}  // namespace

TEST_CASE("a copy lands when its group is committed and awaited, and no sooner") {
  CHECK(run_copies(start_copy + read_own).findings() == "race@3,2");
  CHECK(run_copies(start_copy + "cp.async.wait_group 0; " + read_own).findings() == "race@3,2");
  CHECK(run_copies(start_copy + commit_copy + "bar.sync 0; " + read_own).findings() == "race@3,2");
  CHECK(run_copies(start_copy + commit_copy + "cp.async.wait_group 1; " + read_own).findings() ==
        "race@3,2");
  CHECK(run_copies(start_copy + commit_copy + commit_copy + "cp.async.wait_group 1; " + read_own)
            .findings()
            .empty());
  CHECK(run_copies(start_copy + "cp.async.wait_all; " + read_own).findings().empty());
}

TEST_CASE("each lane has its own groups of copies") {
  const std::string one_lane_commits =
      "setp.eq.u32 %p0, %t, 5; @%p0 cp.async.commit_group; cp.async.wait_group 0; ";
  CHECK(run_copies(start_copy + one_lane_commits + "@%p0 " + read_own).findings().empty());
  CHECK(run_copies(start_copy + one_lane_commits + "@!%p0 " + read_own).findings() == "race@3,2");
}

TEST_CASE("another thread needs a barrier after the wait, whichever warp runs first") {
  for (const std::string readers : {"lt", "ge"}) {
    const std::string read = "setp." + readers + ".u32 %p0, %t, 32; @%p0 " + read_others;
    CHECK(run_copies(start_copy + "bar.sync 0; cp.async.wait_all; " + read).findings() ==
          "race@3,2");
    CHECK(run_copies(start_copy + "cp.async.wait_all; bar.sync 0; " + read).findings().empty());
  }
}

TEST_CASE("neither end of a copy in flight may be written") {
  CHECK(run_copies(start_copy + "st.shared.u8 [%r0+7], 1;").findings() == "race@3,2");
  CHECK(run_copies(start_copy + "st.u32 [%mine+4], 1;").findings() == "race@3,2");
  CHECK(run_copies(start_copy + "cp.async.wait_all; st.u32 [%mine+4], 1;").findings().empty());
  CHECK(run_copies(start_copy + "cp.async.ca.shared.global [%r0], [%mine], 8, 0;").findings() ==
        "race@3,2");
}

TEST_CASE("a copy is checked for bounds, alignment and unset values") {
  CHECK(run_copies("cp.async.cg.shared.global [%r0], [%out+512], 16;", 1).findings() ==
        "out-of-bounds@2");
  CHECK(run_copies("cp.async.cg.shared.global [%r0], [%out+512], 16, 0;", 1).findings().empty());
  CHECK(run_copies("cp.async.cg.shared.global [%r0+1024], [%out], 16, 0;", 1).findings() ==
        "out-of-bounds@2");
  CHECK(run_copies("cp.async.cg.shared.global [%r0], [%out+8], 16, 4;", 1).findings() ==
        "misaligned@2");
  const std::string copy_raw =
      "cp.async.ca.shared.global [%r0], [%raw], 8, 4; cp.async.wait_all;\n";
  const std::string use = "add.u32 %r4, %r4, 1; st.u32 [%mine], %r4;";
  CHECK(run_copies(copy_raw + "ld.shared.u32 %r4, [%r0];" + use, 1).findings() ==
        "uninitialized@2,3");
  CHECK(run_copies(copy_raw + "ld.shared.u32 %r4, [%r0+4];" + use, 1).findings().empty());
}

TEST_CASE("a copy counts as a global load and a shared store") {
  const sim::Counters counts = run_copies(start_copy).report.launches.at(0).totals;
  CHECK(counts.async_copy_bytes == 512);
  CHECK(counts.global_load_requests == 2);
  CHECK(counts.global_load_sectors == 16);
  CHECK(counts.shared_store_wavefronts == 4);
}

TEST_CASE("a copy is overlapped if its warp multiplies before waiting for it") {
  const std::string multiply =
      "mov.u32 %r4, 0; mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%r5, %r6}, {%r4}, {%r4}, "
      "{%r4, %r4};\n";
  const auto overlapped = [](const std::string& body) {
    return run_copies(body).report.launches.at(0).totals.overlapped_copy_bytes;
  };
  const std::string started = start_copy + commit_copy;
  CHECK(overlapped(started + multiply + multiply) == 512);
  CHECK(overlapped(multiply + started) == 0);
  CHECK(overlapped(started + "cp.async.wait_group 0; " + multiply) == 0);
  CHECK(overlapped(started + "cp.async.wait_group 1; " + multiply) == 512);
  CHECK(overlapped(started + "setp.lt.u32 %p0, %t, 32; @%p0 cp.async.wait_all; " + multiply) ==
        256);

  const std::string tied =
      "setp.eq.u32 %p0, %t, 0; @%p0 mbarrier.init.shared.b64 [gate], 64; bar.sync 0; " +
      start_copy +
      "cp.async.mbarrier.arrive.shared.b64 [gate]; mbarrier.arrive.shared.b64 %x2, [gate]; ";
  const std::string wait =
      "again: mbarrier.test_wait.shared.b64 %p1, [gate], %x2; @!%p1 bra again; ";
  CHECK(overlapped(tied + multiply + wait) == 512);
  CHECK(overlapped(tied + wait + multiply) == 0);
}

TEST_CASE("an mbarrier hands over the copies that are tied to it, once its phase is seen to end") {
  const std::string begin =
      "setp.eq.u32 %p0, %t, 0; @%p0 mbarrier.init.shared.b64 [gate], 64; bar.sync 0; " + start_copy;
  const std::string tie = "cp.async.mbarrier.arrive.shared.b64 [gate]; ";
  const std::string arrive = "mbarrier.arrive.shared.b64 %x2, [gate]; ";
  const std::string wait =
      "again: mbarrier.test_wait.shared.b64 %p1, [gate], %x2; @!%p1 bra again; ";
  CHECK(run_copies(begin + tie + arrive + wait + read_others).findings().empty());
  CHECK(run_copies(begin + arrive + wait + read_others).findings() == "race@3,2");
  CHECK(run_copies(begin + tie + arrive + read_own).findings() == "race@3,2");
}
