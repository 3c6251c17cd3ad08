#include "grader/explain/explainer.hpp"

#include <fmt/format.h>

#include "grader/explain/cell_map.hpp"
#include "grader/explain/writers.hpp"

namespace harness {
namespace {

constexpr int largest_later_case = 10'000;

/// A larger case may say more: an only cell is also the last of its row, and many different
/// mistakes leave the start right.
bool is_vague(const ErrorPattern& pattern, const CaseResult& result) {
  return pattern.name == "only-the-start-right" ||
         (pattern.name == "nothing-stored" && result.shape.count() == 1);
}

struct WrongOutput {
  Mismatch mismatch;
  const Placement& placement;
};

std::optional<WrongOutput> first_wrong_output(const Hearing& hearing) {
  const std::vector<Buffer>& buffers = hearing.test.description().buffers;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Buffer& buffer = buffers[index];
    if (!buffer.is_output) continue;
    const Placement& placement = hearing.layout.placements[index];
    Mismatch mismatch(buffer, cells_on_entry(buffer, placement, hearing.layout),
                      gather_cells(buffer, placement, hearing.run.contents));
    if (mismatch.count(CellState::right) == buffer.cells()) continue;
    for (const Buffer& other : buffers) {
      if (other.is_input) mismatch.inputs.push_back(&other);
    }
    mismatch.knows_launches = hearing.runner.is_simulated();
    mismatch.launches = hearing.run.report.launches;
    return WrongOutput{std::move(mismatch), placement};
  }
  return std::nullopt;
}

void blame(sim::Finding& finding, const sim::Writer& writer, const std::string& cell) {
  if (writer.where.line == 0) return;
  finding.where = writer.where;
  if (!writer.flaw.empty()) {
    finding.where = writer.flaw_at;
    finding.message += fmt::format(" {} comes from {}.", cell, writer.flaw);
    finding.cause.clear();  // It lists guesses.
  } else if (writer.thread.empty()) {
    finding.message += fmt::format(" No kernel wrote {}: this line's copy or memset did.", cell);
  } else {
    const char* deed = writer.is_atomic ? "had its last atomic" : "was written";
    finding.message += fmt::format(" {} {} on this line, by {}.", cell, deed, writer.thread);
  }
}

void name_writer(sim::Finding& finding, WrongOutput& wrong, const Hearing& hearing) {
  Mismatch& mismatch = wrong.mismatch;
  const std::size_t cells = mismatch.states.size();
  const std::size_t first_wrong = mismatch.first(CellState::wrong);
  if (first_wrong == cells && mismatch.first(CellState::right) == cells) return;
  // Nothing wrote a missing cell, so the store that wrote its neighbour is the place to look.
  const std::size_t gap = mismatch.first(CellState::unwritten);
  const std::size_t neighbour = gap > 0 ? gap - 1 : mismatch.first(CellState::right);
  const std::size_t cell = first_wrong < cells ? first_wrong : neighbour;
  blame(finding, ask_for_writers(mismatch, wrong.placement, hearing, cell),
        mismatch.buffer.cell_name(cell));
}

}  // namespace

void Explainer::hear(const Hearing& hearing, CaseResult& result) {
  const bool is_small = result.shape.count() <= largest_later_case;
  const bool is_wrong = result.is_wrong();
  if (is_small) squares_.add(result);
  if (is_wrong && explanation_.of_case.empty()) {
    hear_first_failure(hearing, result);
  } else if (is_wrong && is_small && wants_cells_ && result.findings[0].kind == kind_) {
    hear_later_failure(hearing, result);
  }
  wants_cells_ = wants_cells_ && is_small;
  wants_squares_ = wants_squares_ && is_small && !squares_.is_refuted() && !explanation_.pattern;
}

void Explainer::hear_first_failure(const Hearing& hearing, CaseResult& result) {
  sim::Finding& finding = result.findings[0];
  kind_ = finding.kind;
  explanation_.of_case = result.shape.name;
  if (!hearing.is_explained)
    explanation_.pattern = layout_pattern(hearing.test.description(), finding);
  if (!explanation_.pattern && !hearing.is_explained)
    explanation_.pattern = unshared_pattern(hearing.run.report.launches, finding);
  const bool is_about_cells = kind_ == "wrong-value" || kind_ == "unwritten-output";
  // A vector has one row in every case.
  const bool is_matrix = result.shape.name.find('x') != std::string::npos;
  wants_squares_ = is_about_an_index_ =
      is_matrix && !hearing.is_explained && (is_about_cells || kind_ == "out-of-bounds");
  std::optional<WrongOutput> wrong = is_about_cells ? first_wrong_output(hearing) : std::nullopt;
  if (!wrong) return;

  name_writer(finding, *wrong, hearing);
  explanation_.map = cell_map(wrong->mismatch);
  if (hearing.is_explained || explanation_.pattern) return;
  const MaybePattern& pattern = explanation_.pattern = find_pattern(wrong->mismatch);
  wants_cells_ = !pattern || is_vague(*pattern, result);
}

void Explainer::hear_later_failure(const Hearing& hearing, const CaseResult& result) {
  std::optional<WrongOutput> wrong = first_wrong_output(hearing);
  if (!wrong) return;
  MaybePattern pattern = find_pattern(wrong->mismatch);
  if (!pattern || (explanation_.pattern && pattern->name == explanation_.pattern->name)) return;
  // Only now is it worth a second run, which tells the tiles and may sharpen the pattern.
  ask_for_writers(wrong->mismatch, wrong->placement, hearing, 0);
  pattern = find_pattern(wrong->mismatch);
  if (!pattern) return;
  pattern->text = fmt::format("Case {} shows more. {}", result.shape.name, pattern->text);
  explanation_.pattern = pattern;
  explanation_.map = cell_map(wrong->mismatch, result.shape.name);
  wants_cells_ = is_vague(*pattern, result);
}

Explanation Explainer::explanation() const {
  Explanation explanation = explanation_;
  if (!explanation.pattern && is_about_an_index_) explanation.pattern = squares_.pattern();
  return explanation;
}

}  // namespace harness
