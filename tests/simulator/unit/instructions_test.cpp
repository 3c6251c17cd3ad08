#include <doctest/doctest.h>

#include "engine/isa/printf_format.hpp"
#include "test_device.hpp"

namespace {

std::uint64_t r0_after(const std::string& code) {
  const Outcome outcome = run_ptx(code + " st.u32 [%out], %r0;");
  CHECK(outcome.findings() == "");
  return outcome.out[0];
}

}  // namespace

TEST_CASE("integers wrap, saturate and carry") {
  CHECK(r0_after("add.sat.s32 %r0, 0x7fffffff, 1;") == 0x7fffffff);
  CHECK(r0_after("mul.hi.s32 %r0, -2, 0x40000000;") == 0xffffffff);
  CHECK(r0_after("mul.hi.u32 %r0, -2, 0x40000000;") == 0x3fffffff);
  CHECK(r0_after("div.s32 %r0, 0x80000000, -1;") == 0x80000000);
  CHECK(r0_after("rem.s32 %r0, -7, 2;") == 0xffffffff);
  CHECK(r0_after("add.cc.u32 %r1, -1, 1; addc.u32 %r0, 5, 0;") == 6);
  CHECK(r0_after("sub.cc.u32 %r1, 0, 1; subc.u32 %r0, 5, 0;") == 4);
  CHECK(r0_after("sub.cc.u32 %r1, 1, 1; addc.u32 %r0, 5, 0;") == 6);
  CHECK(r0_after("shr.s32 %r0, 0x80000000, 99;") == 0xffffffff);
  CHECK(r0_after("add.u32 %r1, -1, 2; shr.u32 %r0, %r1, 1;") == 0);
  CHECK(r0_after("lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x96;") == 0x96);
  CHECK(r0_after("fns.b32 %r0, 0xaa, 2, 2;") == 5);
}

TEST_CASE("floats round as they are told to") {
  CHECK(r0_after("add.rn.f32 %r0, 0f3F800000, 0f33800000;") == 0x3f800000);
  CHECK(r0_after("add.rp.f32 %r0, 0f3F800000, 0f00000001;") == 0x3f800001);
  CHECK(r0_after("add.rp.ftz.f32 %r0, 0f3F800000, 0f00000001;") == 0x3f800000);
  CHECK(r0_after("mul.rz.f32 %r0, 0f7F7FFFFF, 0f40000000;") == 0x7f7fffff);
  CHECK(r0_after("sub.f32 %r0, 0f7F800000, 0f7F800000;") == 0x7fffffff);
  CHECK(r0_after("min.f32 %r0, 0f00000000, 0f80000000;") == 0x80000000);
  CHECK(r0_after("cvt.rni.s32.f32 %r0, 2.5;") == 2);
  CHECK(r0_after("cvt.rzi.u32.f32 %r0, -3.0;") == 0);
  CHECK(r0_after("cvt.rn.f16.f32 %h0, 65520.0; cvt.u32.u16 %r0, %h0;") == 0x7c00);
  CHECK(r0_after("cvt.rz.f16.f32 %h0, 65520.0; cvt.u32.u16 %r0, %h0;") == 0x7bff);
  CHECK(r0_after("cvt.rn.bf16.f32 %h0, 0f3F818000; cvt.u32.u16 %r0, %h0;") == 0x3f82);
}

TEST_CASE("moves pack and unpack, and narrow loads extend") {
  CHECK(r0_after("mov.b64 %x0, {1, 2}; mov.b64 {%r1, %r0}, %x0;") == 2);
  CHECK(r0_after("st.u8 [%out+8], 0x80; ld.s8 %r0, [%out+8];") == 0xffffff80);
  CHECK(r0_after("setp.lt.and.s32 %p0|%p1, 2, 1, 1; selp.b32 %r0, 7, 8, %p1;") == 7);
}

TEST_CASE("an unknown instruction or modifier stops the kernel, but only if it is reached") {
  CHECK(run_ptx("bra over;\n frobnicate.b32 %r0;\n over:").findings() == "");
  for (const char* unknown :
       {"frobnicate.b32 %r0;", "add.odd.s32 %r0, 1, 1;", "mov.u32 %r0, %pm0;", "bar.odd 1, 32;"}) {
    const Outcome outcome = run_ptx(unknown);
    REQUIRE(outcome.findings() == "unsupported@1");
    const std::string name(unknown, std::string_view(unknown).find(' '));
    CHECK(outcome.report.findings[0].message.find(name) != std::string::npos);
  }
}

TEST_CASE("a bfloat16 that is a NaN keeps its bits as a float, as on an H200") {
  CHECK(run_ptx("mov.b16 %h0, 0xff81; cvt.f32.bf16 %r0, %h0; st.u32 [%out], %r0;").out[0] ==
        0xff810000);
}

TEST_CASE("printf takes each argument at its own alignment") {
  struct {
    int small = -3;
    double real = 2.5;
    int width = 4;
    int letter = 'x';
    long long large = 1LL << 40;
    std::uint64_t text = 7;
  } const packed;
  const sim::Printed printed =
      sim::format_printf("%03d %.2f [%*c] %lld %s %% %",
                         {reinterpret_cast<const std::uint8_t*>(&packed), sizeof packed},
                         [](std::uint64_t address) { return "at" + std::to_string(address); });
  CHECK(printed.text == "-03 2.50 [   x] 1099511627776 at7 % %");
  CHECK(printed.arguments == 6);
}
