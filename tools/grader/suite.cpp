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

void grade_case(Suite& suite, const Shape& shape, const std::function<void(Case&)>& describe) {
  suite.names += ' ' + shape.name;
  suite.has_measured_case = suite.has_measured_case || shape.is_measured;
  if (!suite.options.only_case.empty() && shape.name != suite.options.only_case) return;
  if (suite.is_stopped) {
    suite.results.push_back({shape});
    return;
  }
  Case test(shape, suite.options.seed);
  describe(test);
  const Call& call = test.description();
  if (!call.printed_lines && std::ranges::none_of(call.buffers, &Buffer::is_output)) {
    throw std::logic_error("case " + shape.name + " expects nothing: give it an output");
  }
  const CaseResult& result = suite.results.emplace_back(suite.judge(test));
  if (result.is_wrong()) suite.has_wrong_result = true;
  suite.is_stopped = ends_the_run(result, suite);
  // A warning, so that a failed assertion always means a fault in cases.cpp and never a mark.
  WARN(result.passed());
}

/// They come last, so that feedback shows a case that the student can run if there is one. An
/// exercise with several lists gets them in its first.
void add_extra_cases(Suite& suite, Shapes& shapes) {
  if (shapes.empty()) return;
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

}  // namespace

void for_each_case(Shapes shapes, const std::function<void(Case&)>& describe) {
  Suite& suite = *current_suite;
  std::ranges::stable_sort(shapes, {}, &Shape::count);
  try {
    add_extra_cases(suite, shapes);
  } catch (const std::runtime_error&) {
    suite.fault = std::current_exception();
  }
  for (const Shape& shape : shapes) {
    if (suite.fault || (shape.is_gpu_only && !suite.options.on_gpu)) continue;
    SUBCASE(shape.name.c_str()) {
      try {
        grade_case(suite, shape, describe);
      } catch (const support::Interrupted&) {
        suite.fault = std::current_exception();
      } catch (const std::exception&) {
        suite.fault = std::current_exception();
      }
    }
  }
}

std::vector<CaseResult> run_suite(const Options& options, const Judge& judge,
                                  const std::function<bool()>& wants_more) {
  Suite suite{options, judge, wants_more};
  std::ostringstream log;
  doctest::Context context;
  context.setCout(&log);
  context.setOption("no-breaks", true);
  current_suite = &suite;
  const bool assertions_hold = context.run() == 0;
  current_suite = nullptr;

  if (suite.fault) std::rethrow_exception(suite.fault);
  if (!assertions_hold) throw std::logic_error("an assertion failed:\n" + log.str());
  if (!suite.has_measured_case) throw std::logic_error("no shape is marked as measured()");
  if (suite.results.empty()) {
    throw std::runtime_error("there is no case " + options.only_case +
                             ". Choose from:" + suite.names);
  }
  return suite.results;
}

}  // namespace harness
