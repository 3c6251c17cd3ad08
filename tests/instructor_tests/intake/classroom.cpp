#include "classroom.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>

namespace classroom {

using instructor::Answer;
using instructor::Download;

std::string code(const std::string& mark, const std::string& exercise) {
  return fmt::format(
      "__global__ void kernel(int n) {{ printf(\"{}\"); }}\n"
      "void {}(int n) {{\n  kernel<<<1, 1>>>(n);\n}}\n",
      mark, exercise);
}

std::string starter(const std::string& exercise) { return "// TODO\n" + code("", exercise); }

Files workbook(const std::string& answer) {
  return {{"CMakeLists.txt", "project(workbook)"},
          {"workbook", "#!/bin/sh"},
          {"starter/01-vectors/vector_add.cu", answer},
          {"starter/01-vectors/vector_add.cu.backup-1", code("backup")},
          {"starter/01-vectors/vector_add_roundtrip.cu", code("trip", "vector_add_roundtrip")},
          {"starter/01-vectors/saxpy.cu", starter("saxpy")},
          {"solutions/01-vectors/vector_add.cu", code("solution")},
          {"solutions/01-vectors/saxpy.cu", code("solution", "saxpy")},
          {"chapters/01-vectors/vector_add/right/vector_add.cu", code("right")},
          {"chapters/01-vectors/vector_add/wrong/vector_add.cu", code("wrong")},
          {"chapters/01-vectors/vector_add/bench.cu", code("bench")},
          {"chapters/01-vectors/saxpy/pristine.txt", code("older starter", "saxpy")},
          {"examples/class/all-correct/saxpy.cu", code("example", "saxpy")},
          {"tests/answers/saxpy.cu", code("test", "saxpy")},
          {"build/chapters/saxpy.cu", code("built", "saxpy")},
          {".workbook/backups/saxpy.cu", code("kept", "saxpy")},
          {".git/saxpy.cu", code("git", "saxpy")}};
}

Files under(const std::string& folder, Files files) {
  for (File& file : files) file.path = folder + '/' + file.path;
  return files;
}

Files operator+(Files first, const Files& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string packed(const Files& files, const std::string& extension, const char* options) {
  const support::TempFolder temp;
  const fs::path path = temp.path("packed." + extension);
  const std::shared_ptr<archive> writer(archive_write_new(), archive_write_free);
  REQUIRE(archive_write_set_format_filter_by_ext(writer.get(), path.c_str()) == ARCHIVE_OK);
  REQUIRE(archive_write_set_options(writer.get(), options) == ARCHIVE_OK);
  archive_write_set_passphrase(writer.get(), "used only with the option for encryption");
  REQUIRE(archive_write_open_filename(writer.get(), path.c_str()) == ARCHIVE_OK);
  for (const File& file : files) {
    const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
    const bool has_bytes = file.type == File::Type::regular;
    archive_entry_set_pathname(entry.get(), file.path.c_str());
    archive_entry_set_mode(entry.get(), 0755 | (file.type == File::Type::folder ? AE_IFDIR
                                                : file.type == File::Type::link ? AE_IFLNK
                                                : file.type == File::Type::pipe ? AE_IFIFO
                                                                                : AE_IFREG));
    archive_entry_set_size(entry.get(), has_bytes ? file.bytes.size() : 0);
    if (file.type == File::Type::link) archive_entry_set_symlink(entry.get(), file.bytes.c_str());
    if (file.type == File::Type::hard_link) {
      archive_entry_set_hardlink(entry.get(), file.bytes.c_str());
    }
    REQUIRE(archive_write_header(writer.get(), entry.get()) >= ARCHIVE_WARN);
    if (has_bytes) archive_write_data(writer.get(), file.bytes.data(), file.bytes.size());
  }
  REQUIRE(archive_write_close(writer.get()) == ARCHIVE_OK);
  return support::read_needed_file(path);
}

std::string compressed(const std::string& bytes, const std::string& program) {
  const support::TempFolder temp;
  const fs::path path = temp.path("compressed");
  const std::shared_ptr<archive> writer(archive_write_new(), archive_write_free);
  const std::shared_ptr<archive_entry> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  REQUIRE(archive_write_set_format_raw(writer.get()) == ARCHIVE_OK);
  REQUIRE(archive_write_add_filter_by_name(writer.get(), program.c_str()) == ARCHIVE_OK);
  REQUIRE(archive_write_open_filename(writer.get(), path.c_str()) == ARCHIVE_OK);
  REQUIRE(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
  archive_write_data(writer.get(), bytes.data(), bytes.size());
  REQUIRE(archive_write_close(writer.get()) == ARCHIVE_OK);
  return support::read_needed_file(path);
}

void patch_zip(std::string& zip, std::size_t local_offset, std::size_t directory_offset,
               const std::string& bytes) {
  for (const auto& [signature, offset] :
       {std::pair("PK\3\4", local_offset), std::pair("PK\1\2", directory_offset)}) {
    for (auto at = zip.find(signature); at != std::string::npos; at = zip.find(signature, at + 1)) {
      zip.replace(at + offset, bytes.size(), bytes);
    }
  }
}

Classroom::Classroom() {
  for (const char* name : {"vector_add", "saxpy", "vector_add_roundtrip"}) {
    support::Exercise& exercise = request.course.emplace_back();
    exercise.name = name;
    exercise.chapter = "01-vectors";
    exercise.task = temp.path("chapters/01-vectors") / name / "task.hpp";
    exercise.starter = temp.path(exercise.name + ".cu");
    support::write_file(exercise.starter, starter(name));
  }
  request.graded = {request.course[0], request.course[1]};
}

fs::path Classroom::new_folder() {
  fs::path folder = temp.path(std::to_string(++folders_));
  fs::create_directory(folder);
  return folder;
}

fs::path Classroom::folder_of(const Files& files) {
  fs::path folder = new_folder();
  for (const File& file : files) {
    const fs::path path = folder / file.path;
    fs::create_directories(file.type == File::Type::folder ? path : path.parent_path());
    if (file.type == File::Type::regular) support::write_file(path, file.bytes);
    if (file.type == File::Type::link) fs::create_symlink(file.bytes, path);
    if (file.type == File::Type::pipe) REQUIRE(mkfifo(path.c_str(), 0600) == 0);
  }
  return folder;
}

fs::path Classroom::file_of(const std::string& name, const std::string& bytes) {
  return folder_of({{name, bytes}}) / name;
}

Download Classroom::read(const fs::path& path) {
  request.staging = new_folder();
  return instructor::read_download(path, request);
}

std::string Classroom::error_of(const fs::path& path) {
  try {
    return "no error, but " + keys_of(read(path));
  } catch (const support::Error& error) {
    return error.what();
  }
}

Answer Classroom::answer_of(const Files& files, const std::string& exercise) {
  const fs::path folder =
      folder_of(under("student", files) + Files{{"student", "", File::Type::folder}});
  request.staging = new_folder();
  return instructor::read_submission(folder / "student", request).answers.at(exercise);
}

std::string outcome(const Answer& answer) {
  if (answer.state == Answer::State::found) return support::read_needed_file(answer.file);
  return answer.state == Answer::State::missing ? "missing" : "undecided";
}

std::string outcome(const Download& download, const std::string& key, const std::string& exercise) {
  return outcome(submission_of(download, key).answers.at(exercise));
}

const instructor::Submission& submission_of(const Download& download, const std::string& key) {
  const auto found = std::ranges::find(download.submissions, key,
                                       [](const auto& each) { return each.student.key; });
  REQUIRE_MESSAGE(found != download.submissions.end(), key, " is not among ", keys_of(download));
  return *found;
}

std::string all_notes(const std::vector<std::string>& notes) {
  std::string text;
  for (const std::string& note : notes) text += (text.empty() ? "" : " | ") + note;
  return text;
}

std::string keys_of(const Download& download) {
  std::vector<std::string> keys;
  keys.reserve(download.submissions.size());
  for (const auto& submission : download.submissions) keys.push_back(submission.student.key);
  return all_notes(keys);
}

std::string described(const Download& download) {
  std::string text = download.layout + ": " + all_notes(download.notes) + '\n';
  for (const auto& [student, answers, notes, documents, others, entries] : download.submissions) {
    text += fmt::format("{} ({}, {}, {}, {}): {}\n", student.key, student.name, student.id,
                        student.email, student.is_late, all_notes(notes) + documents);
    for (const auto& [exercise, answer] : answers) {
      text += fmt::format("  {}: {} {} {}\n", exercise, answer.origin, answer.note + answer.doubt,
                          outcome(answer));
    }
  }
  return text;
}

}  // namespace classroom
