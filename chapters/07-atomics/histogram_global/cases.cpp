#include "harness/cases.hpp"
#include "histogram_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("histogram_global") {
  for_each_case(histograms::lengths() + Shapes{length(80'021).measured()},
                histograms::describe<decltype(histogram_global)>);
  histograms::largest<decltype(histogram_global)>(longest_vector);
}
