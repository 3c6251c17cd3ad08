#include <doctest/doctest.h>

#include "instructor_tests/report/sample_class.hpp"
#include "typed/typed_text.hpp"

namespace instructor::sample {
namespace {

StudentMarks enrolled(const Student& who, const Mark& second = passed()) {
  return {who, {}, {passed(), second}};
}

std::string student_rows(const Reports& reports) {
  const std::string sheet = reports.read("canvas.csv");
  return sheet.substr(sheet.find('\n', sheet.find('\n') + 1) + 1);
}

void use_gradebook(Reports& reports, const std::string& text) {
  reports.canvas.gradebook = reports.folder.path("export.csv");
  support::write_file(reports.canvas.gradebook, text);
}

constexpr const char* exported =
    "\xEF\xBB\xBFStudent,ID,SIS User ID,SIS Login ID,Section,Lab 10 (8),Lab 1 (7),Final Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
    "\"Lovelace, Ada\",11,s11,ada@u.edu,A,,,\r\n"
    "\"Li, Wei\",12,s12,wli,A,,,\r\n"
    "\"Li, Wei\",13,s13,wli2,B,,,\r\n"
    "\"Hopper, Grace \"\"G\"\"\",14,s14,grace,B,,EX,\r\n"
    "\"Student, Test\",99,,abc,A,,,\r\n";

}  // namespace

TEST_SUITE("canvas") {
  TEST_CASE("a download from Canvas goes back by ID, without those who are flagged") {
    Reports reports;
    reports.write(class_of({enrolled({"ada_11", "ada", "11", "", false}, failed(0)),
                            enrolled({"bob_12", "bob", "12", "", false}, flagged())},
                           "canvas"));
    CHECK(reports.read("canvas.csv") ==
          "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1\nPoints Possible,,,,,20\n"
          "ada,11,,,,10\n");
    CHECK(reports.warnings ==
          "canvas.csv leaves out 1 student, because a mark is flagged: bob_12.\n");
  }

  TEST_CASE("another system's numbers and shared names lead Canvas to nobody") {
    Reports reports;
    reports.write(class_of({enrolled({"Wei Li 11", "Wei Li", "11", "", false}),
                            enrolled({"Wei Li 12", "Wei Li", "12", "", false}),
                            enrolled({"x", "Points Possible", "13", "", false})},
                           "moodle"));
    CHECK(student_rows(reports) ==
          "Wei Li [Wei Li 11],,,,,20\nWei Li [Wei Li 12],,,,,20\npoints Possible,,,,,20\n");
  }

  TEST_CASE("folders are matched by name, login or number, and the rest is reported") {
    Reports reports;
    use_gradebook(reports, exported);
    reports.write(class_of({student("Wei Li"), student("WLI2"), student("ada_lovelace"),
                            student("s14"), student("stranger")}));
    CHECK(reports.read("canvas.csv") ==
          "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7)\nPoints Possible,,,,,20\n"
          "\"Lovelace, Ada\",11,s11,ada@u.edu,A,20\n\"Li, Wei\",13,s13,wli2,B,20\n");
    for (const char* part :
         {"nobody in the gradebook fits them: stranger.", "excused: s14.",
          "several in the gradebook fit them: Wei Li.", "no submission fits them: Li, Wei."}) {
      CHECK_MESSAGE(support::contains(reports.warnings, part), part);
      CHECK(support::contains(reports.read("index.html"), part));
    }
    CHECK(occurrences(reports.warnings, "\n") == 4);
  }

  TEST_CASE("an address counts for more than a name, and Canvas's ID for everything") {
    Reports reports;
    use_gradebook(reports, exported);
    reports.write(class_of({enrolled({"k", "Wei Li", "", "Ada@U.edu", false})}, "gradescope"));
    CHECK(student_rows(reports) == "\"Lovelace, Ada\",11,s11,ada@u.edu,A,20\n");
    reports.write(class_of({enrolled({"k", "Ada Lovelace", "50", "", false})}, "canvas"));
    CHECK(student_rows(reports).empty());
    reports.write(class_of({enrolled({"k", "Nobody", "11", "", false})}, "moodle"));
    CHECK(student_rows(reports).empty());
  }

  TEST_CASE("pages spell a name from Canvas as the gradebook does") {
    Reports reports;
    use_gradebook(reports, exported);
    reports.write(class_of({enrolled({"liwei_50", "liwei", "50", "", false}),
                            enrolled({"lovelaceada_11", "lovelaceada", "11", "", false})},
                           "canvas"));
    CHECK(support::contains(reports.read("feedback/lovelaceada_11.html"), "Lovelace, Ada"));
    CHECK_FALSE(support::contains(reports.read("feedback/liwei_50.html"), "Li, Wei"));
    CHECK(support::contains(reports.read("grades.csv"), "\nlovelaceada_11,"));

    reports.write(class_of({enrolled({"k", "Nobody", "11", "", false})}, "moodle"));
    CHECK_FALSE(support::contains(reports.read("feedback/k.html"), "Lovelace"));
  }

  TEST_CASE("two submissions never share a row") {
    Reports reports;
    use_gradebook(reports, exported);
    reports.write(class_of({student("11"), student("ada")}));
    CHECK(student_rows(reports).empty());
    CHECK(support::contains(reports.warnings, "all fit Lovelace, Ada in the gradebook: 11; ada."));
  }

  TEST_CASE("an export with semicolons is read, and other points possible are pointed out") {
    Reports reports;
    use_gradebook(reports,
                  "LastName;FirstName;ID;Section;Lab 1 (7)\n"
                  "Points Possible;;;;20,50\nLovelace;Ada;11;A;\n");
    reports.write(class_of({student("Ada Lovelace")}));
    CHECK(student_rows(reports) == "\"Lovelace, Ada\",11,,,A,20\n");
    CHECK(support::contains(reports.warnings, "is out of 20,50, but these marks are out of 20"));
  }

  TEST_CASE("no mark in the gradebook is lowered unasked, and each change is listed") {
    Reports reports;
    use_gradebook(
        reports,
        "Student,ID,Lab 1 (7)\nup,1,12.50\ndown,2,15\nsame,3,10.00\nnew,4,\nword,5,complete\n");
    const ClassMarks marks = class_of({student("down", failed(0)), student("new"),
                                       student("same", failed(0)), student("up"), student("word")});
    reports.write(marks);
    CHECK(student_rows(reports) == "up,1,,,,20\nsame,3,,,,10\nnew,4,,,,20\n");
    CHECK(support::contains(reports.warnings,
                            "changes 1 mark that the gradebook holds: up from 12.5 to 20."));
    CHECK(support::contains(reports.warnings,
                            "allow that: down from 15 to 10; word from \"complete\" to 20."));

    reports.canvas.may_lower = {"down"};
    reports.write(marks);
    CHECK(student_rows(reports) == "up,1,,,,20\ndown,2,,,,10\nsame,3,,,,10\nnew,4,,,,20\n");
    CHECK(support::contains(reports.warnings, "up from 12.5 to 20; down from 15 to 10."));
    reports.canvas.may_lower_all = true;
    reports.write(marks);
    CHECK(student_rows(reports).ends_with("word,5,,,,20\n"));
  }

  TEST_CASE("a gradebook that was saved again gives the clean one's sheet") {
    for (const std::string text :
         {"Student,ID,Lab 1 (7)\nPoints Possible,,20\n\"Müller, Jo\",11,7.5\n",
          "My marks; autumn\n\nsep=,\nSTUDENT ,id,LAB 1 (7) \nPoints Possible,,20\n\n\"Müller, "
          "Jo\",11,7.5\n,,\nTotal,,7.5",
          "Lab 1 (7)\tID\tStudent\r20\t\t    Points Possible\r7.5\t11\tMüller, Jo\r",
          "Student, ID, Lab 1 （7）\nPoints Possible, , ２０\n \"Mu\u0308ller,\u00A0Jo\", 11.0, "
          "7.5e0\n",
          "```csv\nStudent;ID;Lab 1 (7)\n(text);(number);(points)\nPoints Possible;;20,00\nMüller, "
          "Jo;11;7,5\n```\n"}) {
      CAPTURE(text);
      Reports reports;
      use_gradebook(reports, text);
      reports.write(class_of({student("JO MÜLLER")}));
      CHECK(reports.read("canvas.csv") ==
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7)\nPoints Possible,,,,,20\n"
            "\"Müller, Jo\",11,,,,20\n");
      CHECK(reports.warnings ==
            "canvas.csv changes 1 mark that the gradebook holds: JO MÜLLER from 7.5 to 20.\n");
    }
  }

  TEST_CASE("a number is taken as it was meant, or not at all") {
    for (const char* text :
         {"1234.5", "1,234.5", "1.234,5", "1\u00A0234,5", "1234,50", "1'234.5"}) {
      CHECK_MESSAGE(typed_number(text) == 1234.5, text);
    }
    CHECK(typed_number("0,125") == 0.125);
    for (const char* text : {"1,234", "", "nan", "inf", "7 points", "85%", "1,2,3"}) {
      CHECK_MESSAGE(!typed_number(text), text);
    }
  }

  TEST_CASE("settings that cannot work are refused beforehand") {
    Reports reports;
    const auto check = [&] { check_report_settings(reports.folder.path(), reports.canvas); };
    reports.canvas.assignment = "Lab Final Score";
    CHECK_THROWS_WITH(check(), doctest::Contains("\"Final Score\" is reserved"));
    reports.canvas.assignment = "Lab";
    use_gradebook(reports, "name,mark\n");
    CHECK_THROWS_WITH(check(), doctest::Contains("is not a Canvas gradebook"));
    use_gradebook(reports, "Student,ID\nAda,11\nBob,1.23457E+11\n");
    CHECK_THROWS_WITH(check(), doctest::Contains("export.csv:3: the ID 1.23457E+11 was rewritten"));
    use_gradebook(reports, "Student,ID,Section,Lab (1),Lab (2)\n");
    CHECK_THROWS_WITH(check(), doctest::Contains("with its number"));
    reports.canvas = {"Lab (2)", reports.folder.path("canvas.csv")};
    support::fs::rename(reports.folder.path("export.csv"), reports.canvas.gradebook);
    CHECK_THROWS_WITH(check(), doctest::Contains("would replace the gradebook"));
  }
}

}  // namespace instructor::sample
