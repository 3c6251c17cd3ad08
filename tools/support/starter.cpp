#include "support/starter.hpp"

#include "support/fingerprint.hpp"

namespace support {
namespace {

fs::path original_file(const Exercise& exercise) {
  return is_being_written(exercise) ? exercise.starter : pristine_copy_path(exercise);
}

}  // namespace

fs::path pristine_copy_path(const Exercise& exercise) {
  return exercise.task.parent_path() / "pristine.txt";
}

bool is_being_written(const Exercise& exercise) {
  std::error_code absent;
  return !fs::exists(pristine_copy_path(exercise), absent);
}

std::string original_starter(const Exercise& exercise) {
  return read_needed_file(original_file(exercise));
}

bool is_original_starter(const Exercise& exercise, std::string_view saved) {
  const std::optional<std::string> original = read_file(original_file(exercise));
  return original && fingerprint(*original) == fingerprint(saved);
}

}  // namespace support
