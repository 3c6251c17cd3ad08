// The downloads that hold every attempt.
#include <doctest/doctest.h>

#include "classroom.hpp"

namespace classroom {
namespace {

File on_brightspace(const std::string& date, const std::string& mark,
                    const std::string& exercise = "vector_add") {
  return {"51001-7700 - First Student - " + date + '/' + exercise + ".cu", code(mark, exercise)};
}

Files on_blackboard(const std::string& user, const std::string& time, const Files& files,
                    const std::string& text = "") {
  const std::string start = "Lab_1_" + user + "_attempt_2026-10-" + time;
  Files named = {{start + ".txt", "Name: Student (the) " + user + " (" + user +
                                      ")\r\nAssignment: Lab_1\r\n\r\nSubmission Field:\r\n" +
                                      text}};
  for (const File& file : files) named.push_back({start + '_' + file.path, file.bytes});
  return named;
}

}  // namespace

TEST_SUITE("attempts") {
  TEST_CASE_FIXTURE(Classroom,
                    "on Brightspace a student has one row, and the latest attempt counts") {
    const Files files = {
        on_brightspace("Oct 2, 2026 905 PM", "last"),
        on_brightspace("Sep 30, 2026 1159 PM", "first"),
        on_brightspace("Sep 30, 2026 1159 PM", "only", "saxpy"),
        {"51002-7700 - Second - Student - Oct 1, 2026 800 AM - lab - 2026 10.zip",
         packed({{"vector_add.cu", code("zipped")}})},
        {"51003-7700 - First Student - Oct 1, 2026 800 AM/vector_add.cu", code("namesake")},
        {"index.html", "<html>"}};
    for (const instructor::Download& download : {read_folder(files), read_zip(files)}) {
      CHECK(download.layout == "brightspace");
      CHECK(download.notes.empty());
      CHECK(keys_of(download) ==
            "First Student_51001 | First Student_51003 | Second - Student_51002");
      CHECK(outcome(download, "First Student_51001") == code("last"));
      CHECK(outcome(download, "First Student_51001", "saxpy") == code("only", "saxpy"));
      CHECK(outcome(download, "Second - Student_51002") == code("zipped"));
      CHECK_SAYS(download.submissions[0].answers.at("saxpy").note, "from an earlier attempt");
    }
  }

  TEST_CASE_FIXTURE(Classroom, "its dates are read as times, and never guessed") {
    const auto graded = [&](const std::string& earlier, const std::string& later) {
      return outcome(
          read_folder({on_brightspace(earlier, "earlier"), on_brightspace(later, "later")}),
          "First Student_51001");
    };
    CHECK(graded("Oct 2, 2026 905 PM", "Oct 2, 2026 1005 PM") == code("later"));
    CHECK(graded("Oct 2, 2026 1205 AM", "Oct 2, 2026 105 AM") == code("later"));
    CHECK(graded("Oct 2, 2026 1159 AM", "Oct 2, 2026 1200\u202FPM") == code("later"));
    CHECK(graded("Oct 9, 2026 9:05 PM", "Oct 10, 2026 8_05 AM") == code("later"));
    CHECK(graded("Dec 31, 2026 1159 PM", "Jan 1, 2027 1201 AM") == code("later"));
    CHECK(graded("30 Sept, 2026 2105", "2 October 2026 905") == code("later"));
    CHECK(graded("Oct 2, 2026 905 PM", "Oct 2, 2026 905 PM (1)") == "undecided");
    CHECK(graded("2 okt 2026 2105", "3 okt 2026 2105") == "undecided");
    request.choices["First Student_51001"]["vector_add"] = "3 okt 2026 2105/vector_add.cu";
    CHECK(graded("2 okt 2026 2105", "3 okt 2026 2105") == code("later"));
  }

  TEST_CASE_FIXTURE(Classroom, "on Blackboard the receipt names the student, and is no answer") {
    const Files files =
        on_blackboard(
            "s001", "01-21-05-11",
            {{"vector_add_final.cu", code("first")}, {"saxpy.cu", code("only", "saxpy")}}) +
        on_blackboard("s001", "02-08-00-00", {{"1_2_vector_add.cu", code("last")}}) +
        on_blackboard("s_002", "01-10-00-00",
                      {{"work.zip", packed({{"vector_add.cu", code("zipped")}})}}) +
        on_blackboard("s003", "01-10-00-00", {}, "__global__ void add() {}") +
        on_blackboard("s004", "01-10-00-00", {});
    for (const instructor::Download& download : {read_folder(files), read_zip(files)}) {
      CHECK(download.layout == "blackboard");
      CHECK(download.notes.empty());
      CHECK(keys_of(download) == "s001 | s003 | s004 | s_002");
      CHECK(download.submissions[0].student.name == "Student (the) s001");
      CHECK(outcome(download, "s001") == code("last"));
      CHECK(outcome(download, "s001", "saxpy") == code("only", "saxpy"));
      CHECK(outcome(download, "s_002") == code("zipped"));
      CHECK(outcome(download, "s003") == "undecided");
      CHECK(outcome(download, "s004") == "missing");
    }
  }

  TEST_CASE_FIXTURE(Classroom, "without receipts, and in another language, the names still tell") {
    const instructor::Download download =
        read_folder({{"Lab 1_a_b_poging_2026-10-01-21-05-11_vector_add.cu", code("a")},
                     {"Lab 1_c_poging_2026-10-01-21-05-11_vector_add.cu", code("c")}});
    CHECK(keys_of(download) == "a_b | c");
    CHECK(outcome(download, "a_b") == code("a"));
  }
}

}  // namespace classroom
