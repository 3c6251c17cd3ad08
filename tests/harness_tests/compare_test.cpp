#include "grader/judge/compare.hpp"

#include <limits>
#include <stdexcept>

#include "harness/cases.hpp"
#include "support/text.hpp"

using namespace harness;
using namespace support;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// "" if the output is accepted.
template <class T>
std::string complaint(const Argument<T*>& wanted, const std::vector<T>& after,
                      std::vector<T> before = {}) {
  before.resize(after.size(), 77);
  const auto finding =
      compare_output(wanted.buffer, detail::bytes_of(before), detail::bytes_of(after));
  return finding ? finding->kind + ": " + finding->message : "";
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("floats are compared exactly by default, and the zeros are equal") {
  const auto wanted = output<float>("c", {1, 0});
  CHECK(complaint<float>(wanted, {1, -0.0F}).empty());
  CHECK(complaint<float>(wanted, {1.0000001F, 0}) ==
        "wrong-value: c[0] is 1.0000001, but should be 1. Wrong: 1 of 2 floats.");
}

TEST_CASE("no tolerance admits NaN or infinity") {
  const auto wanted = output<float>("c", {1}).within({.absolute = 1e30, .relative = 1e30});
  CHECK(contains(complaint<float>(wanted, {not_a_number}), "c[0] is NaN"));
  CHECK(contains(complaint<float>(wanted, {infinity}), "c[0] is inf"));
  CHECK_FALSE(output<float>("c", {infinity}).within({.relative = 0.1}).buffer.accepts(0, 1));
}

TEST_CASE("a relative tolerance scales with each cell") {
  const auto wanted = output<float>("c", {1000, 0.001F}).within({.relative = 0.01});
  CHECK(complaint<float>(wanted, {1009, 0.001F}).empty());
  CHECK(contains(complaint<float>(wanted, {1011, 0.001F}), "give or take 10"));
  CHECK(contains(complaint<float>(wanted, {1000, 0}), "c[1] is 0"));
}

TEST_CASE("each cell can have its own tolerance") {
  const auto wanted = output<double>("c", {5, 5}).within_each({1, 0});
  CHECK(complaint<double>(wanted, {6, 5}).empty());
  CHECK(contains(complaint<double>(wanted, {5, 6}), "c[1]"));
}

TEST_CASE("bytes may be one level off, and do not wrap") {
  const auto wanted = output<unsigned char>("gray", {0, 200}).within({.absolute = 1});
  CHECK(complaint<unsigned char>(wanted, {1, 199}).empty());
  CHECK(contains(complaint<unsigned char>(wanted, {255, 200}), "gray[0] is 255"));
  CHECK(contains(complaint<unsigned char>(wanted, {0, 202}), "gray[1] is 202"));
}

TEST_CASE("64-bit totals are compared to the last bit") {
  constexpr long long total = -(1LL << 62) - 1;
  CHECK(complaint<long long>(scalar_output("total", total), {total + 1}) ==
        "wrong-value: *total is -4611686018427387904, but should be -4611686018427387905.");
}

TEST_CASE("an integer that is right modulo 2^32 has overflowed") {
  const auto cause = [](long long actual) {
    const Buffer total = scalar_output("total", 3'000'000'000LL).buffer;
    const auto finding = compare_output(total, detail::bytes_of<long long>({7}),
                                        detail::bytes_of<long long>({actual}));
    return finding ? finding->cause : "none";
  };
  CHECK(contains(cause(-1'294'967'296), "overflowed 32 bits"));
  CHECK(cause(-1'294'967'295).empty());
}

TEST_CASE("a cell that was never written is told from a wrong one") {
  const auto wanted = output<int>("c", {1, 2, 3, 4}).as_matrix(2);
  CHECK(complaint<int>(wanted, {1, 2, 3, 9}, {9, 9, 9, 9}) ==
        "unwritten-output: c[1][1] was never written. The rest is right.");
  CHECK(contains(complaint<int>(wanted, {9, 7, 3, 4}, {9, 9, 9, 9}), "wrong-value: c[0][1] is 7"));
}

TEST_CASE("cells of jagged rows are named past the empty rows") {
  CHECK(input<int>("a", {1, 2, 3}).as_rows({0, 1, 0, 2}).buffer.cell_name(2) == "a[3][1]");
}

TEST_CASE("poison is never an acceptable answer") {
  Case test(length(5000), 1);
  test.call<void(unsigned char*)>(output("c", test.random.bytes(5000)).within({.absolute = 1}));
  const Layout layout = lay_out(test.description(), test.random);
  const Buffer& buffer = test.description().buffers[0];
  int accepted = 0;
  for (std::size_t cell = 0; cell < buffer.cells(); ++cell) {
    if (buffer.accepts(cell, buffer.value(layout.request.allocations[0].on_entry(), cell)))
      ++accepted;
  }
  CHECK(accepted == 0);
}

TEST_CASE("a case that could give a wrong mark is refused") {
  Case test(length(2).measured(), 1);
  CHECK_THROWS_AS(test.call<void(float*)>(output<float>("c", {0.1F, 0}).within({.absolute = 1})),
                  std::logic_error);
  CHECK_THROWS_AS(test.call<void(float*)>(output<float>("c", {not_a_number, 1})), std::logic_error);
  CHECK_THROWS_AS(test.call<void(int* const*)>(output<int>("c", {1, 2}).as_rows(2, 2)),
                  std::logic_error);
}

TEST_CASE("printed lines may come in any order, but each exactly once") {
  CHECK_FALSE(compare_printed({"a", "b"}, "b\r\na\n"));
  CHECK(compare_printed({"a", "b"}, "a\n"));
  CHECK(compare_printed({"a", "b"}, "a\nb\nb\n"));
  CHECK(compare_printed({"a", "b"}, "ab\n"));
}

TEST_CASE("inputs depend on the seed and the case, and on nothing else") {
  const auto draw = [](int seed, const char* name) { return Random(seed, name).ints(8, -99, 99); };
  CHECK(draw(1, "33") == draw(1, "33"));
  CHECK(draw(1, "33") != draw(2, "33"));
  CHECK(draw(1, "33") != draw(1, "34"));
  CHECK(Random(0, "").next() == 0xe220a8397b1dcdaf);
}

TEST_SUITE_END();
