// The book of a tiny course, which lies in a path with spaces: its Markdown, links and folder.
#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "process/process.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace {

namespace fs = support::fs;
using support::contains;

struct TinyCourse {
  support::TempFolder folder;
  fs::path root = folder.path("my course");
  fs::path out = folder.path("the book");

  TinyCourse() {
    fs::create_directories(root / "tools/book");
    fs::copy(SOURCE_FOLDER "/tools/book/theme", root / "tools/book/theme");
    write("README.md", "# Front\n");
    write("docs/findings.md", "# Findings\n");
    write("chapters/07-x/README.md", "# Chapter 7. Twice: doubling\n");
    write("chapters/07-x/examples/demo.cu", "int main() { return 4711; }\n");
    write("chapters/07-x/twice/task.hpp",
          "/// @file\n/// Hidden.\n#pragma once\n\n/// Doubles `x`.\n/// @param x, y cells\n"
          "/// @par Budget\n/// Two loads.\nvoid twice(int* x, int* y);\n");
    write("chapters/07-x/twice/hints.md", "## Hint 1\n\nNudge.\n\n## Hint 2\n\nSpoiler.\n");
    write("chapters/07-x/twice/right/other.cu", "SECRET\n");
    write("solutions/07-x/twice.cu", "SECRET\n");
    write("starter/07-x/twice.cu", "SECRET\n");

    auto manifest = nlohmann::json::parse(support::read_needed_file(BUILD_FOLDER "/manifest.json"));
    nlohmann::json exercise = manifest.at("exercises").at(0);
    exercise.update({{"name", "twice"},
                     {"chapter", "07-x"},
                     {"title", "Double <it>"},
                     {"points", 3},
                     {"lesson", root / "chapters/07-x/README.md"},
                     {"task", root / "chapters/07-x/twice/task.hpp"},
                     {"hints", root / "chapters/07-x/twice/hints.md"},
                     {"starter", root / "starter/07-x/twice.cu"}});
    manifest["root"] = root;
    manifest["exercises"] = nlohmann::json::array({exercise});
    write("manifest.json", manifest.dump());
  }

  void write(const fs::path& file, const std::string& text) const {
    fs::create_directories((root / file).parent_path());
    support::write_file(root / file, text);
  }

  process::Captured build(std::map<std::string, std::string> environment = {}) const {
    environment["TMPDIR"] = root;
    return process::run_captured(
        {{BUILD_FOLDER "/workbook-book", root / "manifest.json", out}, environment});
  }

  void build_cleanly() const {
    const process::Captured result = build();
    REQUIRE(result.out == "");
    REQUIRE(result.status == 0);
  }

  std::string page(const std::string& name) const { return support::read_needed_file(out / name); }

  /// The HTML of a page that has this Markdown.
  std::string html_of(const std::string& markdown) const {
    write("docs/notes.md", "# Notes\n\n" + markdown);
    build_cleanly();
    return page("page-notes.html");
  }
};

void check_parts(const std::string& html, std::initializer_list<const char*> parts) {
  CAPTURE(html);
  for (const std::string part : parts) CHECK_MESSAGE(contains(html, part), part);
}

}  // namespace

TEST_SUITE("pages") {
  TEST_CASE_FIXTURE(TinyCourse, "text that means something to Doxygen is shown as it is written") {
    const std::string html = html_of(R"(Use --all, @param, \n, 5%d, ::x, a/*b, #1 and "$HOME".
It is **bold**: `a<b> \n 'c' --x` and __launch_bounds, up to
0. No list.

<!-- says "x" <<< |
unseen -->
```text
<!-- kept --> @endverbatim */
```

| a | b |
|---|---|
| `x \| y` | *z* |
)");
    check_parts(html, {R"(Use --all, @param, \n, 5%d, ::x, a/*b, #1 and &quot;$HOME&quot;.)",
                       R"(<strong>bold</strong>: <code>a&lt;b&gt; \n 'c' --x</code>)",
                       "__launch_bounds, up to 0. No list.", "&lt;!-- kept --&gt; @endverbatim */",
                       "<code>x | y</code>", "<em>z</em>"});
    CHECK(!contains(html, "unseen"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "links reach headings, programs, exercises and figures") {
    write("docs/a b.svg", "<svg/>");
    check_parts(html_of(R"(## The `run` flags
## The `run` flags
[again](#the-run-flags-1) [demo](../chapters/07-x/examples/demo.cu) [front](../README.md)
[task](../chapters/07-x/twice/task.hpp) [hints](../chapters/07-x/twice/hints.md) ![A](a%20b.svg)

```sh
./workbook run chapters/07-x/examples/demo.cu
```
)"),
                {R"(id="the-run-flags-1")", R"(href="page-notes.html#the-run-flags-1">again)",
                 R"(href="file-chapters-07-x-examples-demo-cu.html">demo)",
                 R"(demo-cu.html">chapters/07-x/examples/demo.cu</a>)",
                 R"(href="index.html">front)", R"(href="exercise-twice.html">task)",
                 R"(href="exercise-twice.html#hints">hints)", R"(src="docs/a%20b.svg")"});
    CHECK(contains(page("file-chapters-07-x-examples-demo-cu.html"), "4711"));
    CHECK(page("docs/a b.svg") == "<svg/>");
  }

  TEST_CASE_FIXTURE(TinyCourse, "an exercise's page follows from its declaration") {
    build_cleanly();
    check_parts(page("exercise-twice.html"),
                {"twice: Double &lt;it&gt;", "3 points", "<code>x</code>, <code>y</code>: cells",
                 R"(id="budget")", "Two loads.", "./workbook check twice", "<details>",
                 "<summary>Hint 2</summary>", "Spoiler.", R"("chapter-07-x.html">the lesson)"});
    CHECK(contains(page("chapter-07-x.html"), R"("exercise-twice.html"><code>twice)"));
    CHECK(contains(page("search/searchdata.js"), "Two loads."));
    CHECK(!contains(page("search/searchdata.js"), "Spoiler"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "no link brings an answer into the book") {
    fs::create_symlink(root / "solutions/07-x/twice.cu", root / "chapters/07-x/examples/link.cu");
    html_of(
        "[a](../solutions/07-x/twice.cu) [b](../starter/07-x/twice.cu)\n"
        "[c](../chapters/07-x/twice/right/other.cu)\n");
    for (const auto& entry : fs::recursive_directory_iterator(out)) {
      CHECK_MESSAGE(!contains(support::read_file(entry).value_or(""), "SECRET"), entry.path());
    }
  }

  TEST_CASE_FIXTURE(TinyCourse, "a broken link fails with its line, except in a handout") {
    write("docs/notes.md", "# Notes\n\n[a](gone.md)\n[b](../README.md#gone)\n\n![c](gone.svg)\n");
    const process::Captured result = build();
    CHECK(result.status == 1);
    check_parts(result.out, {"docs/notes.md:3: no such file", "docs/notes.md:4: no such heading",
                             "docs/notes.md:6: no such file"});

    fs::remove_all(root / "solutions");
    fs::remove(root / "chapters/07-x/twice/hints.md");
    build_cleanly();
    CHECK(!contains(page("page-notes.html"), "gone"));
    CHECK(!contains(page("exercise-twice.html"), "Hints"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "a warning of Doxygen's fails") {
    write("docs/harness-api.md", "# API\n\n| h |\n|---|\n| [Bad](../bad.hpp) |\n");
    write("bad.hpp", "/// @file\nnamespace a {\n/// @nonsense\nvoid f();\n}  // namespace a\n");
    const process::Captured result = build();
    CHECK(result.status == 1);
    CHECK(contains(result.out, "nonsense"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "with no Doxygen, nothing is written") {
    const process::Captured result = build({{"WORKBOOK_DOXYGEN", root / "none"}});
    CHECK(result.status == 2);
    CHECK(contains(result.out, "Install the package doxygen"));
    CHECK(!fs::exists(out));
  }

  TEST_CASE_FIXTURE(TinyCourse, "the theme is used where it is, and is not needed") {
    write("theme/doxygen-awesome.css", "/* awesome */");
    REQUIRE(build({{"WORKBOOK_BOOK_THEME", root / "theme"}}).status == 0);
    CHECK(contains(page("index.html"), "doxygen-awesome.css"));
    CHECK(page("doxygen-awesome.css") == "/* awesome */");
    REQUIRE(build({{"WORKBOOK_BOOK_THEME", "plain"}}).status == 0);
    CHECK(contains(page("index.html"), "plain.css"));
    CHECK(!fs::exists(out / "doxygen-awesome.css"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "a folder of somebody's files is refused") {
    fs::create_directory(out);
    support::write_file(out / "index.html", "mine");
    CHECK(build().status == 2);
    CHECK(page("index.html") == "mine");
    CHECK(std::distance(fs::directory_iterator(out), {}) == 1);
    out /= "index.html";
    CHECK(contains(build().out, "is a file"));
  }

  TEST_CASE_FIXTURE(TinyCourse, "a second build replaces and removes only what the first wrote") {
    fs::create_directories(out / ".git");
    html_of("Old.\n");
    support::write_file(out / "CNAME", "mine");
    fs::remove(root / "docs/notes.md");
    write("README.md", "# New front\n");
    build_cleanly();
    CHECK(contains(page("index.html"), "New front"));
    CHECK(!fs::exists(out / "page-notes.html"));
    CHECK(page("CNAME") == "mine");
    CHECK(fs::exists(out / ".git"));

    support::write_file(out / "exercises.html", "edited");
    write("README.md", "# Newer front\n");
    const process::Captured result = build();
    CHECK(result.status == 2);
    CHECK(contains(result.out, "exercises.html"));
    CHECK(page("exercises.html") == "edited");
    CHECK(!contains(page("index.html"), "Newer"));
  }
}
