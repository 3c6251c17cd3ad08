#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

constexpr const char* two_shared_arrays =
    ".shared .align 4 .b8 s[256]; .shared .align 4 .b8 next[256];";

/// `%r8` is the thread's own word of `s`, and `%r9` that of the thread whose index differs by
/// `flip`.
std::string in_shared(const std::string& code, unsigned threads, unsigned flip = 1) {
  return run_ptx("mov.u32 %r7, s; mad.lo.u32 %r8, %t, 4, %r7; xor.b32 %r9, %r8, " +
                     std::to_string(4 * flip) + "; " + code,
                 {threads, 1, two_shared_arrays})
      .findings();
}

}  // namespace

TEST_CASE("one byte outside an array is out of bounds") {
  CHECK(run_ptx("st.u8 [%raw+255], 1;").findings() == "");
  CHECK(run_ptx("st.u8 [%raw+256], 1;").findings() == "out-of-bounds@1");
  CHECK(run_ptx("ld.u8 %r0, [%raw+-1];").findings() == "out-of-bounds@1");
  CHECK(in_shared("st.shared.u32 [next], 1; st.shared.u32 [s+256], 1;", 1) == "out-of-bounds@1");
  CHECK(run_ptx(".local .b8 l[6]; st.local.u32 [l+4], 1;").findings() == "out-of-bounds@1");
  CHECK(run_ptx("ld.const.u32 %r0, [c+8];", {1, 1, ".const .u32 c[2];"}).findings() ==
        "out-of-bounds@1");
  CHECK(run_ptx("ld.u32 %r0, [%out+2];").findings() == "misaligned@1");
}

TEST_CASE("repeats fold into one finding that counts threads") {
  const Outcome outcome = run_ptx("st.u64 [%mine], 1; st.u64 [%mine], 1;", {96});
  REQUIRE(outcome.findings() == "out-of-bounds@1");
  CHECK(outcome.report.findings[0].message ==
        "Thread 64 of block 0 wrote out[64], but `out` holds 64 words. 31 more threads did the "
        "same.");
}

TEST_CASE("shared accesses race unless a barrier or __syncwarp stands between them") {
  const auto with = [](const std::string& between, unsigned flip) {
    return in_shared("st.shared.u32 [%r8], %t;\n" + between + "\n ld.shared.u32 %r0, [%r9];", 64,
                     flip);
  };
  CHECK(with("", 1) == "race@3,1");
  CHECK(with("", 32) == "race@1,3");
  CHECK(with("bar.sync 0;", 32) == "");
  CHECK(with("bar.warp.sync -1;", 1) == "");
  CHECK(with("bar.warp.sync -1;", 32) == "race@1,3");
  CHECK(with("membar.cta;", 1) == "race@3,1");
  const std::string halves = "and.b32 %r1, %t, 16; shl.b32 %r2, 0xffff, %r1; bar.warp.sync %r2;";
  CHECK(with(halves, 8) == "");
  CHECK(with(halves, 16) == "race@3,1");
  CHECK(in_shared("st.volatile.shared.u32 [%r8], %t;\n ld.volatile.shared.u32 %r0, [%r9];", 32) ==
        "race@2,1");
}

TEST_CASE("a write races with the reads of others, even when the writer read last") {
  CHECK(run_ptx("ld.u32 %r0, [%out];\n setp.eq.u32 %p0, %t, 63; @%p0 st.u32 [%out], 1;", {64})
            .findings() == "race@2,1");
  CHECK(run_ptx("ld.u32 %r0, [%out];\n setp.eq.u32 %p0, %b, 2; @%p0 st.u32 [%out], 0;", {1, 3})
            .findings() == "race@2,1");
}

TEST_CASE("neighbouring bytes, atomics and stores of one value do not race") {
  CHECK(run_ptx("cvt.u64.u32 %x0, %t; add.u64 %x0, %x0, %out; ld.u8 %r0, [%x0]; st.u8 [%x0], %t;",
                {64})
            .findings() == "");
  CHECK(run_ptx("red.add.u32 [%out], %t;", {64, 2}).findings() == "");
  CHECK(run_ptx("st.u32 [%out], 5; ld.u32 %r0, [%out];", {64, 2}).findings() == "");
  CHECK(run_ptx("st.u32 [%out], %b;", {1, 2}).findings() == "race@1");
  CHECK(run_ptx("st.u32 [%out], %t;", {2}).findings() == "race@1");
}

TEST_CASE("a load may race with atomics only as the first guess of one") {
  CHECK(run_ptx("ld.u32 %r0, [%out];\n atom.cas.b32 %r1, [%out], %r0, %t;", {64}).findings() == "");
  CHECK(run_ptx("red.max.u32 [%out], %t;\n ld.u32 %r0, [%out];", {64}).findings() == "race@2,1");
  CHECK(run_ptx("ld.u32 %r0, [%out];\n red.add.u32 [%out], 1;", {64}).findings() == "race@2,1");
}

TEST_CASE("data is handed to another block only by a device-wide fence and the right flag") {
  const auto with = [](const std::string& fence, const std::string& flag_read) {
    return run_ptx("setp.eq.u32 %p0, %b, 0; @%p0 st.u32 [%out], 7; " + fence +
                       " @%p0 st.volatile.u32 [%out+8], 1; @%p0 ret;\n" +
                       "ld.volatile.u32 %r0, [%out+" + flag_read +
                       "]; membar.gl; ld.u32 %r1, [%out];",
                   {1, 2})
        .findings();
  };
  CHECK(with("membar.gl;", "8") == "");
  CHECK(with("", "8") == "race@2,1");
  CHECK(with("membar.cta;", "8") == "race@2,1");
  CHECK(with("membar.gl;", "16") == "race@2,1");
}

TEST_CASE("an unset value may be copied, and is blamed on its load once it matters") {
  const auto then = [](const std::string& use) {
    return run_ptx("ld.u32 %r0, [%raw];\n" + use).findings();
  };
  CHECK(then("st.u32 [%raw+8], %r0;") == "");
  CHECK(then("add.u32 %r1, %r0, 1;") == "");
  CHECK(then("and.b32 %r1, %r0, 0; st.u32 [%out], %r1;") == "");
  CHECK(then("selp.b32 %r1, %r0, 4, 0; add.u32 %r1, %r1, 1; st.u32 [%out], %r1;") == "");
  CHECK(then("add.u32 %r1, %r0, 1; st.u32 [%out], %r1;") == "uninitialized@1,2");
  CHECK(then("setp.eq.u32 %p0, %r0, 0; @%p0 ret;") == "uninitialized@1,2");
  CHECK(then("and.b32 %r1, %r0, 1; mad.wide.u32 %x0, %r1, 4, %out; ld.u32 %r2, [%x0];") ==
        "uninitialized@1,2");
  CHECK(then("st.u32 [%raw+8], %r0;\n ld.u32 %r1, [%raw+8]; red.add.u32 [%out], %r1;") ==
        "uninitialized@1,3");
  CHECK(run_ptx("mov.u32 %r1, %r0;\n add.u32 %r1, %r1, 1;\n st.u32 [%out], %r1;").findings() ==
        "uninitialized@2,3");
  CHECK(run_ptx("red.add.u32 [%raw], 1;").findings() == "uninitialized@1");
}

TEST_CASE("a variable that was never set may not even be copied to global memory") {
  const std::string copy = "setp.lt.u32 %p0, %t, 2; @%p0 mov.u32 %r0, 7;\n st.u32 [%mine], %r0;";
  CHECK(run_ptx(copy, {2}).findings() == "");
  CHECK(run_ptx(copy, {3}).findings() == "uninitialized@2");
}

TEST_CASE("an atomic on local memory stops the kernel") {
  const Outcome outcome = run_ptx(
      ".local .align 4 .b8 l[4]; st.local.u32 [l], 0; cvta.local.u64 %x0, l;\n red.add.u32 [%x0], "
      "1;");
  CHECK(outcome.findings() == "crash@2");
  CHECK(outcome.stop.has_value());
}

TEST_CASE("a shared array of bytes is aligned only as far as ptxas leaves it") {
  const auto with = [](const std::string& own, const std::string& at_file_level = "") {
    return run_ptx(own +
                       "st.shared.u8 [a], 1; mov.u32 %r0, b; mad.lo.u32 %r0, %t, 8, %r0;\n"
                       "st.shared.u64 [%r0], %mine; bar.sync 0; ld.shared.u64 %x0, [b];",
                   {32, 1, at_file_level})
        .findings();
  };
  CHECK(with(".shared .b8 a[3]; .shared .b8 b[256];") == "misaligned@2");
  CHECK(with(".shared .b8 a[3]; .shared .align 8 .b8 b[256];") == "");
  CHECK(with(".shared .b8 b[256]; .shared .b8 a[3];") == "");
  CHECK(with("", ".shared .b8 a[3]; .shared .b8 b[256];") == "");
}

TEST_CASE("extern shared arrays may share memory, unless one spoils the other") {
  const auto with = [](const std::string& second_line) {
    return run_ptx("st.shared.u32 [a], 1;\n" + second_line +
                       "\n mov.u32 %r0, a; ld.shared.u32 %r1, [%r0];",
                   {1, 1, ".extern .shared .align 16 .b8 a[]; .extern .shared .align 16 .b8 b[];"})
        .findings();
  };
  CHECK(with("st.shared.u32 [b], 2;") == "out-of-bounds@2,3");
  CHECK(with("st.shared.u32 [b+4], 2;") == "");
  CHECK(with("ld.shared.u32 %r2, [b]; st.shared.u32 [b], 2;") == "");
  CHECK(with("st.shared.u32 [b], 2; st.shared.u32 [a], 3;") == "");
}

TEST_CASE("a negative index is put down to overflow only if the array is that long") {
  const auto cause = [](std::uint64_t bytes, const std::string& offset) {
    return run_ptx("ld.u8 %r0, [%raw+" + offset + "];", {.is_thorough = false, .raw_bytes = bytes})
        .report.findings.at(0)
        .cause;
  };
  CHECK(cause(3ULL << 30, "-2000000000").find("largest int") != std::string::npos);
  CHECK(cause(3ULL << 30, "-1").find("neighbour") != std::string::npos);
  CHECK(cause(1ULL << 30, "-2000000000").find("largest int") == std::string::npos);
}

TEST_CASE("the set bytes of a partly set word stay usable") {
  const std::string start = "st.u8 [%raw+1], 5; ld.u32 %r0, [%raw];\n";
  CHECK(run_ptx(start + "bfe.u32 %r1, %r0, 8, 8; add.u32 %r1, %r1, 1; st.u32 [%out], %r1;")
            .findings() == "");
  CHECK(run_ptx(start + "bfe.u32 %r1, %r0, 9, 8; add.u32 %r1, %r1, 1; st.u32 [%out], %r1;")
            .findings() == "uninitialized@1,2");
}

TEST_CASE("barriers and masks must agree") {
  CHECK(run_ptx("setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 0;\n bar.sync 0;", {64}).findings() ==
        "barrier@1,2");
  CHECK(run_ptx("bar.warp.sync 0xffff;", {32}).findings() == "barrier@1");
  CHECK(run_ptx("setp.lt.u32 %p0, %t, 16; @%p0 bar.warp.sync -1;\n bar.sync 0;", {32}).findings() ==
        "barrier@1,2");
  CHECK(run_ptx("setp.lt.u32 %p0, %t, 16; @%p0 bar.warp.sync -1;\n st.u32 [%mine], 1;", {32})
            .findings() == "barrier@1");
  CHECK(
      run_ptx("setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 0;\n st.u32 [%mine], 1;", {64}).findings() ==
      "barrier@1,2");
  CHECK(run_ptx("setp.lt.u32 %p0, %t, 40; @!%p0 bra idle; bar.sync 0; st.u32 [%mine], 1; ret;\n "
                "idle: st.u32 [%mine], 0;",
                {64})
            .findings() == "");
  const std::string upper_half_returns = "setp.ge.u32 %p0, %t, 16; @%p0 ret;\n";
  CHECK(run_ptx(upper_half_returns + "shfl.sync.idx.b32 %r0, %t, 3, 31, -1; st.u32 [%mine], %r0;",
                {32})
            .findings() == "");
  CHECK(
      run_ptx(upper_half_returns + "shfl.sync.down.b32 %r0, %t, 8, 31, -1;\n st.u32 [%mine], %r0;",
              {32})
          .findings() == "barrier@2,3");
}
