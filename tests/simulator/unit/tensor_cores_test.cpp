#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

/// Line 1 zeroes the first 15 of the 16 rows of 16 halves in `tile`, and `%r9` is its address.
Outcome run_tiles(const std::string& body, unsigned threads = 32) {
  return run_ptx(
      "mov.u32 %r9, tile; mad.lo.u32 %r8, %t, 16, %r9; setp.lt.u32 %p0, %t, 30; "
      "@%p0 st.shared.v2.u64 [%r8], {0, 0};\n" +
          body,
      {.threads = threads, .declarations = ".shared .align 32 .b8 tile[2048];"});
}

const std::string eight_registers = "{%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7}";
const std::string eight_zeros = "{0, 0, 0, 0, 0, 0, 0, 0}";

std::string load_tile(const std::string& operands, const std::string& which = "a") {
  return "wmma.load." + which + ".sync.aligned.row.m16n16k16.shared.f16 " + eight_registers + ", " +
         operands + ";\n";
}

std::string multiply_tiles(const std::string& a, const std::string& b) {
  return "wmma.mma.sync.aligned.row.row.m16n16k16.f32.f32 " + eight_registers + ", " + a + ", " +
         b + ", " + eight_zeros + ";\n";
}

std::string first_title(const Outcome& outcome) {
  return outcome.report.findings.empty() ? "" : outcome.report.findings.front().title;
}

}  // namespace

TEST_CASE("a tile's pointer and stride must be aligned, and the tile inside its array") {
  CHECK(run_tiles(load_tile("[%r9+32], 24")).findings().empty());
  CHECK(run_tiles(load_tile("[%r9], 0")).findings().empty());
  CHECK(first_title(run_tiles(load_tile("[%r9+16], 16"))) == "misaligned tile");
  CHECK(first_title(run_tiles(load_tile("[%r9], 17"))) == "bad leading dimension");
  CHECK(first_title(run_tiles(load_tile("[%r9], 8"))) == "bad leading dimension");
  CHECK(run_tiles(load_tile("[%r9+1536], 16")).findings().empty());
  CHECK(run_tiles(load_tile("[%r9+1568], 16")).findings() == "out-of-bounds@2");
  CHECK(run_tiles("wmma.load.a.sync.aligned.row.m16n16k16.shared.s8 {%r0, %r1}, [%r9+16], 32;")
            .findings()
            .empty());
}

TEST_CASE("all 32 lanes must make a matrix call, with the same arguments") {
  const std::string load = load_tile("[%r9], 16");
  CHECK(run_tiles(load, 48).findings() == "barrier@2");
  CHECK(run_tiles("@!%p0 ret; " + load).findings() == "barrier@2");
  CHECK(run_tiles("@%p0 " + load + "bar.sync 0;").findings() == "barrier@2");
  CHECK(run_tiles("@%p0 " + multiply_tiles(eight_zeros, eight_zeros)).findings() == "barrier@2");
  CHECK(run_tiles("@%p0 ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [%r8];").findings() ==
        "barrier@2");
  CHECK(first_title(run_tiles(load_tile("[%r8], 16"))) == "lanes disagree on a tile's pointer");
  CHECK(first_title(run_tiles("selp.u32 %r10, 16, 32, %p0; " + load_tile("[%r9], %r10"))) ==
        "lanes disagree on a tile's ldm");
}

TEST_CASE("an unset cell spoils the sums that it is a factor of, and no others") {
  // Row 15 is unset. %r2 of lanes 28 to 31 is in row 15 of the product, and %r0 is not.
  const std::string from_a = load_tile("[%r9], 16") + multiply_tiles(eight_registers, eight_zeros);
  CHECK(run_tiles(from_a + "st.u32 [%mine], %r0;").findings().empty());
  CHECK(
      run_tiles(from_a + "setp.lt.u32 %p1, %t, 28; @%p1 st.u32 [%mine], %r2;").findings().empty());
  CHECK(run_tiles(from_a + "st.u32 [%mine], %r2;").findings() == "uninitialized@2,4");
  const std::string from_b =
      load_tile("[%r9], 16", "b") + multiply_tiles(eight_zeros, eight_registers);
  CHECK(run_tiles(from_b + "st.u32 [%mine], %r0;").findings() == "uninitialized@2,4");
}

TEST_CASE("a stored tile may be read after the warp has synchronised") {
  const std::string store =
      "wmma.store.d.sync.aligned.row.m16n16k16.shared.f32 [%r9], " + eight_zeros + ", 16;\n";
  CHECK(run_tiles(store + "ld.shared.u32 %r0, [%r8];").findings() == "race@3,2");
  CHECK(run_tiles(store + "bar.warp.sync -1; ld.shared.u32 %r0, [%r8];").findings().empty());
  CHECK(run_tiles(load_tile("[%r9], 16"), 64).findings() == "race@2,1");
}

TEST_CASE("ldmatrix takes addresses only from the lanes that have a row") {
  const std::string wild_from_16 = "setp.lt.u32 %p1, %t, 16; @!%p1 mov.u32 %r8, 3;\n";
  CHECK(run_tiles(wild_from_16 + "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%r0, %r1}, [%r8];")
            .findings()
            .empty());
  CHECK(run_tiles(wild_from_16 +
                  "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r0, %r1, %r2, %r3}, [%r8];")
            .findings() == "out-of-bounds@3");
  CHECK(run_tiles("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [%r8+8];").findings() ==
        "misaligned@2");
}

TEST_CASE("each warp's product counts its multiply-adds") {
  const Outcome outcome = run_tiles(multiply_tiles(eight_zeros, eight_zeros), 96);
  CHECK(outcome.report.launches.at(0).totals.matrix_multiply_adds == 3 * 16 * 16 * 16);
}

TEST_CASE("matrix instructions of other shapes and types are unsupported") {
  CHECK(run_tiles("mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f16 {%r0, %r1, %r2, %r3}, {0, 0}, "
                  "{0, 0}, {0, 0, 0, 0};")
            .findings() == "unsupported@2");
  CHECK(run_tiles("wmma.load.a.sync.aligned.row.m8n8k32.shared.s4 {%r0}, [%r9], 32;").findings() ==
        "unsupported@2");
}
