// The book of the real course: what it holds, and how it behaves in a browser.
#include <doctest/doctest.h>

#include "../trace_tests/browser.hpp"
#include "process/process.hpp"
#include "support/manifest.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace {

namespace fs = support::fs;
using support::contains;

struct RealBook {
  support::TempFolder folder;
  fs::path out = folder.path("the book");
  std::vector<support::Exercise> exercises =
      support::read_manifest(BUILD_FOLDER "/manifest.json").exercises;

  // A broken link is for the `docs` target to report. The site is written all the same.
  RealBook() {
    const process::Captured result = process::run_captured(
        {{BUILD_FOLDER "/workbook", "docs", "--out", out},
         {{"WORKBOOK_CMAKE", "true"}, {"WORKBOOK_PROGRESS", folder.path("progress.json")}}});
    REQUIRE_MESSAGE(contains(result.out, "the%20book/index.html"), result.out);
  }

  std::string page(const std::string& name) const { return support::read_needed_file(out / name); }

  std::vector<std::string> lessons() const {
    std::vector<std::string> names;
    for (const support::Exercise& exercise : exercises) {
      const std::string name = "chapter-" + exercise.chapter + ".html";
      if (names.empty() || names.back() != name) names.push_back(name);
    }
    return names;
  }
};

}  // namespace

TEST_SUITE("site") {
  TEST_CASE_FIXTURE(RealBook, "lessons follow one another, and the API has no internals") {
    const std::vector<std::string> names = lessons();
    for (std::size_t next = 1; next < names.size(); ++next) {
      CHECK(contains(page(names[next - 1]), "rel=\"next\" href=\"" + names[next]));
      CHECK(contains(page(names[next]), "rel=\"prev\" href=\"" + names[next - 1]));
    }
    for (const support::Exercise& exercise : exercises) {
      CAPTURE(exercise.name);
      const std::string html = page("exercise-" + exercise.name + ".html");
      CHECK(contains(html, "id=\"budget\""));
      CHECK(html.substr(0, html.find("id=\"hints\"")).find_first_of("`@") == std::string::npos);
      CHECK(contains(html, "<summary>Hint 3</summary>"));
    }

    const std::string api = page("group__api-case.html") + page("group__api-arguments.html");
    for (const std::string name : {"for_each_case(", "expect_printed(", "as_matrix(int cols)"}) {
      CHECK_MESSAGE(contains(api, name), name);
    }
    for (const std::string name : {"pass_buffer", "buffer_of", "description(", "Parameter"}) {
      CHECK_MESSAGE(!contains(api, name), name);
    }
  }
}

TEST_SUITE("browser") {
  TEST_CASE_FIXTURE(RealBook, "a phone shows every lesson, the contents and the search") {
    constexpr int phone = 390;
    trace_tests::Browser browser;
    for (const std::string& name : lessons()) {
      CAPTURE(name);
      browser.open(out / name, phone, /*is_dark=*/true);
      CHECK(browser.value("document.documentElement.scrollWidth").get<int>() <= phone);
      CHECK(browser.value("problems").dump() == "[]");
    }

    const char* shows_contents = "document.getElementById('book-contents').checkVisibility()";
    CHECK(browser.value(shows_contents) == false);
    browser.click("#book-menu");
    CHECK(browser.value(shows_contents) == true);

    const auto first_result = [&](const std::string& words) -> std::string {
      return browser.value(R"(new Promise((resolve) => {
        const results = document.getElementById("book-results");
        const field = document.getElementById("book-search");
        const report = () => resolve(results.querySelector("a")?.getAttribute("href") ?? "");
        new MutationObserver(report).observe(results, { childList: true });
        field.value = ")" + words +
                           R"(";
        field.dispatchEvent(new Event("input"));
      }))");
    };
    CHECK(first_result("race") == "page-findings-race.html");
    CHECK(first_result("vector_add") == "exercise-vector_add.html");
    CHECK(first_result("ROOM_for_any").starts_with("page-findings-limit.html#"));
    CHECK(first_result("race zzzz") == "");
  }
}
