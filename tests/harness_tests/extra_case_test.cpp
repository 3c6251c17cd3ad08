#include "grader/extra_case.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "support/text.hpp"

using namespace harness;

namespace {

std::string refusal_of(const std::string& name, const Shapes& own) {
  try {
    check_extra_case(shape_named(name), own);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

TEST_SUITE_BEGIN("logic");

TEST_CASE("an extra case is read from its name") {
  const auto read = [](const char* name) {
    const Shape shape = shape_named(name);
    CHECK(shape.name == name);
    return std::to_string(shape.rows) + ' ' + std::to_string(shape.cols) + ' ' + shape.flavor;
  };
  CHECK(read("777") == "1 777 ");
  CHECK(read("13x1001") == "13 1001 ");
  CHECK(read("5x7x9") == "5 7 9");
  CHECK(read("300-lower-half") == "1 300 lower-half");
  CHECK(read("300-radius-0") == "1 300 0");
  for (const char* name : {"0", "-3", "x", "3x", "3x0", "1x2x3x4", "3.5", "7-", "70000x70000"}) {
    CHECK_THROWS_AS(shape_named(name), std::runtime_error);
  }
}

TEST_CASE("an extra case stays in the range of the exercise's own") {
  const Shapes bursts{matrix(2, 1), matrix(64, 5), matrix(3, 5000).gpu_only()};
  for (const char* name : {"2x1", "17x33", "64x5000"}) CHECK(refusal_of(name, bursts) == "");
  CHECK(support::contains(refusal_of("65x5", bursts),
                          "has 65 where this exercise's own have 2 to 64"));
  CHECK(support::contains(refusal_of("1x5", bursts), "2 to 64"));
  CHECK(support::contains(refusal_of("3x5001", bursts), "1 to 5000"));

  const Shapes sorts{length(1).with("1bits"), length(900).with("32bits-equal")};
  CHECK(refusal_of("777-32bits", sorts) == "");
  CHECK(refusal_of("1-5bits-equal", sorts) == "");
  CHECK(support::contains(refusal_of("777-33bits", sorts), "1 to 32"));
}

TEST_CASE("an extra case is named like the exercise's own") {
  const Shapes vectors{length(1), length(2), length(900).with("negative")};
  CHECK(refusal_of("300-negative", vectors) == "");
  for (const char* name : {"13x7", "5x7x9", "300-negativ", "300-4"}) {
    CHECK(support::contains(refusal_of(name, vectors), "Write # or #-negative,"));
  }
  CHECK(support::contains(refusal_of("7", {matrix(9, 9)}), "Write #x#,"));
}

TEST_CASE("no case is added to an exercise whose names have their sizes in another order") {
  Shape crosswise = matrix(2, 9);
  crosswise.name = "9x2";
  CHECK(support::contains(refusal_of("5x2", {matrix(1, 1), crosswise}), "2 rows and 9 columns"));
}

TEST_SUITE_END();
