#include "gradescope/permissions.hpp"

#include <vector>

namespace instructor {
namespace {

namespace fs = std::filesystem;

void close_to_others(const fs::path& path) {
  if (is_symlink(path)) return;
  permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove);
}

/// Its folders can be passed through, but not listed.
void open_to_others(const fs::path& path, const fs::path& source) {
  const fs::path inside = weakly_canonical(path).lexically_relative(source);
  if (inside.empty() || *inside.begin() == "..") return;
  fs::path step = source;
  for (const fs::path& part : inside) {
    permissions(step, fs::perms::others_exec, fs::perm_options::add);
    step /= part;
  }
  const bool runs = (status(step).permissions() & fs::perms::owner_exec) != fs::perms::none;
  permissions(step, runs ? fs::perms::others_read | fs::perms::others_exec : fs::perms::others_read,
              fs::perm_options::add);
}

bool is_chapter_header(const fs::path& file, const support::Manifest& manifest) {
  const bool is_header =
      file.extension() == ".hpp" || file.extension() == ".cuh" || file.extension() == ".h";
  return is_header && *file.lexically_relative(manifest.root).begin() == "chapters";
}

}  // namespace

void close_sources(const fs::path& source, const support::Manifest& manifest) {
  const support::Toolchain& tools = manifest.toolchain;
  std::vector<fs::path> needed = {tools.sim_library, tools.sim_worker, tools.sim_host, tools.warden,
                                  manifest.root / "tools/compile/entry.hpp"};
  close_to_others(source);
  for (fs::recursive_directory_iterator entry(source), end; entry != end; ++entry) {
    const fs::path& path = entry->path();
    if (is_directory(path) && exists(path / "conda-meta")) {
      entry.disable_recursion_pending();
      needed.push_back(path);
    } else {
      close_to_others(path);
      if (is_chapter_header(path, manifest)) needed.push_back(path);
    }
  }
  for (const fs::path& path : needed) open_to_others(path, source);
}

void close_all_but_sources(const fs::path& root) {
  for (const fs::path& path : fs::directory_iterator(root)) {
    if (path.filename() != "source") close_to_others(path);
  }
  permissions(root, fs::perms::group_write | fs::perms::others_write, fs::perm_options::remove);
  permissions(root, fs::perms::others_exec, fs::perm_options::add);
}

}  // namespace instructor
