#include "process/sandbox/view.hpp"

#include <link.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "support/course_headers.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace process {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

Paths listed_in(const char* variable) {
  const char* value = std::getenv(variable);
  Paths paths;
  for (const std::string& name : support::split_at(value != nullptr ? value : "", ":")) {
    std::error_code missing;
    if (const fs::path path = fs::canonical(name, missing); !missing) paths.insert(path);
  }
  return paths;
}

/// The parts of an installation that a compiler needs. `share` and `src` are not among them.
void add_installation(const fs::path& prefix, Paths& paths) {
  for (const char* part : {"bin", "include", "lib", "lib64", "libexec", "nvvm", "targets",
                           "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"}) {
    paths.insert(prefix / part);
  }
}

/// On a cluster, the C++ library and fmt may each be a module with a prefix of its own. The worker
/// needs none that the grader does not.
void add_loaded_libraries(Paths& paths) {
  const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
    const fs::path file = fs::path(library->dlpi_name).lexically_normal();
    if (file.is_absolute() && !file.filename().string().starts_with("libworkbook")) {
      static_cast<Paths*>(found)->insert(file);
    }
    return 0;
  };
  dl_iterate_phdr(add, &paths);
}

std::vector<fs::path> programs_of(const support::Toolchain& tools) {
  std::vector<fs::path> programs(tools.real_host_programs.begin(), tools.real_host_programs.end());
  programs.insert(programs.end(), {tools.nm, tools.host_compiler, tools.real_nvcc, tools.nvcc});
  return programs;
}

Paths system_paths(const support::Toolchain& tools) {
  Paths paths = listed_in("WORKBOOK_SANDBOX_SHOW");
  paths.insert({"/etc/alternatives", "/etc/ld.so.cache", "/etc/nvcc.profile"});
  for (const char* prefix : {"/", "/usr", "/usr/local"}) add_installation(prefix, paths);
  for (const fs::path& program : programs_of(tools)) {
    for (const fs::path& name : {program.lexically_normal(), fs::weakly_canonical(program)}) {
      paths.insert(name);  // A wrapper need not lie in a `bin`.
      add_installation(name.parent_path().parent_path(), paths);
    }
  }
  add_loaded_libraries(paths);
  std::erase_if(paths, [](const fs::path& path) {
    std::error_code unreadable;
    return !fs::exists(path, unreadable);
  });
  return paths;
}

}  // namespace

std::vector<std::string> bubblewrap_arguments(const Mounts& mounts) {
  std::vector<std::string> arguments;
  Paths made;
  for (const Mount& mount : mounts) {
    // Folders that bubblewrap makes unasked are closed to other users.
    fs::path folder = "/";
    for (const fs::path& part : mount.inside.parent_path().relative_path()) {
      folder /= part;
      if (made.insert(folder).second) arguments.insert(arguments.end(), {"--dir", folder});
    }
    arguments.emplace_back(mount.flag);
    if (!mount.outside.empty()) arguments.push_back(mount.outside);
    arguments.push_back(mount.inside);
  }
  return arguments;
}

Paths course_files(const harness::Manifest& manifest) {
  const support::Exercise& exercise = manifest.exercise;
  const support::Toolchain& tools = manifest.toolchain;
  Paths files = support::headers_for_answers(exercise);
  files.insert({manifest.root / "tools/compile/entry.hpp", tools.sim_library, tools.sim_worker,
                tools.sim_host, tools.warden});
  return files;
}

Mounts system_view(const harness::Manifest& manifest) {
  const Paths shown = system_paths(manifest.toolchain);
  Paths hidden = listed_in("WORKBOOK_SANDBOX_HIDE");
  hidden.merge(listed_in("HOME"));
  hidden.insert({fs::canonical(manifest.root), fs::canonical(manifest.exercise.build_folder())});

  if (manifest.exercise.is_outside()) hidden.insert(fs::canonical(manifest.exercise.root()));

  // By the name inside the sandbox, and so in an order where a folder comes before its content.
  std::map<fs::path, bool> is_shown;
  for (const fs::path& path : shown) {
    is_shown[path] = true;
    const fs::path real = fs::canonical(path);
    for (const fs::path& secret : hidden) {
      if (secret != real && lies_within(secret, real) && fs::is_directory(secret)) {
        is_shown.emplace(path / secret.lexically_relative(real), false);
      }
    }
  }
  Mounts mounts;
  std::vector<std::pair<fs::path, bool>> enclosing;
  for (const auto& [path, shows] : is_shown) {
    while (!enclosing.empty() && !lies_within(path, enclosing.back().first)) enclosing.pop_back();
    if (shows == (!enclosing.empty() && enclosing.back().second)) continue;
    enclosing.emplace_back(path, shows);
    mounts.push_back(shows ? Mount{"--ro-bind", path} : Mount{"--tmpfs", path, ""});
  }
  return mounts;
}

std::string toolchain_path(const support::Toolchain& tools) {
  std::string path;
  for (const fs::path& program : programs_of(tools)) {
    // The system's folders come last, or its g++ and binutils would stand in for the chosen ones.
    const fs::path folder = program.parent_path().lexically_normal();
    if (folder != "/usr/bin" && folder != "/bin") path += folder.string() + ':';
  }
  return path + "/usr/bin:/bin";
}

}  // namespace process
