// Pages of real answers, in a real browser.
#include <doctest/doctest.h>

#include "browser.hpp"
#include "support/text.hpp"
#include "traced.hpp"

using support::contains;
using namespace trace_tests;

namespace {

/// Starting it costs more than all the tests do.
Browser& shared_browser() {
  static Browser browser;
  return browser;
}

/// Opens a page, and checks in the end that it neither failed nor asked for anything.
struct OpenPage {
  explicit OpenPage(const Traced& traced, int width = 1400, bool is_dark = false) {
    REQUIRE_MESSAGE(traced.status < 2, traced.output.err);
    CHECK(std::filesystem::file_size(traced.page()) < 5'000'000);
    browser.open(traced.page(), width, is_dark);
  }
  ~OpenPage() {
    CHECK(browser.value("problems.join()") == "");
    CHECK(browser.value("performance.getEntriesByType('resource').length") == 0);
    CHECK(browser.value("document.documentElement.scrollWidth <= innerWidth") == true);
  }

  /// How many cells of a buffer bear a glyph.
  int glyphs(const std::string& buffer, const std::string& glyph) {
    return browser.value("Number(document.querySelector(`[data-name='" + buffer +
                         "'] path[class='" + glyph + "']`)?.dataset.count ?? 0)");
  }

  /// The requests, sectors and wavefronts of the first launch, as recorded and as counted.
  nlohmann::json totals() {
    return browser.value(R"(import("trace/main.js").then(({trace}) => {
      const requests = trace.launches[0].blocks.flatMap((block) => block.requests);
      const cost = (space) => requests.reduce(
          (sum, it) => sum + (it.parts[0].array.space === space ? it.cost : 0), 0);
      const counted = (unit) => trace.data.run.counters[0].flatMap(Object.entries).reduce(
          (sum, [name, count]) => sum + (name.endsWith(unit) ? count : 0), 0);
      return {recorded: [requests.length, cost("global"), cost("shared")],
              counted: ["requests", "sectors", "wavefronts"].map(counted)};
    }))");
  }

  Browser& browser = shared_browser();
};

}  // namespace

TEST_SUITE("browser") {
  TEST_CASE("the naive transpose opens on its scattered store") {
    const Traced traced({"transpose_naive", "--solution"});
    CHECK(traced.status == 0);
    OpenPage page(traced);
    CHECK(page.browser.texts("#case") == "Case 33 x 33");
    CHECK(page.browser.texts(".cost") == "4 sectors | 32 sectors");
    CHECK(page.browser.texts(".current .cost.wasteful") == "32 sectors");
    CHECK(page.browser.value("document.querySelectorAll('.sector').length") == 36);
    CHECK(page.glyphs("in", "read") == 32);
    CHECK(page.glyphs("out", "write") == 32);
    CHECK(page.glyphs("out", "faint write") == 7 * 32);
  }

  TEST_CASE("the padded transpose has no conflict, also on a narrow, dark screen") {
    const Traced traced({"transpose_padded", "--solution", "--case", "33x33"});
    OpenPage page(traced, 380, true);
    CHECK(page.browser.texts(".cost") == "4 sectors | 1 wavefront | 1 wavefront | 4 sectors");
    CHECK(page.browser.texts(".wasteful").empty());
    CHECK(contains(page.browser.texts("[data-name=tile] figcaption"), "32 × 33 floats"));
    CHECK(page.browser.value("getComputedStyle(document.body).color") == "rgb(232, 235, 242)");
  }

  TEST_CASE("the tiled transpose opens on its bank conflict, and follows keys and clicks") {
    const Traced traced({"transpose_tiled", "--solution", "--case", "33x33"});
    OpenPage page(traced);
    Browser& browser = page.browser;
    CHECK(browser.texts(".cost") == "4 sectors | 1 wavefront | 32 wavefronts | 4 sectors");
    CHECK(browser.texts(".current .cost") == "32 wavefronts");
    const nlohmann::json totals = page.totals();
    CHECK(totals.at("recorded") == totals.at("counted"));
    CHECK(totals.at("counted").at(2) > 1024);

    for (const char* key : {"w", "t", "t", "t", "s"}) browser.press(key);
    CHECK(browser.texts("#summary") ==
          "Thread (2,1) of block (0,0) in step 1 reads 1 cell of in; writes 1 cell of tile.");
    REQUIRE(browser.tab_to("step"));
    browser.press("ArrowDown");
    CHECK(contains(browser.texts("#summary"), "step 2 reads 1 cell of tile; writes 1 cell of out"));

    REQUIRE(browser.tab_to("source"));
    browser.press("ArrowDown");
    CHECK(contains(browser.texts(".line[aria-selected=true] code"), "= in[row * cols + col]"));
    browser.press("Escape");

    REQUIRE(browser.tab_to("sheet-1"));
    for (const char* key : {"Enter", "ArrowDown", "ArrowDown"}) browser.press(key);
    CHECK(browser.texts("#cell-panel h2") == "tile[4][1]");
    const std::string touches = browser.texts(".touch");
    CHECK(touches.starts_with("Thread (1,4) of block (0,0) writes it"));
    CHECK(contains(touches, "| Thread (4,1) of block (0,0) reads it"));
    REQUIRE(browser.tab_to("touch-0"));
    browser.press("Enter");
    CHECK(browser.texts("#summary").starts_with("Thread (1,4) "));

    browser.press("B");
    CHECK(browser.texts("#summary") == "Thread (1,4) of block (1,1) touches no memory.");
    browser.click("[data-name=out] path.cell", 0.99, 0.99);
    CHECK(browser.texts("#cell-panel h2") == "out[32][32]");
    CHECK(browser.texts(".touch").starts_with("Thread (0,0) of block (1,1) writes it"));
  }

  TEST_CASE("an overrun is drawn outside its buffer, and the student's text stays text") {
    const std::string markup = "</script><!--<script><img src=x onerror=problems.push(1)>";
    const Traced traced({"vector_add", "--case", "33"},
                        "#include <cstdio>\n" +
                            vector_answer("if (i == 0) printf(\"" + markup + "\\xff\\n\"); // " +
                                          markup + " \xe9\n  if (i < n) c[i + 2] = a[i] + b[i];"));
    OpenPage page(traced);
    CHECK(contains(page.browser.texts("#line-4 code"), "// " + markup + " \uFFFD"));
    CHECK(page.browser.texts("#printed-panel pre") == markup + "\uFFFD\n");
    CHECK(page.browser.value("document.images.length") == 0);
    CHECK(page.browser.texts("#line-5 .found") == "1out-of-bounds write");
    CHECK(page.browser.texts("#summary").starts_with("Thread 31 of block 0 "));
    CHECK(page.browser.texts("#cell-panel header :is(h2, p)") == "c[33] | It is outside c.");
    CHECK(page.glyphs("c", "refused") == 2);
    CHECK(page.glyphs("c", "unwritten") == 2);
    CHECK(page.glyphs("c", "wrong") == 31);
  }

  TEST_CASE("a race shows both sides") {
    const Traced traced(
        {"vector_add", "--case", "256"},
        vector_answer("__shared__ float staged[64];\n  staged[i % 64] = a[i ^ 32];\n"
                      "  c[i] = staged[(i ^ 32) % 64] + b[i];"));
    OpenPage page(traced);
    CHECK(page.browser.texts("#cell-panel h2") == "staged[32]");
    CHECK(page.browser.texts(".touch:has(.tag)")
              .starts_with("Thread 0 of block 0 reads it on line 5"));
    CHECK(contains(page.browser.texts(".touch:has(.tag)"),
                   "| Thread 32 of block 0 writes it on line 4"));
    CHECK(contains(page.browser.texts("#line-5 .found"), "other side: race on shared memory"));
    CHECK(contains(page.browser.texts("#heading"), "unoptimised (-G) code"));
  }

  TEST_CASE("a tree is drawn step by step, and each launch has the answer's own arrays") {
    const Traced traced({"vector_add", "--case", "32"}, R"(
__global__ void tree(const float* a, float* total) {
  __shared__ float sums[8];
  sums[threadIdx.x] = a[threadIdx.x];
  for (int stride = 4; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) sums[threadIdx.x] += sums[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) *total = sums[0];
}
__global__ void add(const float* a, const float* b, float* c) {
  c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
void vector_add(const float* a, const float* b, float* c, int n) {
  float* scratch = nullptr;
  cudaMalloc(&scratch, sizeof(float));
  tree<<<1, 8>>>(a, scratch);
  add<<<1, n>>>(a, b, c);
  cudaFree(scratch);
})");
    OpenPage page(traced);
    CHECK(page.browser.texts("figcaption code") == "a | b | sums | scratch | c");
    CHECK(page.browser.value("document.querySelector('#steps .write').dataset.count") == "15");
    REQUIRE(page.browser.tab_to("steps"));
    page.browser.press("ArrowDown");
    CHECK(contains(page.browser.texts("#summary"), "step 3 reads 4 cells of sums; writes 2 cells"));
    page.browser.press("k");
    CHECK(page.browser.texts("figcaption code") == "a | b | c");
    CHECK(page.glyphs("c", "write") == 32);
  }

  TEST_CASE("a run too long for the page says what is left out, and keeps the block at fault") {
    const Traced traced(
        {"vector_add", "--case", "65536"},
        vector_answer("float sum = 0;\n"
                      "  for (int k = 0; k < 8; ++k) sum += a[(i * 1u * i + k) % n];\n"
                      "  c[i == 60000 ? -1 : i] = sum;"));
    OpenPage page(traced);
    CHECK(contains(page.browser.texts("#left-out"), "of its 1,024 blocks here"));
    CHECK(page.browser.texts("#summary").starts_with("Thread 32 of block 937 "));
    CHECK(page.browser.texts("#cell-panel h2") == "c[-1]");
  }

  TEST_CASE("an endless loop is cut short") {
    const Traced traced({"vector_add"},
                        vector_answer("for (int k = 0; k < n; k *= 2) c[0] = a[0] + b[0];",
                                      "add<<<1, 1>>>(a, b, c, n);"));
    OpenPage page(traced);
    CHECK(contains(page.browser.texts("#left-out"), "1 cut short"));
    CHECK(page.browser.texts("#line-3 .found .tag") == "1");
    CHECK(contains(page.browser.texts(".verdict"), "The call ended before"));
  }

  TEST_CASE("an answer that does not compile gets its error on its line") {
    const Traced traced({"vector_add"}, vector_answer("c[i] = missing;"));
    CHECK(traced.status == 1);
    OpenPage page(traced);
    CHECK(page.browser.texts(".status") == "✗ does not build");
    CHECK(contains(page.browser.texts("#story"), "missing"));
    CHECK(page.browser.texts("#line-3 .found .tag") == "1");
  }
}
