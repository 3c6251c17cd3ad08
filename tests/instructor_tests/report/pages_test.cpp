#include <doctest/doctest.h>

#include <set>

#include "instructor_tests/report/sample_class.hpp"
#include "report/distribution.hpp"
#include "report/mistakes.hpp"
#include "report/page.hpp"

namespace instructor::sample {

TEST_SUITE("pages") {
  TEST_CASE("a student's page has their marks, file and blamed line, and nobody else") {
    Mark wrong = failed(2.5);
    wrong.origin = "add (1).cu";
    wrong.note = "It is newer than add.cu.";
    ClassMarks marks = class_of(
        {student("ada", wrong, mark("fault", {}, "/home/teacher is full")), student("zebedee")});
    marks.notes = {"For the teacher"};
    Reports reports;
    reports.write(marks);
    const std::string page = reports.read("feedback/ada.html");
    for (const char* part : {"<b>2.5</b> / 10", "<b>?</b> / 20", "add (1).cu", "It is newer than",
                             "3 of 14 cases", "The grader&#39;s words", "<mark>second\n</mark>"}) {
      CHECK_MESSAGE(support::contains(page, part), part);
    }
    CHECK(occurrences(page, "<mark>") == 1);
    CHECK(occurrences(page, "zebedee") + occurrences(page, "teacher") == 0);
    CHECK(support::contains(reports.read("index.html"), "/home/teacher is full"));
  }

  TEST_CASE("no text of a student's becomes markup") {
    const std::string text = "\"'><script>\x01\xFF]]>";
    Mark wrong = failed(1, text);
    wrong.reason = wrong.origin = wrong.mistake->pattern = text;
    wrong.note = text + '2';
    ClassMarks marks = class_of(
        {{{text, text + '2', text, text, true}, {text}, {wrong, mark("undecided", {}, text)}}});
    marks.notes = {text};
    marks.title = marks.exercises[0].title = text;
    Reports reports;
    reports.details = {text, text};
    reports.write(marks);
    for (const std::string& name : {std::string("index.html"), std::string("junit.xml"),
                                    "feedback/" + page_file_names(marks.students).front()}) {
      const std::string written = reports.read(name);
      CAPTURE(name);
      CHECK(support::contains(written, "&quot;&#39;&gt;&lt;script&gt;[U+0001]\uFFFD]]&gt;"));
      CHECK(occurrences(written, "<script") + occurrences(written, "\x01") +
                occurrences(written, "\xFF") ==
            0);
      CHECK(support::contains(written, "default-src 'none'") == name.ends_with(".html"));
    }
  }

  TEST_CASE("file names are safe, differ in more than case, and ignore who else is in the class") {
    std::vector<StudentMarks> students;
    for (const char* key :
         {"ada", "Ada", "ADA", "a b", "a-b", "a/b", "../x", ".", "", "con", "王"}) {
      students.push_back(student(key));
    }
    students.push_back(student(std::string(300, 'a') + '1'));
    students.push_back(student(std::string(300, 'a') + '2'));
    const std::vector<std::string> names = page_file_names(students);
    std::set<std::string> without_case;
    for (std::size_t at = 0; at < names.size(); ++at) {
      std::string name = names[at];
      CHECK(name == page_file_names({students[at]}).front());
      CHECK(name.find_first_of("./\\ :") == name.size() - 5);
      CHECK((name.size() > 5 && name.size() < 100 && name != "con.html"));
      for (char& letter : name) letter = static_cast<char>(std::tolower(letter & 0xFF));
      CHECK(without_case.insert(name).second);
    }
    CHECK(names.front() == "ada.html");
  }

  TEST_CASE("the same marks give the same bytes in any folder") {
    Reports reports;
    reports.write(class_of({student("ada", failed(0))}));
    Reports elsewhere;
    elsewhere.write(class_of({student("ada", failed(0))}));
    for (const char* name : {"index.html", "feedback/ada.html", "grades.json", "junit.xml"}) {
      CHECK(reports.read(name) == elsewhere.read(name));
    }
  }

  TEST_CASE("the statistics leave flagged marks out") {
    Mark untouched = failed(0, "unwritten output");
    untouched.status = support::Status::not_started;
    const ClassMarks marks =
        class_of({student("a"), student("b", failed(9.99, "race")),
                  student("c", failed(6, "race"), failed(0)), student("d", untouched, failed(0)),
                  student("e", flagged())});
    const Distribution spread = distribution_of(marks);
    CHECK(spread.bars == std::array{1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1});
    CHECK(spread.median == doctest::Approx((6 + 19.99) / 2));
    CHECK(spread.mean == doctest::Approx(45.99 / 4));

    const std::vector<StudentGroup> mistakes = common_mistakes(marks, 0);
    REQUIRE(mistakes.size() == 2);
    CHECK(mistakes[0].what == "Race");
    CHECK(mistakes[0].students == std::vector<std::size_t>{1, 2});
    CHECK(mistakes[1].what == "Not started");

    Reports reports;
    reports.write(marks);
    const std::string page = reports.read("index.html");
    CHECK(support::contains(page, "<b>25%</b> passed: 1 of 4; 1 not marked"));
    CHECK(page.find("The simulator lacks tex2D.") < page.find("<svg"));
  }
}

}  // namespace instructor::sample
