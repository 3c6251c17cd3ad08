#include "scaffold/declaration.hpp"

#include <fmt/format.h>

#include <string_view>

namespace instructor {
namespace {

std::string cmake_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '$') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

std::string declaration_of(const support::Exercise& exercise) {
  return fmt::format("workbook_exercise({} TITLE {} POINTS {}{}{})\n", exercise.name,
                     cmake_string(exercise.title), exercise.points,
                     exercise.architecture == support::default_architecture
                         ? ""
                         : " ARCHITECTURE " + exercise.architecture,
                     exercise.memory_mb == support::default_memory_mb
                         ? ""
                         : fmt::format(" MEMORY_MB {}", exercise.memory_mb));
}

}  // namespace instructor
