#include "table_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("row_pointers_add") {
  for_each_case(table_shapes(Side::device), [](Case& test) {
    call_table_sum<decltype(row_pointers_add)>(test, Side::device);
    test.require(parallel_work());
  });
  largest_table_sum<decltype(row_pointers_add)>(Side::device);
}
