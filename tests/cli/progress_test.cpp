#include "course/progress.hpp"

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "system/parallel.hpp"

using namespace cli;
using namespace support;

namespace {

struct ProgressFile {
  void see_hint() const {
    update_progress(file, "add", [](ExerciseProgress& record) { ++record.hints_seen; });
  }

  TempFolder folder;
  fs::path file = folder.path() / "progress.json";
};

}  // namespace

TEST_CASE_FIXTURE(ProgressFile, "progress starts empty, and an update keeps the other records") {
  CHECK(load_progress(file).empty());
  see_hint();
  update_progress(file, "scale", [](ExerciseProgress& record) { record.passed_digest = "abc"; });
  CHECK(load_progress(file) == Progress{{"add", {"", 1}}, {"scale", {"abc", 0}}});
}

TEST_CASE_FIXTURE(ProgressFile, "a file of format 1 is still read") {
  write_file(file, R"({"format":1,"exercises":{"add":{"passed_digest":"ab","hints_seen":2}}})");
  CHECK(load_progress(file) == Progress{{"add", {"ab", 2}}});
  CHECK(digest("a") == "af63dc4c8601ec8c");
}

TEST_CASE_FIXTURE(ProgressFile, "updates made at once are all kept") {
  run_side_by_side(24, 4, [&](std::size_t) { see_hint(); }, [](std::size_t) {});
  CHECK(load_progress(file).at("add").hints_seen == 24);
}

TEST_CASE_FIXTURE(ProgressFile, "each damaged file is kept under a name of its own") {
  const std::string cut_short = R"({"format":1,"exerc)";
  const std::string wrong_shape = R"({"format":1,"exercises":{"add":7}})";
  for (const std::string& damaged : {cut_short, wrong_shape}) {
    write_file(file, damaged);
    CHECK(load_progress(file).empty());
    CHECK(read_file(file) == damaged);
    see_hint();
    CHECK(load_progress(file).at("add").hints_seen == 1);
  }
  CHECK(read_file(file.string() + ".damaged") == cut_short);
  CHECK(read_file(file.string() + ".damaged-2") == wrong_shape);
}

TEST_CASE_FIXTURE(ProgressFile, "a file of a newer format is left as it is") {
  const std::string newer = R"({"format":2,"anything":[]})";
  write_file(file, newer);
  see_hint();
  CHECK(load_progress(file).empty());
  CHECK(read_file(file) == newer);
}
