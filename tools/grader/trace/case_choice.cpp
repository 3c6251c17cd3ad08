#include "grader/trace/case_choice.hpp"

#include <algorithm>

namespace harness {
namespace {

constexpr std::size_t most_drawable_cells = 300'000;
constexpr std::size_t most_telling_cells = 40'000;
constexpr std::size_t most_telling_cases = 6;
constexpr int usual_tile_side = 32;
constexpr int usual_block_threads = 256;

/// Each quality outweighs all that follow it.
int telling_score(const CaseOutline& outline, bool has_matrices) {
  const Shape& shape = outline.shape;
  const int side = std::min(shape.rows, shape.cols);
  int score = 0;
  for (const bool quality :
       {outline.most_cells <= most_telling_cells, shape.count() > 1,
        shape.count() > usual_tile_side, has_matrices ? side > usual_tile_side / 2 : true,
        has_matrices ? side > usual_tile_side : shape.count() > usual_block_threads,
        outline.shortest_side == 0 || outline.shortest_side > usual_tile_side / 2,
        shape.cols % usual_tile_side != 0}) {
    score = 2 * score + (quality ? 1 : 0);
  }
  return score;
}

}  // namespace

bool CaseOutline::is_drawable() const { return most_cells <= most_drawable_cells; }

CaseOutline outline_of(const Case& test) {
  CaseOutline outline{test.shape};
  for (const Buffer& buffer : test.description().buffers) {
    outline.most_cells = std::max(outline.most_cells, buffer.cells());
    if (buffer.cols == 0) continue;
    const std::size_t side = std::min(buffer.cols, buffer.cells() / buffer.cols);
    if (outline.shortest_side == 0 || side < outline.shortest_side) outline.shortest_side = side;
  }
  return outline;
}

std::vector<std::string> telling_cases(const std::vector<CaseOutline>& cases) {
  const bool has_matrices = std::ranges::any_of(
      cases, [](const CaseOutline& each) { return each.shape.rows > 1 && each.shape.cols > 1; });
  int best = 0;
  for (const CaseOutline& each : cases) best = std::max(best, telling_score(each, has_matrices));
  std::vector<std::string> names;
  for (const CaseOutline& each : cases) {
    if (telling_score(each, has_matrices) == best && names.size() < most_telling_cases) {
      names.push_back(each.shape.name);
    }
  }
  return names;
}

}  // namespace harness
