// Bulk copies and wgmma. The programs in mistakes/ have their findings, and the probes their bits.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <bit>

#include "engine/tensor_map.hpp"
#include "test_device.hpp"

namespace {

/// Line 1 sets up `gates`. Then `%p0` holds in thread 0, and `%p1` in the block's last.
Outcome run_bulk(const std::string& body, Setup setup = {}) {
  setup.declarations = ".shared .align 1024 .b8 tiles[16384]; .shared .align 8 .b64 gates[2];";
  setup.is_raw_set = true;
  setup.raw_bytes = std::max<std::uint64_t>(setup.raw_bytes, 16384);
  return run_ptx(
      fmt::format("setp.eq.u32 %p0, %t, 0; setp.eq.u32 %p1, %t, {}; @%p0 mbarrier.init.shared.b64 "
                  "[gates], 1; @%p0 mbarrier.init.shared.b64 [gates+8], 1; bar.sync 0;\n",
                  setup.threads - 1) +
          body,
      setup);
}

std::string load_stage(int stage, const char* guard, const char* from = "%raw", int bytes = 8192) {
  return fmt::format(
      "{0} mbarrier.arrive.expect_tx.shared.b64 _, [gates+{1}], {4}; {0} "
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [tiles+{2}], [{3}], {4}, "
      "[gates+{1}];\n",
      guard, 8 * stage, 8192 * stage, from, bytes);
}

std::string await_stage(int stage) {
  return fmt::format(
      "again{0}: mbarrier.try_wait.parity.shared.b64 %p2, [gates+{1}], 0; @!%p2 bra again{0};\n",
      stage, 8 * stage);
}

std::string multiply_stage(int stage) {
  return fmt::format(
      "mov.u64 %x0, tiles; add.u64 %x0, %x0, {}; and.b64 %x0, %x0, 0x3ffff; shr.u64 %x0, %x0, 4; "
      "or.b64 %x0, %x0, 0x4000004000000000; wgmma.fence.sync.aligned; "
      "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {{%r0, %r1, %r2, %r3}}, %x0, %x0, 0, 1, "
      "1, 0, "
      "0; wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;\n",
      8192 * stage);
}

const std::string await_stores = "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;\n";

/// A kernel makes the map itself, for the tensor `%raw`.
std::string findings_for_map(const sim::TensorMap& map) {
  std::string body;
  int offset = 0;
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof map / 8>>(map))
    body += fmt::format("st.u64 [%out+{}], {:#x}; ", 8 * offset++, word);
  return run_bulk(
             body +
             "st.u64 [%out+8], %raw; mbarrier.arrive.expect_tx.shared.b64 _, [gates], 64; "
             "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [tiles], "
             "[%out, {0, 0}], [gates];\n" +
             await_stage(0))
      .findings();
}

}  // namespace

TEST_CASE("a phase ends when its arrivals and its bytes have all come") {
  const auto has_ended = [](int word) {
    return fmt::format(
        "mbarrier.try_wait.parity.shared.b64 %p2, [gates], 0; selp.u32 %r0, 1, 2, %p2; st.u32 "
        "[%out+{}], %r0;",
        8 * word);
  };
  const Outcome outcome = run_bulk(
      "mbarrier.expect_tx.shared.b64 [gates], 48; mbarrier.complete_tx.shared.b64 [gates], 16;" +
      has_ended(0) + "mbarrier.arrive.shared.b64 _, [gates];" + has_ended(1) +
      "mbarrier.complete_tx.shared.b64 [gates], 32;" + has_ended(2));
  CHECK(outcome.findings() == "");
  CHECK(std::vector(outcome.out.begin(), outcome.out.begin() + 3) ==
        std::vector<std::uint64_t>{2, 2, 1});
}

TEST_CASE("bulk copies count as bytes of global memory, and as no thread's requests") {
  const Outcome outcome = run_bulk(
      load_stage(0, "") + await_stage(0) +
      "cp.async.bulk.global.shared::cta.bulk_group [%raw+8208], [tiles], 400;" + await_stores);
  CHECK(outcome.findings() == "");
  const sim::Launch& launch = outcome.report.launches.at(0);
  CHECK(launch.totals.bulk_load_bytes == 8192);
  CHECK(launch.totals.global_load_bytes == 8192);
  CHECK(launch.totals.bulk_store_bytes == 400);
  CHECK(launch.totals.global_store_bytes == 400);
  CHECK(launch.totals.global_load_requests + launch.totals.shared_load_requests == 0);
  CHECK(launch.global_load_bytes.value == 0);
}

TEST_CASE("a product overlaps the loads that nobody has waited for, and a producer runs none") {
  constexpr int product = 64 * 8 * 16;
  const auto totals = [](const std::string& body, unsigned threads) {
    const Outcome outcome = run_bulk(body, {.threads = threads});
    CHECK(outcome.findings() == "");
    return outcome.report.launches.at(0).totals;
  };
  const std::string first = await_stage(0) + multiply_stage(0);
  const std::string second = await_stage(1) + multiply_stage(1);
  const sim::Counters in_turn =
      totals(load_stage(0, "@%p0") + first + load_stage(1, "@%p0") + second, 128);
  CHECK(in_turn.warpgroup_multiply_adds == 2 * product);
  CHECK(in_turn.matrix_multiply_adds == 2 * product);
  CHECK(in_turn.overlapped_multiply_adds == 0);
  CHECK(in_turn.producer_load_bytes == 0);
  const sim::Counters ahead =
      totals(load_stage(0, "@%p1") + load_stage(1, "@%p1") + "@%p1 exit;" + first + second, 129);
  CHECK(ahead.overlapped_multiply_adds == product);
  CHECK(ahead.producer_load_bytes == 16384);
}

TEST_CASE("bulk copies give the same bytes and counts on several cores") {
  const std::string body = "mad.wide.u32 %x1, %b, 272, %raw;" + load_stage(0, "", "%raw", 272) +
                           await_stage(0) +
                           "st.shared.u32 [tiles+268], %b; fence.proxy.async; "
                           "cp.async.bulk.global.shared::cta.bulk_group [%x1+272], [tiles], 272;" +
                           await_stores;
  Setup setup{.blocks = 20'000,
              .instructions_at_a_time = 1'000'000'000,
              .is_thorough = false,
              .raw_bytes = 272 * 20'001};
  const Outcome alone = run_bulk(body, setup);
  setup.cores = 3;
  const Outcome together = run_bulk(body, setup);
  CHECK(alone.raw[272 * 101 - 4] == 99);
  CHECK(together.blocks_scouted > 0);
  CHECK((together.raw == alone.raw));
  CHECK(together.report_text == alone.report_text);
}

TEST_CASE("a tensor map is trusted with nothing") {
  const sim::TensorMap sound{
      .sides = {32, 2}, .strides = {32}, .box = {32, 2}, .steps = {1, 1}, .rank = 2};
  const auto with = [&](const auto& change) {
    sim::TensorMap map = sound;
    change(map);
    return findings_for_map(map);
  };
  using Map = sim::TensorMap;
  CHECK(findings_for_map(sound) == "");
  CHECK(with([](Map& map) { map.rank = 200; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.rank = 1; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.type = sim::TensorType::count; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.swizzle = 40; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.steps[1] = 0; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.box[1] = 60'000; }) == "bad-copy@2");
  CHECK(with([](Map& map) { map.box = {256, 256}; }) == "out-of-bounds@2");
  CHECK(with([](Map& map) { map.strides[0] = 1 << 20; }) == "out-of-bounds@2");
  CHECK(with([](Map& map) { map.strides[0] = 1ULL << 63; }) == "out-of-bounds@2");
}
