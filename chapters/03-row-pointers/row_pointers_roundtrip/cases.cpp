#include "table_cases.hpp"
#include "task.hpp"

using namespace harness;

TEST_CASE("row_pointers_roundtrip") {
  for_each_case(table_shapes(Side::host), [](Case& test) {
    call_table_sum<decltype(row_pointers_roundtrip)>(test, Side::host);
    test.require(parallel_work());
  });
  largest_table_sum<decltype(row_pointers_roundtrip)>(Side::host);
}
