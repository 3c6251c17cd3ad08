#include <doctest/doctest.h>

#include "engine/program.hpp"
#include "fuzzing.hpp"
#include "ptx/debug_info.hpp"
#include "ptx/parser.hpp"
#include "test_device.hpp"

namespace {

// The DWARF says that `l` holds `int cells[4]`.
const std::string sound_module =
    module_around(R"(.shared .align 4 .b8 s[128]; .local .align 4 .b8 l[16];
      mov.u32 %r0, s; mad.lo.s32 %r1, %t, 4, %r0; st.shared.u32 [%r1], %t; bar.sync 0;
      again: ld.shared.v2.u32 {%r2, %r3}, [s+8]; st.local.u32 [l+4], %r2; setp.lt.u32 %p0, %r2, 1;
      @%p0 bra again; shfl.sync.down.b32 %r4|%p1, %r3, 1, 31, -1; cvt.rn.f32.s32 %r5, %r4;
      .loc 1 4 2, function_name $name+1, inlined_at 1 3 0
      ld.global.u64 %x1, [table]; ld.u32 %r6, [%x1]; add.f32 %r7, %r5, 0f3F800000;
      jumps: .branchtargets here, there; brx.idx %b, jumps; here: ld.const.u32 %r8, [c+4]; there:
      { .param .b32 a; .param .b32 b; st.param.b32 [a], %r5; call.uni (b), f, (a); }
      atom.add.u64 %x0, [%out], 1;)",
                  R"(.const .u32 c[2] = {1, 2}; .global .align 8 .f64 g[2][2] = {{1.5e-1}, {-2.0}};
      .global .u64 table[2] = {generic(g)+8, f}; .global .u8 part[2] = {0xFF(g), 0xFF00(g)};
      .extern .shared .align 16 .b8 rest[];
      .func (.param .b32 w) f(.param .b32 v) .maxntid 32, 1, 1 {
        .reg .b32 r; ld.param.b32 r, [v]; st.param.b32 [w], r; ret; })") +
    R"(.section .debug_abbrev { .b8 1, 17, 1, 0, 0, 2, 52, 0, 2, 10, 3, 8, 73, 19, 0, 0
        .b8 3, 1, 1, 73, 19, 0, 0, 4, 33, 0, 55, 11, 0, 0, 5, 36, 0, 3, 8, 11, 11, 0, 0, 0 }
      .section .debug_info { .b32 44 .b8 2, 0 .b32 .debug_abbrev .b8 8, 1
        .b8 2, 9, 3 .b64 l .b8 99, 101, 108, 108, 115, 0 .b32 33
        .b8 3 .b32 41 .b8 4, 4, 0, 5, 105, 110, 116, 0, 4, 0 })";

std::vector<std::string> tokens_of(const std::string& text) {
  std::vector<std::string> tokens;
  for (sim::ptx::Lexer lexer(text); !lexer.at(sim::ptx::Token::Kind::end);)
    tokens.emplace_back(lexer.next().text);
  return tokens;
}

/// Most changes keep a token's kind, or few texts would get past the parser.
std::string mutated(std::vector<std::string> tokens, Dice& dice) {
  const auto kind = [](const std::string& token) { return sim::ptx::Lexer(token).peek().kind; };
  const std::vector<std::string> sound = tokens;
  for (std::uint64_t changes = 1 + dice.below(3); changes > 0; --changes) {
    const std::size_t at = dice.below(tokens.size());
    std::string other = dice.pick(sound);
    if (dice.one_in(8)) {
      tokens[at] = dice.one_in(2) ? "" : sound[at] + ' ' + other;
    } else if (dice.one_in(8)) {
      tokens[at] = sound[at];
      tokens[at][dice.below(sound[at].size())] = static_cast<char>(dice.below(256));
    } else if (kind(sound[at]) == sim::ptx::Token::Kind::number) {
      tokens[at] = std::to_string(dice.one_in(2) ? dice.below(256) : dice.awkward_number());
    } else {
      while (kind(other) != kind(sound[at])) other = dice.pick(sound);
      tokens[at] = other;
    }
  }
  std::string text;
  for (const std::string& token : tokens) text += token + ' ';
  return text;
}

bool runs(const std::string& text) {
  try {
    run_module(text, {.threads = 32, .instructions_at_a_time = 1000, .budget = 2000});
    return true;
  } catch (const sim::ptx::ParseError&) {
    return false;
  } catch (const sim::Unsupported&) {
    return false;
  }
}

}  // namespace

TEST_CASE("damaged PTX is refused or run, and never crashes the simulator") {
  REQUIRE(run_module(sound_module, {32}).out[0] == 32);
  const sim::ptx::Module module = sim::ptx::parse(sound_module);
  REQUIRE(sim::ptx::read_source_variables(module).at("l").at(0).bytes == 16);

  const std::vector<std::string> tokens = tokens_of(sound_module);
  for_each_seed(20, [&](std::uint64_t seed) {
    const int status = status_in_child([&] {
      constexpr int trials = 100;
      Dice dice(seed);
      int run = 0;
      for (int trial = 0; trial < trials; ++trial) run += runs(mutated(tokens, dice)) ? 1 : 0;
      const bool are_mixed = run > 0 && run < trials;
      return are_mixed ? 0 : 3;
    });
    CHECK(status == 0);
  });
}

TEST_CASE("PTX that ptxas would not have let through is refused") {
  CHECK_FALSE(runs(module_around("call f, (%t);", ".func f(.shared .b32 v) { ret; }")));
  CHECK_FALSE(runs(module_around(".shared .b8 s[1099511627776]; st.shared.u8 [s], 1;", "")));
}
