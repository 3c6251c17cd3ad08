#include "harness/api/case.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace harness {
namespace {

constexpr std::size_t word_bytes = sizeof(Parameter::bits);

/// A slip in a cases.cpp must stop the grader, and not turn into a student's mark.
void validate(const Buffer& buffer, const Shape& shape) {
  const auto require = [&](bool holds, const char* problem) {
    if (!holds) throw std::logic_error("in case " + shape.name + ", `" + buffer.name + problem);
  };
  const std::size_t cells = buffer.cells();
  const std::vector<int>& lengths = buffer.row_lengths;
  require(buffer.struct_cells > 0 && cells % buffer.struct_cells == 0,
          "` is not made of whole structs");
  require(buffer.cols == 0 || cells % buffer.cols == 0, "` is not made of whole rows");
  require(buffer.pitch_bytes == 0 || buffer.pitch_bytes >= buffer.cols * buffer.element.bytes,
          "` has a pitch that is shorter than a row");
  require(lengths.empty() || std::reduce(lengths.begin(), lengths.end(), std::size_t{0}) == cells,
          "` has row lengths that do not add up to its size");
  require(buffer.picture_channels == 0 || buffer.element.bytes == 1,
          "` must hold bytes to be a picture");
  require(buffer.vast_bytes == 0 || shape.round == Round::sampled,
          "` is vast outside a largest_case");
  // A sampled run copies nothing to an allocation of 16 MB, so kernels would read zeros there.
  constexpr std::size_t most_sampled_bytes = 15 << 20;
  require(shape.round != Round::sampled || buffer.initial.size() <= most_sampled_bytes,
          "` has over 15 MB in a largest_case, so it must be vast");
  if (!buffer.is_output || buffer.vast_bytes > 0) return;

  require(buffer.expected.size() == buffer.bytes(), "` changes its size");
  require(buffer.cell_tolerances.empty() || buffer.cell_tolerances.size() == cells,
          "` needs one tolerance for each cell");
  if (shape.round == Round::large) return;  // The same code has described the smaller cases.
  bool has_nan = false;
  bool zeros_pass = shape.is_measured && !buffer.is_elapsed_time && cells > 0;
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

std::size_t Case::add_parameter(std::size_t bytes) {
  const std::size_t words = call_->parameters.size();
  call_->parameters.resize(words + (bytes + word_bytes - 1) / word_bytes);
  return words * word_bytes;
}

void Case::put_bytes(std::size_t at, const void* bytes, std::size_t count) {
  for (std::size_t byte = 0; byte < count; ++byte, ++at) {
    auto* word = reinterpret_cast<char*>(&call_->parameters[at / word_bytes].bits);
    word[at % word_bytes] = static_cast<const char*>(bytes)[byte];
  }
}

void Case::put_buffer(std::size_t at, Buffer buffer) {
  validate(buffer, shape);
  if (buffer.cells() == 0) buffer.cols = buffer.pitch_bytes = buffer.picture_channels = 0;
  call_->parameters[at / word_bytes].buffer = static_cast<int>(call_->buffers.size());
  call_->buffers.push_back(std::move(buffer));
}

void Case::pass_returned(Buffer buffer) {
  const std::optional<Element> wanted = std::exchange(call_->unjudged_return, std::nullopt);
  if (!wanted || wanted->kind != buffer.element.kind || wanted->bytes != buffer.element.bytes) {
    throw std::logic_error("in case " + shape.name +
                           ", expect_returned must follow call, with the function's own type");
  }
  buffer.is_returned = true;
  put_buffer((call_->parameters.size() - 1) * word_bytes, std::move(buffer));
}

}  // namespace harness
