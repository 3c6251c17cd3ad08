/// @file
/// Runs the real `workbook trace` in a folder of its own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "process/process.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"

namespace trace_tests {

/// A `vector_add` whose kernel has these statements on line 3.
inline std::string vector_answer(
    const std::string& statements,
    const std::string& host = "add<<<(n + 63) / 64, 64>>>(a, b, c, n);") {
  return "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
         "  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
         statements +
         "\n}\nvoid vector_add(const float* a, const float* b, float* c, int n) {\n  " + host +
         "\n}\n";
}

struct Traced {
  /// @param answer if given, it is saved as answer.cu and traced
  explicit Traced(const std::vector<std::string>& arguments, const std::string& answer = "") {
    process::Command command{
        {BUILD_FOLDER "/workbook", "trace"},
        {{"WORKBOOK_PROGRESS", folder.path("my state/progress.json")}, {"WSL_DISTRO_NAME", ""}},
        folder.path()};
    command.words.insert(command.words.end(), arguments.begin(), arguments.end());
    if (!answer.empty()) {
      support::write_file(folder.path("answer.cu"), answer);
      command.words.insert(command.words.end(), {"--file", "answer.cu"});
    }
    process::Process process(command);
    status = process.wait().status;
    output = process.take_output();
  }

  /// The one page in the default place.
  std::filesystem::path page() const {
    return std::filesystem::directory_iterator(folder.path("my state/traces"))->path();
  }

  support::TempFolder folder;
  int status = 0;
  process::Output output;
};

}  // namespace trace_tests
