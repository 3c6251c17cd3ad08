// Whose files are whose.
#include <doctest/doctest.h>

#include "classroom.hpp"

namespace classroom {
namespace {

/// Reads the class as a folder, and checks that zipping or wrapping it changes no submission.
instructor::Download read_every_way(Classroom& room, const Files& files) {
  instructor::Download plain = room.read_folder(files);
  const Files wrapped = under("export", files) + Files{{"__MACOSX/export/._a", "x"}};
  for (auto other : {room.read_zip(files), room.read_zip(wrapped), room.read_folder(wrapped)}) {
    other.notes = plain.notes;
    CHECK(described(other) == described(plain));
  }
  return plain;
}

}  // namespace

TEST_SUITE_BEGIN("layouts");

TEST_CASE_FIXTURE(Classroom, "a folder or a zip for each student") {
  const auto download = read_every_way(
      *this, under("clone", workbook(code("clone"))) +
                 Files{{"O'Name, Zoë \"Z\"/vector_add.cu", code("quoted")},
                       {"Case/vector_add.cu", code("upper")},
                       {"case/vector_add.cu", code("lower")},
                       {"empty", "", File::Type::folder},
                       {"build/vector_add.cu", code("named like a skipped folder")},
                       {"first.last.tar.gz", packed({{"vector_add.cu", code("tar")}}, "tar.gz")},
                       {"both.zip", packed({{"vector_add.cu", code("both")}})},
                       {"both/saxpy.cu", code("both", "saxpy")},
                       {"loose.cu", code("loose")},
                       {"vector_add.cu", code("nobody's")},
                       {"roster.csv", "name"},
                       {".DS_Store", "x"}});
  CHECK(download.layout == "folders");
  CHECK(keys_of(download) ==
        "Case | O'Name, Zoë \"Z\" | both | build | case | clone | empty | first.last | loose");
  CHECK(outcome(download, "Case") == code("upper"));
  CHECK(outcome(download, "case") == code("lower"));
  CHECK(outcome(download, "clone") == code("clone"));
  CHECK(outcome(download, "empty") == "missing");
  CHECK(outcome(download, "first.last") == code("tar"));
  CHECK(outcome(download, "both") == code("both"));
  CHECK(outcome(download, "both", "saxpy") == code("both", "saxpy"));
  CHECK(outcome(download, "loose") == code("loose"));
  CHECK(outcome(download, "build") == code("named like a skipped folder"));
  CHECK_SAYS(all_notes(download.notes), "`roster.csv` is nobody's");
  CHECK_SAYS(all_notes(download.notes), "`vector_add.cu` is nobody's");
  CHECK_SAYS(all_notes(download.notes), "`Case` and `case` differ only in case");
}

TEST_CASE_FIXTURE(Classroom, "a class of one is not taken for a wrapper") {
  for (const Files& files :
       {Files{{"vector_add.cu", code("a")}}, Files{{"hw/src/vector_add.cu", code("a")}},
        Files{{"vector_add/main.cu", code("a")}, {"saxpy/main.cu", code("a", "saxpy")}},
        Files{{"hw.zip", packed({{"vector_add.cu", code("a")}})}}, workbook(code("a")),
        under("cuda-workbook", workbook(code("a")))}) {
    CHECK(outcome(read_folder(under("only", files)), "only") == code("a"));
    CHECK(outcome(read_zip(under("download/only", files)), "only") == code("a"));
  }
  const Files unclear{{"only/a/vector_add.cu", code("a")}, {"only/b/saxpy.cu", code("a", "saxpy")}};
  CHECK_SAYS(all_notes(read_folder(unclear).notes), "use `--layout folders`");
  request.layout = "folders";
  CHECK(keys_of(read_folder(unclear)) == "only");
}

TEST_CASE_FIXTURE(Classroom, "students whose names read the same stay apart") {
  const auto download = read_folder({{"a\n/vector_add.cu", code("1")},
                                     {"a\t/vector_add.cu", code("2")},
                                     {"linked", "a\t", File::Type::link}});
  CHECK(outcome(download, "a\uFFFD") == code("2"));
  CHECK(outcome(download, "a\uFFFD (2)") == code("1"));
  CHECK(outcome(download, "linked") == "undecided");
}

TEST_CASE_FIXTURE(Classroom, "Canvas") {
  const Files files{
      {"samename_101_9001_vector_add.cu", code("101")},
      {"samename_101_9002_saxpy-1.cu", code("101", "saxpy")},
      {"samename_LATE_102_9003_01_vector_add-2.cu", code("102")},
      {"again_103_9999_vector_add.cu", code("first")},
      {"again_103_10000_vector_add-1.cu", code("second")},
      {"under_score2_104_9004_hw-1.zip", packed({{"hw/vector_add.cu", code("104")}})},
      {"team_7_105_9005_vector_add.cu", code("105")},
      {"2026_106_9006_20261234_vector_add.cu", code("106")},
      {"müller_107_text.html", "<p>__global__ void k() {} void vector_add(int n) {}</p>"},
      {"link_108_link.html", "<a></a>"},
      {"_109_9007_report.pdf", "%PDF"},
      {"LATE_anon_aB3x9_9008_vector_add.cu", code("anonymous")},
      {"quiz_taker110_question_55_9009_vector_add.cu", code("110")},
      {"by-email/vector_add.cu", code("added")}};
  const auto download = read_every_way(*this, files);
  CHECK(download.layout == "canvas");
  CHECK(keys_of(download) ==
        "109 | 2026_106 | again_103 | anon_aB3x9 | by-email | link_108 | müller_107 | "
        "quiz_taker110 | samename_101 | samename_102 | team_7_105 | under_score2_104");
  for (const auto& [student, answers, notes, documents, others, entries] : download.submissions) {
    CHECK(student.is_late == (student.id == "102" || student.key == "anon_aB3x9"));
    if (student.id.empty() || student.id == "103" || (student.id >= "107" && student.id <= "109")) {
      continue;
    }
    CHECK(outcome(answers.at("vector_add")) == code(student.id));
  }
  CHECK(outcome(download, "samename_101", "saxpy") == code("101", "saxpy"));
  CHECK(outcome(download, "again_103") == code("second"));
  CHECK(submission_of(download, "again_103").answers.at("vector_add").note ==
        "Graded `vector_add-1.cu`, and not `vector_add.cu`, which was uploaded earlier.");
  CHECK(outcome(download, "anon_aB3x9") == code("anonymous"));
  CHECK(outcome(download, "by-email") == code("added"));
  CHECK(outcome(download, "müller_107") == "undecided");
  CHECK(outcome(download, "müller_107", "saxpy") == "missing");
  CHECK(outcome(download, "link_108") == "undecided");
  CHECK(outcome(download, "109") == "missing");
  CHECK(described(read_folder({{"submissions.zip", packed(files)}})) == described(download));
}

TEST_CASE_FIXTURE(Classroom, "numbers in names are not misread as Canvas's") {
  CHECK(keys_of(read_folder({{"a_7_31_01_vector_add.cu", ""}, {"b_8_32_vector_add.cu", ""}})) ==
        "a_7 | b_8");
  const std::string zip = packed({{"vector_add.cu", code("a")}});
  CHECK(keys_of(read_folder({{"hw_1_2026_a.zip", zip}, {"hw_1_2026_b.zip", zip}})) ==
        "hw_1_2026_a | hw_1_2026_b");
  CHECK(read_folder({{"hw_1_2026_a/a.cu", ""}, {"hw_1_2026_b/a.cu", ""}}).layout == "folders");
}

TEST_CASE_FIXTURE(Classroom, "Moodle") {
  const auto download = read_every_way(
      *this, {{"Same Näme_11_assignsubmission_file_/vector_add.cu", code("11")},
              {"Same Näme_11_assignsubmission_onlinetext_/onlinetext.html", "<p>Hello</p>"},
              {"Same Näme_12_assignsubmission_file/src/vector_add.cu", code("12")},
              {"Flat, Form_13_assignsubmission_file_vector_add.cu", code("13")},
              {"Flat, Form_13_assignsubmission_file_saxpy.cu", code("13", "saxpy")},
              {"Text Only_14_assignsubmission_onlinetext/onlinetext.html", "<p>Sorry</p>"},
              {"Group 2_15_assignsubmission_file/a.zip", packed({{"vector_add.cu", code("15")}})},
              {"Default group_assignsubmission_file/vector_add.cu", code("")}});
  CHECK(download.layout == "moodle");
  CHECK(keys_of(download) ==
        "Default group | Flat, Form_13 | Group 2_15 | Same Näme_11 | Same Näme_12 | Text Only_14");
  for (const auto& [student, answers, notes, documents, others, entries] : download.submissions) {
    CHECK(outcome(answers.at("vector_add")) == (student.id == "14" ? "missing" : code(student.id)));
  }
  CHECK(submission_of(download, "Same Näme_12").student.name == "Same Näme");
  CHECK(submission_of(download, "Flat, Form_13").answers.at("saxpy").origin == "saxpy.cu");
}

TEST_CASE_FIXTURE(Classroom, "Gradescope") {
  const std::string metadata = R"(---
submission_1:
  :submitters:
  - :name: "Zo\xEB: First"
    :sid: '007'
    :email: first@example.org
  - :name: !binary |-
      U2Vjw7NuZA==
    :sid:
    :email: second@example.org
  :created_at: 2026-01-01 10:00:00.000000000 Z
  :results:
    output: |+
      :submitters:
      - :name: Forged
    broken: [ "
  :history:
  - :submitters:
    - :name: Former Partner
...
submission_2:
  :score: 0.0
  :submitters:
    - :name: No Folder
      :sid: 8
submission_3:
  :submitters: [ {
)";
  const Files folders{{"submission_1/vector_add.cu", code("1")},
                      {"submission_3/vector_add.cu", code("3")},
                      {"submission_4/vector_add.cu", code("4")}};
  const auto download =
      read_every_way(*this, folders + Files{{"submission_metadata.yml", metadata}});
  CHECK(download.layout == "gradescope");
  CHECK(keys_of(download) ==
        "No Folder_8 | Secónd_second@example.org | Zoë: First_007 | submission_3 | submission_4");
  const auto& first = submission_of(download, "Zoë: First_007");
  CHECK(first.student.id == "007");
  CHECK(first.student.email == "first@example.org");
  CHECK(all_notes(first.notes) == "Handed in by the group `Zoë: First` and `Secónd`.");
  CHECK(outcome(download, "Zoë: First_007") == code("1"));
  CHECK(outcome(download, "Secónd_second@example.org") == code("1"));
  CHECK(outcome(download, "No Folder_8") == "undecided");
  CHECK(outcome(download, "submission_3") == code("3"));
  CHECK_SAYS(all_notes(download.notes), "`submission_3` and `submission_4`");
  CHECK(outcome(read_folder(folders), "submission_1") == code("1"));
}

TEST_CASE_FIXTURE(Classroom, "what is no class gets an error that says what to do") {
  CHECK_SAYS(error_of(temp.path("absent")), "No such file or directory. Name the folder");
  CHECK_SAYS(error_of(folder_of({{".DS_Store", "x"}})), "holds no submissions");
  CHECK_SAYS(error_of(folder_of({{"grades.csv", "x"}})), "only files such as `grades.csv`");
  CHECK_SAYS(error_of(folder_of({{"vector_add.cu", "x"}})), "one student's files");
  CHECK_SAYS(error_of(folder_of(workbook("x"))), "one student's files");
  CHECK_SAYS(error_of(file_of("hw.zip", packed({{"saxpy.cu", "x"}}))), "one student's files");
  CHECK_SAYS(error_of(file_of("vector_add.cu", "x")), "is one file, and not a class");
  CHECK_SAYS(error_of(file_of("class.zip", "<html>Log in</html>")), "no archive");
  request.layout = "moodle";
  CHECK_SAYS(error_of(folder_of({{"a/saxpy.cu", "x"}})), "is named as in the layout `moodle`");
  request.layout = "other";
  CHECK_SAYS(error_of(temp.path()), "`canvas`, `folders`, `gradescope` and `moodle`");
}

TEST_CASE_FIXTURE(Classroom, "earlier results are passed over, and only answers are left behind") {
  const fs::path folder = folder_of({{"a/hw.zip", packed({{"vector_add.cu", code("a")}})},
                                     {"a/out/vector_add.cu", code("result")},
                                     {"b/notes.txt", ""},
                                     {"out/a/vector_add.cu", code("result")},
                                     {"course.yml", ""}});
  request.ignored = {"", folder / "out", folder / "a/out", folder / "course.yml"};
  const auto download = read(folder);
  CHECK(keys_of(download) == "a | b");
  CHECK(download.notes.empty());
  CHECK(outcome(download, "a") == code("a"));
  for (const auto& entry : fs::recursive_directory_iterator(request.staging)) {
    CHECK((entry.is_directory() || entry.path().filename() == "vector_add.cu"));
  }
}

TEST_SUITE_END();

}  // namespace classroom
