#include "report/packing.hpp"

#include <doctest/doctest.h>

namespace {

sim::Launch busy_launch() {
  sim::Launch launch;
  launch.kernel = "scale<float, 4>";
  launch.where = {"my work/a 1.cu", 7};
  launch.library = true;
  launch.grid = {0x7fffffff, 2, 3};
  launch.block = {32, 4, 1};
  std::uint64_t next = std::uint64_t{1} << 40;
  launch.lines = {{{"my work/a 1.cu", 9}, {}}, {{"", 0}, {}}, {{"b.cuh", 2}, {}}};
  for (const sim::CounterField& field : sim::counter_fields()) {
    launch.totals.*field.member = ++next;
    launch.lines[2].counters.*field.member = ++next;
  }
  launch.storing_threads = 5;
  launch.printf_calls = {12, {"b.cuh", 3}};
  return launch;
}

}  // namespace

TEST_CASE("a packed launch comes back whole") {
  const sim::Launch sent = busy_launch();
  const sim::Launch got = sim::unpack_launch(sim::pack_launch(sent)).value_or(sim::Launch());
  CHECK(got.kernel == sent.kernel);
  CHECK(got.where == sent.where);
  CHECK(got.library);
  CHECK(got.grid == sent.grid);
  CHECK(got.block == sent.block);
  REQUIRE(got.lines.size() == 3);
  CHECK(got.lines[0].where == sent.lines[0].where);
  CHECK(got.lines[1].where.file.empty());
  for (const sim::CounterField& field : sim::counter_fields()) {
    CHECK(got.totals.*field.member == sent.totals.*field.member);
    CHECK(got.lines[2].counters.*field.member == sent.lines[2].counters.*field.member);
  }
  CHECK(got.storing_threads == 5);
  CHECK(got.printf_calls.value == 12);
  CHECK(got.printf_calls.where == sent.printf_calls.where);
}

TEST_CASE("a launch that is cut short anywhere is refused") {
  const std::string packed = sim::pack_launch(busy_launch());
  for (std::size_t length = 0; length < packed.size(); ++length) {
    REQUIRE_FALSE(sim::unpack_launch(std::string_view(packed).substr(0, length)));
  }
}

TEST_CASE("a packed buffer comes back whole, and is refused if it is cut short") {
  const std::string packed =
      sim::pack_buffer({"out", 1, 2, 3, 4, 5, 6, true, false, "`best`", {"a b.cu", 9}});
  const sim::BufferUse buffer = sim::unpack_buffer(packed).value_or(sim::BufferUse{});
  CHECK(buffer.name == "out");
  CHECK(buffer.delivered_bytes == 6);
  CHECK(buffer.kept_name == "`best`");
  CHECK(sim::pack_buffer(buffer) == packed);
  for (std::size_t size = 0; size < packed.size(); ++size)
    CHECK_FALSE(sim::unpack_buffer(packed.substr(0, size)).has_value());
}
