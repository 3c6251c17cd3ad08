// The parts of a trace that need neither a compiler nor a browser.
#include <doctest/doctest.h>

#include "grader/trace/case_choice.hpp"
#include "grader/trace/page.hpp"
#include "grader/trace/traced_case.hpp"
#include "support/text.hpp"

using namespace harness;

namespace {

std::string first_telling_case(Shapes shapes) {
  std::ranges::stable_sort(shapes, {}, &Shape::count);
  std::vector<CaseOutline> outlines;
  for (const Shape& shape : shapes) {
    outlines.push_back({shape, static_cast<std::size_t>(shape.count())});
  }
  return telling_cases(outlines).at(0);
}

}  // namespace

TEST_SUITE("logic") {
  TEST_CASE("the telling case is small, and has a whole tile and an edge") {
    CHECK(first_telling_case(vector_lengths()) == "257");
    CHECK(first_telling_case(matrix_shapes()) == "33x65");
    CHECK(first_telling_case({matrix(64, 64), matrix(65, 65), matrix(2, 9000)}) == "65x65");
    CHECK(first_telling_case({length(1), length(40), length(1'000'001)}) == "40");
    CHECK(first_telling_case({length(1'000'000)}) == "1000000");
  }

  TEST_CASE("threads are read out of a message") {
    using Position = std::array<unsigned, 3>;
    const auto threads = threads_named_in(
        "Thread (1,2) of block 7 read x, which thread 30 of block (4,5,6) wrote. 3 more threads "
        "did the same, as did thread (1, of block 2 and thread 5");
    REQUIRE(threads.size() == 2);
    CHECK(threads[0].thread == Position{1, 2, 0});
    CHECK(threads[0].block == Position{7, 0, 0});
    CHECK(threads[1].thread == Position{30, 0, 0});
    CHECK(threads[1].block == Position{4, 5, 6});
  }

  TEST_CASE("a recording that swells when it is escaped is cut at a line") {
    std::string recording;
    while (recording.size() < 900'000) recording += "[\"" + std::string(200, '<') + "\"]\n";
    const std::string page = trace_page(SOURCE_FOLDER "/tools/trace", {}, recording);
    CHECK(page.size() < 5'000'000);
    CHECK(page.size() > 3'000'000);
    CHECK(support::contains(page, R"(\"]\n[\"full\"]\n"</script>)"));
  }
}
