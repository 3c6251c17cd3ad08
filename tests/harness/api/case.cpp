#include "harness/api/case.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace harness {
namespace {

/// A slip in a cases.cpp must stop the grader, and not turn into a student's mark.
void validate(const Buffer& buffer, const Shape& shape) {
  const auto require = [&](bool holds, const char* problem) {
    if (!holds) throw std::logic_error("in case " + shape.name + ", `" + buffer.name + problem);
  };
  const std::size_t cells = buffer.cells();
  const std::vector<int>& lengths = buffer.row_lengths;
  require(cells > 0 || !lengths.empty(), "` is empty");
  require(buffer.cols == 0 || cells % buffer.cols == 0, "` is not made of whole rows");
  require(buffer.pitch_bytes == 0 || buffer.pitch_bytes >= buffer.cols * buffer.element.bytes,
          "` has a pitch that is shorter than a row");
  require(lengths.empty() || std::reduce(lengths.begin(), lengths.end(), std::size_t{0}) == cells,
          "` has row lengths that do not add up to its size");
  require(!buffer.is_picture || buffer.element.bytes == 1, "` must hold bytes to be a picture");
  require(buffer.vast_bytes == 0 || shape.round == Round::sampled,
          "` is vast outside a largest_case");
  if (!buffer.is_output || buffer.vast_bytes > 0) return;

  require(buffer.expected.size() == buffer.bytes(), "` changes its size");
  require(buffer.cell_tolerances.empty() || buffer.cell_tolerances.size() == cells,
          "` needs one tolerance for each cell");
  if (shape.round == Round::large) return;  // The same code has described the smaller cases.
  bool has_nan = false;
  bool zeros_pass = shape.is_measured && !buffer.is_elapsed_time;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    has_nan = has_nan || std::isnan(buffer.value(buffer.expected, cell));
    zeros_pass = zeros_pass && buffer.accepts(cell, 0);
  }
  require(!has_nan, "` is expected to hold NaN");
  require(!zeros_pass, "` would pass with all zeros");
}

}  // namespace

Case::Case(Shape case_shape, std::uint64_t seed)
    : shape(std::move(case_shape)), random(seed, shape.name) {}

void Case::expect_printed(std::vector<std::string> lines) {
  call_->printed_lines = std::move(lines);
}

void Case::require(const Budget& budget) { call_->budgets.push_back(budget); }

void Case::require(const std::vector<Budget>& budgets) {
  for (const Budget& budget : budgets) require(budget);
}

void Case::pass_buffer(Buffer buffer) {
  validate(buffer, shape);
  call_->parameters.push_back({.buffer = static_cast<int>(call_->buffers.size())});
  call_->buffers.push_back(std::move(buffer));
}

void Case::pass_number(std::uint64_t bits) { call_->parameters.push_back({.bits = bits}); }

}  // namespace harness
