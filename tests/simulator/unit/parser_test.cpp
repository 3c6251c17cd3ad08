#include <doctest/doctest.h>

#include <bit>

#include "ptx/parser.hpp"

namespace {

using sim::ptx::Operand;

sim::ptx::Module parse(const std::string& text) { return sim::ptx::parse(".version 8.4\n" + text); }

}  // namespace

TEST_CASE("operands keep their form and value") {
  const auto module = parse(
      ".func f() { @!%p op.a.L2::128B %r|%q, [s+-4], {a, _}, -0x10, 0f3F800000, 1.5e-1, 017; }");
  const sim::ptx::Statement& statement = module.functions.at(0).statements.at(0);
  CHECK(statement.guard == "%p");
  CHECK(statement.guard_negated);
  CHECK(statement.modifiers == std::vector<std::string_view>{"a", "L2::128B"});
  REQUIRE(statement.operands.size() == 7);
  CHECK(statement.operands[0].kind == Operand::Kind::pair);
  CHECK(static_cast<std::int64_t>(statement.operands[1].value) == -4);
  CHECK(statement.operands[2].items.at(1).name == "_");
  CHECK(static_cast<std::int64_t>(statement.operands[3].value) == -16);
  CHECK(statement.operands[4].value == 0x3f800000);
  CHECK(std::bit_cast<double>(statement.operands[5].value) == 0.15);
  CHECK(statement.operands[6].value == 15);
}

TEST_CASE("initialisers give bytes and relocations") {
  const auto module =
      parse(".global .align 8 .u16 a[2][2] = {{1, 258}, {-1}}; .global .u64 p = generic(a)+4;");
  CHECK(module.variables.at(0).bytes == 8);
  CHECK(module.variables.at(0).initial.bytes == std::vector<std::uint8_t>{1, 0, 2, 1, 255, 255});
  CHECK(module.variables.at(1).initial.relocations.at(0).symbol == "a");
  CHECK(module.variables.at(1).initial.relocations.at(0).addend == 4);
}

TEST_CASE("inlined code leads back through every level, and line 0 keeps the line before") {
  const auto module = parse(R"(.func f() { .loc 1 7 3
      .loc 2 20 1, function_name $s, inlined_at 1 7 3
      .loc 3 30 1, function_name $s+4, inlined_at 2 20 1
      .loc 3 0 0
      ret; } .file 1 "caf\303\251 \"x\".cu")");
  const sim::ptx::Location& innermost =
      module.locations.at(module.functions[0].statements[0].location);
  CHECK(innermost.line == 30);
  CHECK(module.locations.at(module.locations.at(innermost.inlined_at).inlined_at).line == 7);
  CHECK(module.files.at(1) == "caf\xc3\xa9 \"x\".cu");
}

TEST_CASE("a parse error gives the line, what was expected and what was found") {
  CHECK_THROWS_WITH(parse(".func f() {\n add.s32 a, b c; }"),
                    "line 3 of the PTX: expected ';', found 'c'");
  CHECK_THROWS_WITH(parse(".func f() {"),
                    "line 2 of the PTX: expected an instruction, found the end of the text");
  CHECK_THROWS_WITH(parse(".global .q8 x;"), "line 2 of the PTX: expected a type, found '.q8'");
  CHECK_THROWS_AS(parse(".global .b8 x[2] = {1, 2, 3};"), sim::ptx::ParseError);
  CHECK_THROWS_AS(parse(".global .b8 x[99999999999999999999];"), sim::ptx::ParseError);
  CHECK_THROWS_AS(parse(".func f() { op " + std::string(100000, '{')), sim::ptx::ParseError);
  CHECK_THROWS_AS(sim::ptx::parse("hello"), sim::ptx::ParseError);
}
