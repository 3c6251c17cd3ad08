#include "course/course.hpp"
#include "fake_class.hpp"

namespace {

struct CourseReader : FakeClass {
  support::Manifest manifest = support::read_manifest(path / "manifest.json");

  instructor::Course course(const std::string& text) const {
    write("course.yml", text);
    return instructor::read_course(path / "course.yml", manifest);
  }

  std::string error(const std::string& text) const {
    try {
      course(text);
    } catch (const support::Error& failure) {
      return failure.what();
    }
    return "no error";
  }
};

}  // namespace

TEST_SUITE("course_file") {
  TEST_CASE_FIXTURE(CourseReader, "a file as it is pasted or typed reads as the clean one") {
    for (const std::string text :
         {"```yaml\nformat: 1\nexercises:\n  - name: first\n    points: 7.5\n```\n",
          "format:\u00A01\nexercises:\n\u00A0\u00A0-\u00A0name:\u00A0first\n    points:\u00A07.5\n",
          "format: 1\nexercises:\n  - name: first\n\tpoints: 7.5\n",
          "format: 1\nexercises:\n\t- name: first\n\t  points: 7.5\n",
          "format: \uFF11\nexercises:\n  - name: first\n    points: 7,5\n"}) {
      CAPTURE(text);
      CHECK(course(text).exercises.at(0).points == 7.5);
    }
    CHECK_SAYS(error("format: 1\nexercises:\n  - name: first\n    points: 1,500\n"),
               ":4: `points` takes a number");
    CHECK_SAYS(error("format: 1\ncanvas:\n  assignment:\n\tgradebook: b.csv\n"),
               ":4: a tab indents this line");
  }

  TEST_CASE_FIXTURE(CourseReader, "with no file, points are all or nothing on the public seed") {
    const instructor::Course defaults = instructor::read_course({}, manifest);
    CHECK(instructor::chosen_exercises(defaults, manifest, {}).empty());
    const auto chosen = instructor::chosen_exercises(defaults, manifest, {"01"});
    REQUIRE(chosen.size() == 2);
    CHECK(chosen[1].exercise->name == "second");
    CHECK(chosen[1].points == 10);
    CHECK(!chosen[1].partial_credit.is_given());
    CHECK(chosen[1].conditions.seed == 1);
  }

  TEST_CASE_FIXTURE(CourseReader, "an exercise refines its chapter, and that the course") {
    const instructor::Course read = course(R"(format: 1
seed: 18446744073709551615
partial_credit: {over_budget: 0.5, cases: 0.25}
exercises:
  - third
  - {name: second, points: 2.5, partial_credit: {cases: 0}, extra_cases: [0x10, 777]}
  - {name: 01-start, points: 010, extra_cases: 777, memory_mb: 512}
canvas: {assignment: Lab 1, gradebook: lms/book.csv}
gradescope: {visibility: hidden}
)");
    REQUIRE(read.exercises.size() == 3);
    const instructor::ExerciseSettings& second = read.exercises[1];
    CHECK(read.exercises[0].points == 10);
    CHECK(second.points == 2.5);
    CHECK(second.partial_credit.over_budget == 0.5);
    CHECK(second.partial_credit.cases == 0);
    CHECK(second.conditions.extra_cases == std::vector<std::string>{"777", "0x10"});
    CHECK(second.conditions.memory_mb == 512);
    CHECK(second.conditions.seed == 18446744073709551615U);
    CHECK(read.exercises[2].partial_credit.cases == 0.25);
    CHECK(!read.exercises[2].conditions.memory_mb);
    CHECK(read.canvas.gradebook == path / "lms/book.csv");
    CHECK(read.gradescope_visibility == "hidden");
    CHECK(instructor::chosen_exercises(read, manifest, {"second"}).at(0).points == 2.5);
  }

  TEST_CASE_FIXTURE(CourseReader, "it may be saved as Windows saves it") {
    CHECK(course("\xEF\xBB\xBF"
                 "format: 1\r\ntitle: Übung 1\r\n")
              .title == "Übung 1");
  }

  TEST_CASE_FIXTURE(CourseReader, "each mistake gets its line and its remedy") {
    const std::string entry = "  - {student: a, exercise: first, points: 1, reason: r}\n";
    const std::vector<std::pair<std::string, std::string>> mistakes = {
        {"sead: 4", ":2: the course file has no key 'sead'. Did you mean seed?"},
        {"seed: 4\nseed: 5", ":3: `seed` is given twice"},
        {"seed: -1", ":2: `seed` takes a whole number from 0 to"},
        {"seed:",
         ":2: `seed` takes a whole number from 0 to 18446744073709551615, but it is empty"},
        {"title: [a]", ":2: `title` takes text, but this is a list"},
        {"title: Lab: one", ":2: this is not YAML"},
        {"partial_credit: yes", ":2: `partial_credit` takes the keys over_budget, cases"},
        {"partial_credit:\n  cases: 50",
         ":3: `cases` takes a number from 0 to 1, but this is '50'"},
        {"partial_credit:\n  cases: nan", ":3: `cases` takes a number"},
        {"exercises: []", ":2: `exercises` is empty"},
        {"exercises:\n  - first\n  - secnd",
         ":4: there is no exercise or chapter named 'secnd'. "
         "Did you mean second?"},
        {"exercises:\n  - first\n  - first", ":4: first is listed twice"},
        {"exercises:\n  - points: 3", ":3: an entry of `exercises` needs the key `name`"},
        {"exercises:\n  first: {points: 3}", ":3: write each exercise as `- NAME`"},
        {"exercises:\n  - name: first\n    extra_cases: [--help]", ":4: '--help' is not the name"},
        {"overrides:\n  - {student: a, exercise: first, points: 1}", "needs the key `reason`"},
        {"overrides:\n  - {student: a, exercise: first, points: 11, reason: r}",
         ":3: `points` takes a number from 0 to 10"},
        {"overrides:\n" + entry + entry, ":4: line 3 already decides first for a"},
        {"choices:\n  - {student: a, exercise: 01-start, file: f}", ":3: name one exercise"},
        {"gradescope:\n  visibility: hiden", ":3: `visibility` cannot be 'hiden'. Did you mean"},
        {"---\nseed: 5", ":3: a second document starts here"}};
    for (const auto& [keys, message] : mistakes) {
      CHECK_SAYS(error("format: 1\n" + keys + '\n'), message);
    }
    CHECK_SAYS(error("format: 2\nnovelty: 1\n"), "course.yml:1: this file has format 2");
    CHECK_SAYS(error("seed: 2\n"), "needs the line `format: 1`");
    CHECK_SAYS(error(""), "this is not a course file");
  }

  TEST_CASE("the example is a valid course file") {
    const auto manifest = support::read_manifest(BUILD_FOLDER "/manifest.json");
    const auto example = instructor::read_course(SOURCE_FOLDER "/examples/course.yml", manifest);
    CHECK(example.exercises.size() == 3);
  }
}
