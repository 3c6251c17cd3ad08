// Scopes, fences and flags, against the "Memory Consistency Model" of the PTX manual.
#include <doctest/doctest.h>

#include "test_device.hpp"

namespace {

/// The findings, and the advice of the first.
struct Verdict {
  explicit Verdict(const Outcome& outcome)
      : findings(outcome.findings()),
        cause(outcome.report.findings.empty() ? "" : outcome.report.findings[0].cause) {}

  [[nodiscard]] bool is(const std::string& wanted, const std::string& advice) const {
    CAPTURE(findings);
    CAPTURE(cause);
    CHECK(findings == wanted);
    return cause.find(advice) != std::string::npos;
  }

  std::string findings;
  std::string cause;
};

/// Block 0 stores data on line 1 and raises a flag. Block 1 waits for that, and loads it on line 4.
struct Message {
  std::string data = {};
  std::string raise = "membar.gl; st.volatile";
  std::string poll = "ld.volatile";
  std::string after_poll = "membar.gl;";
};

Verdict pass(const Message& message) {
  return Verdict(run_ptx("setp.ne.u32 %p0, %b, 0; @%p0 bra wait; st" + message.data +
                             ".u32 [%out], 7;\n" + message.raise + ".u32 [%out+8], 1; ret;\n" +
                             "wait: " + message.poll +
                             ".u32 %r0, [%out+8]; setp.eq.u32 %p1, %r0, 0; @%p1 bra wait;" +
                             message.after_poll + "\n ld" + message.data + ".u32 %r1, [%out];",
                         {1, 2}));
}

/// Each block stores on line 1 and draws a ticket. The last one loads block 0's word on line 3.
Verdict last_block(const std::string& data, const std::string& before, const std::string& after) {
  return Verdict(run_ptx("mad.wide.u32 %x0, %b, 8, %out; st" + data + ".u32 [%x0+8], 7;\n" +
                             before +
                             "atom.add.u32 %r0, [%out], 1; setp.ne.u32 %p0, %r0, 2; @%p0 ret;" +
                             after + "\n ld" + data + ".u32 %r1, [%out+8]; st.u32 [%out], 0;",
                         {1, 3}));
}

}  // namespace

TEST_CASE("a flag hands data over only from a release to an acquire") {
  for (const std::string data : {"", ".volatile"}) {
    CAPTURE(data);
    CHECK(pass({data}).findings == "");
    CHECK(pass({data, "st.release.gpu", "ld.acquire.gpu", ""}).findings == "");
    CHECK(pass({data, "fence.release.gpu; st.relaxed.gpu", "ld.relaxed.gpu", "fence.acquire.gpu;"})
              .findings == "");
    CHECK(pass({data, "st.volatile"}).is("race@4,1", "between the access to the data"));
    CHECK(pass({data, "fence.acquire.gpu; st.volatile"}).findings == "race@4,1");
    CHECK(pass({data, "membar.cta; st.volatile"}).is("race@4,1", "only within its block"));
    for (const std::string after_poll : {"", "bar.sync 0;", "membar.cta;", "fence.release.gpu;"})
      CHECK(pass({.data = data, .after_poll = after_poll}).is("race@4,1", "needs a fence too"));
    CHECK(pass({.data = data, .after_poll = "bar.sync 0; membar.gl;"}).findings == "");
  }
}

TEST_CASE("a scope must include the other thread") {
  const std::string count = "red.cta.add.u32 [%out], 1;";
  CHECK(run_ptx(count, {64, 1}).findings() == "");
  CHECK(Verdict(run_ptx(count, {64, 2})).is("race@1", "atomicAdd_block"));
  CHECK(run_ptx("red.sys.add.u32 [%out], 1; red.add.u32 [%out], 1;", {64, 2}).findings() == "");
  CHECK(pass({.raise = "st.release.cta"}).findings == "race@3,2 race@4,1");
  CHECK(pass({.poll = "ld.acquire.cta"}).findings == "race@3,2 race@4,1");
}

TEST_CASE("a ticket needs a fence before it, and after it a fence, a barrier or a strong read") {
  CHECK(last_block("", "membar.gl;", "membar.gl;").findings == "");
  CHECK(last_block("", "membar.gl;", "bar.sync 0;").findings == "");
  CHECK(last_block(".volatile", "membar.gl;", "").findings == "");
  CHECK(last_block("", "membar.gl;", "").is("race@3,1", "needs a fence too"));
  CHECK(last_block(".volatile", "", "membar.gl;").is("race@3,1", "between the access to the data"));
}

TEST_CASE("one thread may signal for its block only after a barrier") {
  const auto with = [](const std::string& barrier, const std::string& load) {
    return Verdict(run_ptx("red.add.u32 [%out+8], 1; membar.gl;\n" + barrier +
                               "setp.ne.u32 %p0, %t, 0; @%p0 ret; atom.add.u32 %r0, [%out], 1;"
                               "setp.ne.u32 %p0, %r0, 2; @%p0 ret; membar.gl;\n" +
                               load,
                           {64, 3}));
  };
  for (const std::string load : {"ld.u32 %r1, [%out+8];", "ld.volatile.u32 %r1, [%out+8];"}) {
    CAPTURE(load);
    CHECK(with("bar.sync 0;", load).findings == "");
    CHECK(with("", load).is("race@3,1", "__syncthreads() before the signal"));
  }
}

TEST_CASE("an atomic that only reads needs its data handed over too") {
  const auto with = [](const std::string& fence) {
    return run_ptx("red.add.u32 [%out+8], 1;\n" + fence +
                       "atom.add.u32 %r0, [%out], 1; setp.ne.u32 %p0, %r0, 2; @%p0 ret;\n"
                       "atom.add.u32 %r1, [%out+8], 0; st.u32 [%out+16], %r1;",
                   {1, 3})
        .findings();
  };
  CHECK(with("membar.gl;") == "");
  CHECK(with("") == "race@3,1");
}

TEST_CASE("a strong load and then a store lose updates, unless the thread has waited its turn") {
  const std::string count =
      "ld.volatile.u32 %r0, [%out]; add.u32 %r0, %r0, 1; st.volatile.u32 [%out], %r0;";
  CHECK(Verdict(run_ptx(count, {1, 2})).is("race@1", "is lost"));
  CHECK(run_ptx(count, {64}).findings() == "race@1");
  CHECK(
      run_ptx("wait: ld.volatile.u32 %r1, [%out]; setp.ne.u32 %p0, %r1, %b; @%p0 bra wait;" + count,
              {1, 3})
          .findings() == "");
  CHECK(run_ptx("st.volatile.u32 [%out], %t;", {64, 2}).findings() == "");
  CHECK(run_ptx("ld.volatile.u32 %r0, [%out]; st.volatile.u32 [%out], 1;", {64, 2}).findings() ==
        "");
}

TEST_CASE("a volatile flag in shared memory needs its fences") {
  const auto with = [](const std::string& before, const std::string& after) {
    return run_ptx(
               "st.shared.u32 [s], 0; bar.sync 0; setp.eq.u32 %p0, %t, 0; @%p0 bra wait;"
               "setp.ne.u32 %p0, %t, 32; @%p0 ret;\n st.shared.u32 [s+4], 7;\n" +
                   before +
                   "st.volatile.shared.u32 [s], 1; ret;\n wait: ld.volatile.shared.u32 %r0, [s];"
                   "setp.eq.u32 %p1, %r0, 0; @%p1 bra wait;" +
                   after + "\n ld.shared.u32 %r1, [s+4];",
               {64, 1, ".shared .align 4 .b8 s[8];"})
        .findings();
  };
  CHECK(with("membar.cta;", "membar.cta;") == "");
  CHECK(with("membar.cta;", "") == "race@5,2");
  CHECK(with("", "membar.cta;") == "race@3,4 race@5,2");
}

TEST_CASE("an unrolled reduction without its barriers is one finding") {
  std::string code =
      "mov.u32 %r7, s; mad.lo.u32 %r8, %t, 4, %r7; st.shared.u32 [%r8], %t; st.shared.u32 "
      "[%r8+128], %t; bar.sync 0;";
  for (unsigned bytes = 64; bytes >= 4; bytes /= 2) {
    code += "\n ld.volatile.shared.u32 %r0, [%r8+" + std::to_string(bytes) +
            "]; st.volatile.shared.u32 [%r8], %r0;";
  }
  CHECK(
      Verdict(run_ptx(code, {32, 1, ".shared .align 4 .b8 s[256];"})).is("race@2", "__syncwarp()"));
}

TEST_CASE("only what an atomic on one byte is made of may take an array's whole last word") {
  const Setup seven{.raw_bytes = 7, .is_raw_set = true};
  CHECK(run_ptx("ld.relaxed.gpu.u32 %r0, [%raw+4]; atom.cas.b32 %r0, [%raw+4], %r0, 1;", seven)
            .findings() == "");
  CHECK(run_ptx("atom.cas.b32 %r0, [%raw+8], 0, 1;", seven).findings() == "out-of-bounds@1");
  CHECK(run_ptx("red.add.u32 [%raw+4], 1;", seven).findings() == "out-of-bounds@1");
}
