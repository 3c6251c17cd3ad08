// What a case can pass to a function, and get back from it.
#include <doctest/doctest.h>

#include <bit>
#include <cmath>

#include "grader/judge/layout.hpp"

using namespace harness;

namespace {

struct Point {
  float x, y, z;
};

struct Table {
  short rows;
  float scale;
  const int* starts;
  Point corner;
};

}  // namespace

TEST_SUITE("logic") {
  TEST_CASE("small floats round to the nearest even value") {
    CHECK(Half(2049) == 2048);
    CHECK(Half(2051) == 2052);
    CHECK(Half(0x1p-24) == 0x1p-24F);
    CHECK(std::isinf(Half(65520)));
    CHECK(BFloat16(257) == 256);
    CHECK(BFloat16(259) == 260);
  }

  TEST_CASE("narrow cells keep their values, and their poison is never right") {
    Case test(length(2), 1);
    test.call<void(__half*, __nv_bfloat16*, std::int8_t*, std::uint16_t*)>(
        output("h", std::vector{Half(1.5), Half(-2)}),
        output("b", std::vector{BFloat16(1.5), BFloat16(-2)}),
        output("i", std::vector<std::int8_t>{1, -2}),
        output("u", std::vector<std::uint16_t>{1, 65534}));
    const Layout layout = lay_out(test.description(), test.random);
    for (std::size_t index = 0; index < 4; ++index) {
      const Buffer& buffer = test.description().buffers[index];
      CHECK(buffer.value(buffer.expected, 1) == (index < 3 ? -2 : 65534));
      const std::string poison = cells_on_entry(buffer, layout.placements[index], layout);
      for (const int cell : {0, 1}) {
        CHECK(std::isnan(buffer.value(poison, cell)) == (index < 2));
        CHECK_FALSE(buffer.accepts(cell, buffer.value(poison, cell)));
      }
    }
  }

  TEST_CASE("a sampled case refuses an input whose cells it would not be given") {
    Shape shape = length(1);
    shape.round = Round::sampled;
    Case test(shape, 1);
    CHECK_NOTHROW(test.call<void(const int*)>(input("starts", std::vector<int>(2 << 20))));
    CHECK_THROWS(test.call<void(const int*)>(input("starts", std::vector<int>(4 << 20))));
  }

  TEST_CASE("a struct takes whole words, and may hold buffers") {
    Case test(length(1), 1);
    test.call<void(Point, Table, const Point*, int)>(
        Point{1, 2, 3},
        members<Table>(member(&Table::scale, 2), member(&Table::rows, 7),
                       member(&Table::starts, input("starts", std::vector{4})),
                       member(&Table::corner, Point{0, 0, 3})),
        input("points", std::vector<float>(6, 1)).as<Point>(), 9);
    const std::vector<Word> words = lay_out(test.description(), test.random).request.arguments;
    REQUIRE(words.size() == 8);
    CHECK(words[1].bits == std::bit_cast<std::uint32_t>(3.0F));
    CHECK(words[2].bits == 0x4000'0000'0000'0007);
    CHECK(words[3].allocation == 0);
    CHECK(words[5].bits == words[1].bits);
    CHECK(words[6].allocation == 1);
    CHECK(words[7].bits == 9);
    CHECK(test.description().buffers[1].cell_name(4) == "points[1][1]");
  }

  TEST_CASE("an empty buffer is a null pointer") {
    Case test(length(0), 1);
    test.call<void(const int*, float*)>(input("in", std::vector<int>()).pitched(4, 64),
                                        output("out", std::vector<float>()));
    const Request request = lay_out(test.description(), test.random).request;
    CHECK(request.allocations.empty());
    for (const Word& word : request.arguments) CHECK(word.allocation == no_allocation);
  }

  TEST_CASE("a returned value is expected with the function's own type") {
    Case mistaken(length(1), 1);
    mistaken.call<float(int)>(3);
    CHECK_THROWS_AS(mistaken.expect_returned(2), std::logic_error);

    Case test(length(1), 1);
    test.call<float(int)>(3);
    test.expect_returned(2.0F);
    const Request request = lay_out(test.description(), test.random).request;
    CHECK(request.allocations.at(request.arguments.back().allocation).on_host);
    CHECK(test.description().buffers[0].cell_name(0) == "The returned value");
  }
}
