#include "grader/suite.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <exception>
#include <sstream>
#include <stdexcept>

#include "grader/extra_case.hpp"
#include "support/interrupt.hpp"

namespace harness {
namespace {

struct Suite {
  const Options& options;
  const Judge& judge;
  const std::function<bool()>& wants_more;
  bool has_later_rounds = false;
  bool is_in_later_rounds = false;
  std::vector<CaseResult> results = {};
  std::string names = {};  ///< Of all cases for this backend, selected or not.
  std::string first_case = {};
  bool has_measured_case = false;
  bool has_wrong_result = false;
  bool is_stopped = false;
  std::exception_ptr fault = nullptr;
};

// doctest's test functions take no arguments, so this is how they reach the run they belong to.
Suite* current_suite = nullptr;

/// After a timeout each further case would cost as much again, and say nothing new.
bool ends_the_run(const CaseResult& result, const Suite& suite) {
  if (has_kind(result.findings, "timeout") || has_kind(result.findings, "limit") ||
      has_kind(result.findings, "unsupported")) {
    return true;
  }
  return suite.options.stop_at_failure && suite.has_wrong_result &&
         !(suite.wants_more && suite.wants_more());
}

using Describe = std::function<void(Case&)>;

CaseResult judge_shape(const Suite& suite, const Shape& shape, const Describe& describe,
                       std::uint64_t seed) {
  Case test(shape, seed);
  describe(test);
  const Call& call = test.description();
  if (!call.printed_lines && std::ranges::none_of(call.buffers, &Buffer::is_output) &&
      shape.round != Round::sampled) {
    throw std::logic_error("case " + shape.name + " expects nothing: give it an output");
  }
  if (call.unjudged_return && shape.round != Round::sampled)
    throw std::logic_error("case " + shape.name + " ignores the returned value: expect one");
  return suite.judge(test);
}

constexpr const char* again_name = "again";

/// Calls in one process, each with new data and pointers: two of one size, and then smaller ones.
CaseResult judge_again(const Suite& suite, const Shapes& shapes, const Describe& describe) {
  Shapes plain = shapes;
  std::erase_if(plain, [](const Shape& shape) {
    return shape.is_optimised_only || shape.is_gpu_only || shape.is_extra;
  });
  const auto measured = std::ranges::find_if(plain, &Shape::is_measured);
  const Shape& largest = measured != plain.end() ? *measured : plain.back();
  const auto smaller = std::find_if(plain.rbegin(), plain.rend(), [&](const Shape& shape) {
    return shape.count() <= largest.count() / 2;
  });
  const Shapes calls = {largest, largest, smaller != plain.rend() ? *smaller : largest, plain[0]};

  CaseResult result;
  for (std::size_t index = 0; index < calls.size() && result.findings.empty(); ++index) {
    Shape shape = calls[index].optimised_only();
    shape.is_measured = false;
    shape.round = Round::again;
    result = judge_shape(suite, shape, describe, suite.options.seed + 1 + index);
    if (index > 0) result.shape.label += ", after a call with " + calls[index - 1].label;
  }
  result.shape.name = again_name;
  return result;
}

void grade_case(Suite& suite, const Shape& shape, const Shapes& shapes, const Describe& describe) {
  suite.names += ' ' + shape.name;
  suite.has_measured_case = suite.has_measured_case || shape.is_measured;
  if (!suite.options.only_case.empty() && shape.name != suite.options.only_case) return;
  if (suite.is_in_later_rounds && !std::ranges::all_of(suite.results, &CaseResult::passed)) return;
  if (suite.is_stopped) {
    suite.results.push_back({shape});
    return;
  }
  const CaseResult& result = suite.results.emplace_back(
      shape.round == Round::again ? judge_again(suite, shapes, describe)
                                  : judge_shape(suite, shape, describe, suite.options.seed));
  if (result.is_wrong()) suite.has_wrong_result = true;
  suite.is_stopped = ends_the_run(result, suite);
  // A warning, so that a failed assertion always means a fault in cases.cpp and never a mark.
  WARN(result.passed());
}

bool is_due(const Suite& suite, const Shape& shape) {
  const bool is_for_backend =
      suite.options.on_gpu ? shape.round != Round::sampled : !shape.is_gpu_only;
  // Tools that take a single case can be given a large one.
  const bool is_named = shape.round == Round::large && shape.name == suite.options.only_case &&
                        !suite.has_later_rounds;
  return is_for_backend &&
         (is_named || suite.is_in_later_rounds == (shape.round != Round::ordinary));
}

/// They come last, so that feedback shows a case that the student can run if there is one. An
/// exercise with several lists gets them in its first.
void add_extra_cases(Suite& suite, Shapes& shapes) {
  if (shapes.empty() || shapes[0].round != Round::ordinary) return;
  if (suite.first_case.empty()) suite.first_case = shapes[0].name;
  if (suite.first_case != shapes[0].name) return;
  const Shapes own = shapes;
  for (const Shape& extra : suite.options.extra_cases) {
    check_extra_case(extra, own);
    const auto has_its_name = [&](const Shape& shape) {
      return shape.name == extra.name && !shape.is_gpu_only;
    };
    if (std::ranges::none_of(shapes, has_its_name)) shapes.push_back(extra);
  }
}

std::vector<CaseResult> run_rounds(Suite suite) {
  std::ostringstream log;
  doctest::Context context;
  context.setCout(&log);
  context.setOption("no-breaks", true);
  current_suite = &suite;
  bool assertions_hold = context.run() == 0;
  if (suite.has_later_rounds && assertions_hold) {
    suite.is_in_later_rounds = true;
    assertions_hold = context.run() == 0;
  }
  current_suite = nullptr;

  if (suite.fault) std::rethrow_exception(suite.fault);
  if (!assertions_hold) throw std::logic_error("an assertion failed:\n" + log.str());
  if (!suite.has_measured_case) throw std::logic_error("no shape is marked as measured()");
  if (suite.results.empty()) {
    throw std::runtime_error("there is no case " + suite.options.only_case +
                             ". Choose from:" + suite.names);
  }
  return suite.results;
}

}  // namespace

void for_each_case(Shapes shapes, const std::function<void(Case&)>& describe) {
  Suite& suite = *current_suite;
  std::ranges::stable_sort(
      shapes, {}, [](const Shape& shape) { return std::pair(shape.round, shape.count()); });
  try {
    add_extra_cases(suite, shapes);
  } catch (const std::runtime_error&) {
    suite.fault = std::current_exception();
  }
  Shapes listed = shapes;
  if (!shapes.empty() && shapes[0].name == suite.first_case && !shapes[0].is_optimised_only &&
      !shapes[0].is_gpu_only) {
    listed.insert(listed.begin(),
                  {.name = again_name, .label = {}, .flavor = {}, .round = Round::again});
  }
  for (const Shape& shape : listed) {
    if (suite.fault || !is_due(suite, shape)) continue;
    SUBCASE(shape.name.c_str()) {
      try {
        grade_case(suite, shape, shapes, describe);
      } catch (const support::Interrupted&) {
        suite.fault = std::current_exception();
      } catch (const std::exception&) {
        suite.fault = std::current_exception();
      }
    }
  }
}

void largest_case(Shape shape, const std::function<void(Case&)>& describe) {
  shape.round = Round::sampled;
  shape.label += ", the largest allowed, of which a few blocks were run";
  for_each_case({shape}, describe);
}

std::vector<CaseResult> run_suite(const Options& options, const Judge& judge,
                                  const std::function<bool()>& wants_more) {
  return run_rounds({options, judge, wants_more});
}

std::vector<CaseResult> run_all_rounds(const Options& options, const Judge& judge,
                                       const std::function<bool()>& wants_more) {
  return run_rounds({options, judge, wants_more, true});
}

}  // namespace harness
