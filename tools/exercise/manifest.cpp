#include "exercise/manifest.hpp"

namespace harness {

Manifest read_manifest(const std::filesystem::path& file, const std::string& exercise) {
  const support::Manifest whole = support::read_manifest(file);
  for (const Exercise& entry : whole.exercises) {
    if (entry.name == exercise) return {whole.root, whole.werror, whole.toolchain, entry};
  }
  throw support::Error(file.string() + " does not list " + exercise + ": run cmake again");
}

}  // namespace harness
