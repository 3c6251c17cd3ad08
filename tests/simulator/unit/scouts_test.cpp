#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

constexpr unsigned blocks = 1500;
constexpr unsigned block_threads = 64;

/// `%r15` is the thread's number in the grid, `%x7` its word of `%raw`, and `%p7` holds in one late
/// block. The loop makes the launch long enough for scouts.
constexpr const char* opening =
    "mad.lo.u32 %r15, %b, 64, %t; mad.wide.u32 %x7, %r15, 4, %raw; setp.eq.u32 %p7, %b, 1200; "
    "mov.u32 %r14, 0; $warm: add.u32 %r14, %r14, 1; setp.lt.u32 %p6, %r14, 25; @%p6 bra $warm;\n";

/// Runs it on one core and on several, in both orders and with both sets of checks. All that can be
/// seen must be the same. Returns a run on several cores, under all checks.
Outcome same_on_any_cores(const std::string& body, Setup setup = {}) {
  setup.threads = block_threads;
  setup.blocks = blocks;
  setup.raw_bytes = 8 * blocks * block_threads;
  setup.instructions_at_a_time = 100'000;
  Outcome many;
  for (const auto& [is_thorough, is_reordered] :
       {std::pair{false, false}, {true, true}, {true, false}}) {
    setup.is_thorough = is_thorough;
    setup.is_reordered = is_reordered;
    setup.cores = 1;
    const Outcome one = run_ptx(opening + body, setup);
    REQUIRE(one.blocks_scouted == 0);
    for (const unsigned cores : {16, 2}) {
      setup.cores = cores;
      many = run_ptx(opening + body, setup);
      CHECK(many.out == one.out);
      CHECK((many.raw == one.raw));
      CHECK(many.report_text == one.report_text);
      CHECK(many.printed == one.printed);
      CHECK(many.stop == one.stop);
      CHECK(many.instructions == one.instructions);
    }
  }
  return many;
}

std::uint32_t raw_word(const Outcome& outcome, std::size_t index) {
  std::uint32_t word = 0;
  outcome.raw.copy(reinterpret_cast<char*>(&word), sizeof word, index * sizeof word);
  return word;
}

const Setup zeroed{.is_raw_set = true};
const Setup with_tile{.declarations = ".shared .align 4 .b8 tile[256];", .is_raw_set = true};

}  // namespace

// How many blocks are scouted is up to the machine's scheduler, but over several tries some are.
TEST_CASE("scouts do take blocks") {
  std::uint64_t scouted = 0;
  for (int tries = 0; tries < 200 && scouted == 0; ++tries) {
    scouted +=
        run_ptx(std::string(opening) + "st.u32 [%x7], %r15;", {.threads = block_threads,
                                                               .blocks = 20'000,
                                                               .instructions_at_a_time = 100'000,
                                                               .cores = 4,
                                                               .raw_bytes = 80'000 * block_threads})
            .blocks_scouted;
  }
  CHECK(scouted > 0);
}

TEST_CASE("independent blocks give the same values and counts on any number of cores") {
  const Outcome stores = same_on_any_cores("st.u32 [%x7], %r15;");
  CHECK(stores.findings() == "");
  CHECK(raw_word(stores, 90'000) == 90'000);

  const Outcome in_place = same_on_any_cores(R"(ld.u32 %r0, [%x7]; add.u32 %r0, %r0, %r15;
      mov.u32 %r1, tile; mad.lo.u32 %r2, %t, 4, %r1; st.shared.u32 [%r2], %r0; bar.sync 0;
      xor.b32 %r2, %r2, 252; ld.shared.u32 %r3, [%r2]; shfl.sync.bfly.b32 %r4, %r3, 1, 31, -1;
      st.u32 [%x7], %r4;)",
                                             with_tile);
  CHECK(in_place.findings() == "");
  CHECK(raw_word(in_place, 90'000) == (90'000 ^ 62));
}

TEST_CASE("a block reads back its own stores") {
  const Outcome outcome = same_on_any_cores(
      "st.u32 [%x7], %r15; ld.u32 %r0, [%x7]; ld.u8 %r1, [%x7]; add.u32 %r0, %r0, %r1; st.u32 "
      "[%x7], %r0;");
  CHECK(outcome.findings() == "");
  CHECK(raw_word(outcome, 90'001) == 90'001 + 90'001 % 256);
}

TEST_CASE("atomics come in the same order") {
  CHECK(same_on_any_cores(R"(cvt.rn.f32.u32 %r0, %r15; sqrt.rn.f32 %r0, %r0;
      atom.global.add.f32 %r1, [%out], %r0; cvt.u64.u32 %x0, %r15; red.global.max.u64 [%out+8], %x0;)")
            .out[1] == blocks * block_threads - 1);
  CHECK(raw_word(same_on_any_cores("atom.global.add.u32 %r0, [%out], 1; st.u32 [%x7], %r0;"),
                 90'000) == 90'000);
}

TEST_CASE("blocks that race see what they would in turn, and are told so alike") {
  const Outcome chain =
      same_on_any_cores("ld.u32 %r0, [%x7];\nadd.u32 %r0, %r0, 1; st.u32 [%x7+256], %r0;", zeroed);
  CHECK(chain.findings() == "race@2,3");
  CHECK(raw_word(chain, blocks * block_threads) == blocks);

  // Until the late block, the word is only read.
  const Outcome late = same_on_any_cores(R"(ld.u32 %r0, [%out]; st.u32 [%x7], %r0;
      setp.eq.and.u32 %p0, %t, 0, %p7; @%p0 st.u32 [%out], 7;)");
  CHECK(late.findings().starts_with("race@"));
  CHECK(raw_word(late, 90'000) == 7);
}

TEST_CASE("a mistake in one late block is told alike on any number of cores") {
  CHECK(same_on_any_cores("@%p7 st.u32 [%x7+900000], 1;").findings() == "out-of-bounds@2");
  CHECK(same_on_any_cores("@%p7 st.u32 [%x7+1], 1; st.u32 [%x7], 2;").findings() == "misaligned@2");
  CHECK(same_on_any_cores("@%p7 st.shared.u32 [tile], %t;", with_tile).findings() == "race@2");
  CHECK(same_on_any_cores("@%p7 bra $on; st.u32 [%x7], 1; ret;\n$on: ld.u32 %r0, [%x7];\n"
                          "add.u32 %r0, %r0, 1; st.u32 [%x7], %r0;")
            .findings() == "uninitialized@3,4");
  CHECK(same_on_any_cores("@!%p7 mov.u32 %r0, 1; add.u32 %r1, %r0, 1; st.u32 [%x7], %r1;")
            .findings() == "uninitialized@2");
  CHECK(same_on_any_cores("setp.lt.and.u32 %p0, %t, 32, %p7; @%p0 bra $other; bar.sync 0; ret;\n"
                          "$other: bar.sync 0;")
            .findings() == "barrier@3,2");
  CHECK(same_on_any_cores("st.u32 [%x7], 1; $ever: @%p7 bra $ever;", {.budget = 1'000'000})
            .findings() == "timeout@2");
  CHECK(same_on_any_cores("st.u32 [%x7], 1; @%p7 trap;").findings() == "crash@2");
}

TEST_CASE(
    "clocks, addresses of locals, and what was never set are the same on any number of cores") {
  same_on_any_cores("mov.u32 %r0, %clock; st.u32 [%x7], %r0;");
  same_on_any_cores(
      R"({ .local .b32 own; mov.u64 %x0, own; shr.u64 %x0, %x0, 40; ld.local.u32 %r0, [own];
      st.local.u32 [own], %r15; } cvt.u32.u64 %r1, %x0; xor.b32 %r1, %r1, %r0; xor.b32 %r1, %r1, %r2;
      mov.u32 %r2, %r15; bar.sync 0; st.u32 [%x7], %r1;)");
}

TEST_CASE("when a warp yields does not depend on the blocks that ran before") {
  for (const int passes : {7, 8, 9}) {
    same_on_any_cores(
        "setp.ge.u32 %p0, %t, 32; @%p0 bra $draw; mov.u32 %r0, " + std::to_string(passes) + R"(;
        $poll: ld.volatile.shared.u32 %r1, [tile+4]; sub.u32 %r0, %r0, 1; setp.ne.u32 %p1, %r0, 0; @%p1 bra $poll;
        $draw: atom.shared.add.u32 %r2, [tile], 1; st.u32 [%x7], %r2;)",
        with_tile);
  }
}
