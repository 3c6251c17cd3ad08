#include "course/selection.hpp"

#include <doctest/doctest.h>
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/temp_folder.hpp"

using namespace cli;
using namespace support;

namespace {

struct SmallCourse {
  SmallCourse() {
    add("add", "01-vectors");
    add("scale", "01-vectors");
    add("scan", "02-scan");
    add("scan_fast", "02-scan");
  }

  void add(const std::string& name, const std::string& chapter) {
    Exercise& exercise = course.emplace_back();
    exercise.name = name;
    exercise.chapter = chapter;
    exercise.starter = folder.path() / (name + ".cu");
    write_file(exercise.starter, name);
  }

  std::string chosen(const std::vector<std::string>& names) const {
    std::string list;
    for (const Exercise* exercise : select_exercises(course, names)) list += exercise->name + ' ';
    return list;
  }

  TempFolder folder;
  std::vector<Exercise> course;
};

}  // namespace

TEST_CASE_FIXTURE(SmallCourse, "a chapter is named in full, by its number or by its topic") {
  for (const char* name : {"01-vectors", "01", "1", "vectors"}) {
    CHECK(chosen({name}) == "add scale ");
  }
}

TEST_CASE_FIXTURE(SmallCourse, "exercises come once each, in the order of the course") {
  CHECK(chosen({"scan_fast", "scale", "01"}) == "add scale scan_fast ");
}

TEST_CASE_FIXTURE(SmallCourse, "an exercise's name wins over a chapter's topic") {
  CHECK(chosen({"scan"}) == "scan ");
}

TEST_CASE_FIXTURE(SmallCourse, "a path names an exercise only if it is that exercise's starter") {
  CHECK(chosen({course[1].starter}) == "scale ");
  const TempFolder elsewhere;
  write_file(elsewhere.path() / "scale.cu", "scale");
  CHECK_THROWS_AS(chosen({elsewhere.path() / "scale.cu"}), Error);
}

TEST_CASE_FIXTURE(SmallCourse, "an unknown name gets the nearest match") {
  CHECK_THROWS_WITH_AS(chosen({"scael"}),
                       "there is no exercise or chapter named 'scael'. Did you mean scale?", Error);
}

TEST_CASE_FIXTURE(SmallCourse, "a pass holds only for the content that passed") {
  const Progress progress = {{"add", {digest("add"), 0}}, {"scan", {digest("scan"), 0}}};
  CHECK(next_unsolved(course, progress) == &course[1]);
  write_file(course[0].starter, "edited");
  CHECK(next_unsolved(course, progress) == course.data());
  fs::remove(course[2].starter);
  CHECK_FALSE(is_solved(course[2], progress));
}

TEST_CASE_FIXTURE(SmallCourse, "a number that two chapters share names neither") {
  add("merge", "02-sorting");
  CHECK_THROWS_WITH_AS(chosen({"2"}),
                       "'2' could be the chapter 02-scan or 02-sorting. Write its whole name.",
                       Error);
  CHECK(chosen({"02-sorting"}) == "merge ");
}
