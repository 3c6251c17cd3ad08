#include "course/manifest.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "system/error.hpp"

namespace cli {
namespace {

constexpr int manifest_format = 1;

std::string text_at(const nlohmann::json& object, const char* key) {
  return object.at(key).get<std::string>();
}

Exercise parse_exercise(const nlohmann::json& entry) {
  return {.name = text_at(entry, "name"),
          .chapter = text_at(entry, "chapter"),
          .title = text_at(entry, "title"),
          .points = entry.at("points").get<int>(),
          .target = text_at(entry, "target"),
          .grader = text_at(entry, "grader"),
          .starter = text_at(entry, "starter"),
          .solution = text_at(entry, "solution"),
          .task = text_at(entry, "task"),
          .hints = text_at(entry, "hints"),
          .lesson = text_at(entry, "lesson")};
}

Error unusable_manifest(const fs::path& file, const std::string& reason) {
  return Error(fmt::format("cannot use {} ({}). Remove the folder {} and try again.",
                           shown_path(file), reason, shown_path(file.parent_path())));
}

}  // namespace

Manifest read_manifest(const fs::path& file) {
  const auto content = read_file(file);
  if (!content) throw unusable_manifest(file, "it cannot be read");
  try {
    const auto document = nlohmann::json::parse(*content);
    if (document.at("format").get<int>() != manifest_format) {
      throw unusable_manifest(file, "another version wrote it");
    }
    const nlohmann::json& tools = document.at("toolchain");
    Manifest manifest;
    manifest.root = text_at(document, "root");
    manifest.toolchain = {.nvcc = text_at(tools, "nvcc"),
                          .host_compiler = text_at(tools, "host_compiler"),
                          .sim_target = text_at(tools, "sim_target"),
                          .sim_library = text_at(tools, "sim_library")};
    for (const auto& entry : document.at("exercises")) {
      manifest.exercises.push_back(parse_exercise(entry));
    }
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw unusable_manifest(file, error.what());
  }
}

}  // namespace cli
