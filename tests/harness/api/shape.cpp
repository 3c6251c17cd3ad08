#include "harness/api/shape.hpp"

#include <fmt/format.h>

#include <utility>

namespace harness {
namespace {

std::string with_note(const std::string& size, const std::string& note) {
  return note.empty() ? size : size + ", " + note;
}

}  // namespace

Shape Shape::measured() const {
  Shape shape = *this;
  shape.is_measured = true;
  return shape;
}

Shape Shape::large() const {
  Shape shape = optimised_only();
  shape.round = Round::large;
  return shape;
}

Shape Shape::gpu_only() const {
  Shape shape = *this;
  shape.is_gpu_only = true;
  return shape;
}

Shape Shape::optimised_only() const {
  Shape shape = *this;
  shape.is_optimised_only = true;
  return shape;
}

Shape Shape::with(const std::string& data_flavor) const {
  Shape shape = *this;
  shape.flavor = data_flavor;
  shape.name += '-' + data_flavor;
  shape.label += " (" + data_flavor + ')';
  return shape;
}

Shape Shape::labelled(const std::string& words) const {
  Shape shape = *this;
  shape.label = words;
  return shape;
}

Shape length(int n, const std::string& note) {
  Shape shape;
  shape.cols = n;
  shape.name = std::to_string(n);
  shape.label = with_note("n = " + shape.name, note);
  return shape;
}

Shape matrix(int rows, int cols, const std::string& note) {
  Shape shape;
  shape.rows = rows;
  shape.cols = cols;
  shape.name = fmt::format("{}x{}", rows, cols);
  shape.label = with_note(fmt::format("{} x {}", rows, cols), note);
  return shape;
}

Shapes crossed(std::initializer_list<int> sides) {
  Shapes shapes;
  for (const int rows : sides) {
    for (const int cols : sides) shapes.push_back(matrix(rows, cols));
  }
  return shapes;
}

Shapes operator+(Shapes shapes, const Shapes& more) {
  for (const Shape& added : more) {
    std::erase_if(shapes, [&](const Shape& shape) { return shape.name == added.name; });
    shapes.push_back(added);
  }
  return shapes;
}

Shapes operator+(Shapes shapes, const Shape& added) { return std::move(shapes) + Shapes{added}; }

Shapes short_lengths() {
  return {length(1, "a single element"),
          length(2),
          length(31, "one short of a warp"),
          length(32, "one warp"),
          length(33, "one past a warp"),
          length(255, "one short of a block of 256"),
          length(256, "one block of 256"),
          length(257, "one past a block of 256"),
          length(1024, "the largest block"),
          length(1025, "one past the largest block"),
          length(4099, "a prime")};
}

Shape large_length() { return length(16'790'021, "past 2^24").large(); }

Shapes large_matrices() {
  return {matrix(515, longest_side, "the widest allowed").large(),
          matrix(longest_side, 515, "the tallest allowed").large()};
}

Shapes vector_lengths() {
  return short_lengths() + Shapes{length(65'536),
                                  length(200'003, "past what 16 bits can count").measured(),
                                  length(4'000'037).gpu_only()};
}

Shapes matrix_shapes() {
  return {matrix(1, 1, "a single cell"),
          matrix(1, 2),
          matrix(2, 1),
          matrix(4, 3),
          matrix(3, 4),
          matrix(2, 33, "one column past a warp"),
          matrix(33, 2, "tall and narrow"),
          matrix(16, 16),
          matrix(15, 17),
          matrix(17, 15),
          matrix(32, 64, "whole blocks"),
          matrix(31, 63, "one short of whole blocks"),
          matrix(33, 65, "one past whole blocks"),
          matrix(1, 1031, "a single row"),
          matrix(1031, 1, "a single column"),
          matrix(5, 2051, "very wide"),
          matrix(2051, 5, "very tall"),
          matrix(131, 67, "primes"),
          matrix(256, 384).measured(),
          matrix(3, 32'768, "the widest allowed").gpu_only(),
          matrix(32'768, 3, "the tallest allowed").gpu_only(),
          matrix(1543, 2053).gpu_only()};
}

}  // namespace harness
