// Answers to vector_add, and what its real grader makes of them.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "process/process.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

constexpr const char* grader = BUILD_FOLDER "/graders/vector_add";
constexpr const char* right_store = "c[i] = a[i] + b[i];";
constexpr const char* launch = "add<<<(n + 255) / 256, 256>>>(a, b, c, n);";
constexpr int kernel_line = 4;
constexpr int host_line = 7;

inline std::string answer(const std::string& kernel, const std::string& host) {
  return "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
         "  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
         "  if (i >= n) return;\n  " +
         kernel + "\n}\nvoid vector_add(const float* a, const float* b, float* c, int n) {\n  " +
         host + "\n}\n";
}

inline std::string before_launch(const std::string& host) {
  return answer(right_store, host + launch);
}

struct Graded {
  int exit_status = 0;
  nlohmann::json result;

  std::string text() const { return result.at("text"); }
  int line() const { return result.at("findings").at(0).at("line"); }

  /// "STATUS KIND", checking that exit status and points agree with it.
  std::string outcome() const {
    const std::string status = result.at("status");
    CHECK(exit_status == (status == "passed" ? 0 : status == "unsupported" ? 2 : 1));
    CHECK(result.at("points") ==
          (status == "passed" ? result.at("max_points") : nlohmann::json(0)));
    const nlohmann::json& findings = result.at("findings");
    return findings.empty() ? status : status + ' ' + findings[0].at("kind").get<std::string>();
  }

  std::string failed_cases() const {
    std::string names;
    for (const nlohmann::json& each : result.at("cases")) {
      if (each.at("passed") == false) names += each.at("name").get<std::string>() + ' ';
    }
    return support::trimmed(names);
  }
};

inline Graded grade_file(const std::string& file, const support::TempFolder& scratch,
                         const std::string& exercise = "vector_add") {
  process::Process process({{BUILD_FOLDER "/graders/" + exercise, "--file", file, "--json"},
                            {{"TMPDIR", scratch.path()}}});
  const int exit_status = process.wait().status;
  const process::Output output = process.take_output();
  REQUIRE_MESSAGE(output.err.empty(), output.err);
  return {exit_status, nlohmann::json::parse(output.out).at("exercises").at(0)};
}

/// An empty `code` stands for a deleted file.
inline Graded grade_code(const std::string& code, const std::string& exercise = "vector_add") {
  const support::TempFolder scratch;
  const std::string file = scratch.path("my $answer.cu");
  if (!code.empty()) support::write_file(file, code);
  Graded graded = grade_file(file, scratch, exercise);
  std::filesystem::remove(file);
  CHECK(std::filesystem::is_empty(scratch.path()));
  return graded;
}
