// The race check keeps few records, in several forms. Here it is held to the definition of a race,
// on random kernels.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "test_device.hpp"

namespace {

constexpr unsigned threads = 64;
constexpr unsigned blocks = 3;

enum class Kind : std::uint8_t { load, store, atomic, block_atomic };
enum class Sync : std::uint8_t { none, warp, block };

/// Some threads access a cell each, and then all synchronise.
struct Step {
  Kind kind;
  unsigned bytes;
  unsigned start;
  unsigned per_thread;
  unsigned per_block;
  unsigned first_thread;
  unsigned end_thread;
  Sync sync;
};

std::vector<Step> random_steps(std::mt19937& random) {
  const auto one_of = [&](std::initializer_list<unsigned> choices) {
    return std::data(choices)[random() % choices.size()];
  };
  std::vector<Step> steps(2 + random() % 3);
  const unsigned usual_bytes = one_of({1, 2, 4, 4, 4, 8});
  for (Step& step : steps) {
    step.kind = Kind(one_of({0, 0, 0, 0, 1, 1, 1, 2, 3}));
    step.bytes = step.kind >= Kind::atomic ? 4 : one_of({usual_bytes, usual_bytes, usual_bytes, 4});
    step.start = step.bytes * one_of({0, 0, 0, 0, 1, 16, 32, 64});
    step.per_thread =
        step.bytes * (step.kind == Kind::store ? one_of({1, 1, 2}) : one_of({0, 1, 1, 1, 2}));
    step.per_block = one_of({2048, 2048, 2048, 2048, 2048, step.kind == Kind::store ? 2048U : 0U});
    step.first_thread = one_of({0, 0, 0, 1, 32});
    step.end_thread = step.first_thread + one_of({1, 16, 31, 32, 64, 64});
    step.sync = Sync(one_of({0, 0, 1, 2}));
  }
  return steps;
}

/// No two threads store the same byte, since that is allowed.
std::string kernel_of(const std::vector<Step>& steps, bool is_shared) {
  std::string text =
      "mad.lo.u32 %r0, %b, 64, %t; mul.lo.u32 %r0, %r0, 0x01010101; mov.b64 %x1, {%r0, %r0};";
  text += is_shared ? "cvta.shared.u64 %x0, tile;" : "mov.u64 %x0, %raw;";
  for (const Step& step : steps) {
    text += fmt::format(
        "\nmad.wide.u32 %x2, %t, {}, %x0; mad.wide.u32 %x2, %b, {}, %x2; setp.ge.u32 %p0, %t, {}; "
        "setp.lt.and.u32 %p0, %t, {}, %p0; @%p0 ",
        step.per_thread, is_shared ? 0 : step.per_block, step.first_thread, step.end_thread);
    const unsigned bits = 8 * step.bytes;
    if (step.kind == Kind::load) text += fmt::format("ld.u{} %x3, [%x2+{}];", bits, step.start);
    if (step.kind == Kind::store) text += fmt::format("st.u{} [%x2+{}], %x1;", bits, step.start);
    if (step.kind == Kind::atomic) text += fmt::format("red.add.u32 [%x2+{}], 0;", step.start);
    if (step.kind == Kind::block_atomic)
      text += fmt::format("red.cta.add.u32 [%x2+{}], 0;", step.start);
    text += std::array{"", "bar.warp.sync -1;", "bar.sync 0;"}[static_cast<unsigned>(step.sync)];
  }
  return text;
}

bool have_race(const Step& early, const Step& late, Sync between, bool is_shared) {
  if (early.kind == late.kind && (early.kind == Kind::load || early.kind == Kind::atomic))
    return false;
  if (early.kind >= Kind::atomic && late.kind >= Kind::atomic) between = Sync::block;
  const auto place = [&](const Step& step, unsigned number) {
    return step.start + number % threads * step.per_thread +
           number / threads * step.per_block * (is_shared ? 0 : 1);
  };
  const auto takes_part = [](const Step& step, unsigned number) {
    return number % threads >= step.first_thread && number % threads < step.end_thread;
  };
  const unsigned count = is_shared ? threads : threads * blocks;
  const unsigned together = std::array{1U, 32U, threads}[static_cast<unsigned>(between)];
  for (unsigned a = 0; a < count; ++a) {
    for (unsigned b = 0; takes_part(early, a) && b < count; ++b) {
      if (takes_part(late, b) && a / together != b / together &&
          place(early, a) < place(late, b) + late.bytes &&
          place(late, b) < place(early, a) + early.bytes)
        return true;
    }
  }
  return false;
}

bool has_race(const std::vector<Step>& steps, bool is_shared) {
  for (std::size_t early = 0; early < steps.size(); ++early) {
    Sync between = Sync::none;
    for (std::size_t late = early; late < steps.size(); ++late) {
      if (have_race(steps[early], steps[late], between, is_shared)) return true;
      between = std::max(between, steps[late].sync);
    }
  }
  return false;
}

}  // namespace

TEST_CASE("a race is reported exactly when two accesses conflict and nothing orders them") {
  constexpr int trials = 1500;
  std::mt19937 random(1);
  int racy = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<Step> steps = random_steps(random);
    const bool is_shared = trial % 2 == 0;
    const std::string kernel = kernel_of(steps, is_shared);
    const Outcome outcome = run_ptx(kernel, {.threads = threads,
                                             .blocks = blocks,
                                             .declarations = ".shared .align 8 .b8 tile[2048];",
                                             .is_reordered = trial % 3 == 0,
                                             .instructions_at_a_time = 1000,
                                             .raw_bytes = 2048 * blocks,
                                             .is_raw_set = true});
    CAPTURE(kernel);
    const bool expected = has_race(steps, is_shared);
    CHECK((outcome.findings().find("race") != std::string::npos) == expected);
    racy += expected ? 1 : 0;
  }
  CHECK(racy > trials / 5);
  CHECK(racy < trials * 4 / 5);
}
