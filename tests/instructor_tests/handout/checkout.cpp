#include "checkout.hpp"

cli::Workspace built_workspace() {
  cli::Workspace workspace = cli::open_workspace();
  workspace.manifest = support::read_manifest(BUILD_FOLDER "/manifest.json");
  return workspace;
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const support::Error& error) {
    return error.what();
  }
  return "";
}

std::map<std::string, std::string> snapshot(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().string().substr(folder.string().size() + 1);
    files[entry.is_directory() ? path + '/' : path] = support::read_file(entry).value_or("");
  }
  return files;
}

Checkout::Checkout() : workspace(built_workspace()) {
  const fs::path source = workspace.manifest.root;
  fs::create_directory(root);
  for (const char* entry :
       {"CMakeLists.txt", "LICENSE", "README.md", "chapters", "docs", "environment.yml",
        "solutions", "starter", "tests", "tools", "workbook"}) {
    fs::copy(source / entry, root / entry, fs::copy_options::recursive);
  }
  workspace.manifest.root = root;
  for (support::Exercise& exercise : workspace.manifest.exercises) {
    for (fs::path* path : {&exercise.starter, &exercise.solution, &exercise.task, &exercise.hints,
                           &exercise.lesson}) {
      *path = root / path->lexically_relative(source);
    }
  }
}

void Checkout::write(const fs::path& file, const std::string& content) const {
  fs::create_directories((root / file).parent_path());
  support::write_file(root / file, content);
}

std::string Checkout::read(const fs::path& file) const {
  return support::read_needed_file(root / file);
}

void Checkout::append(const fs::path& file, const std::string& text) const {
  write(file, read(file) + text);
}

std::string Checkout::hand_out(instructor::HandoutOptions options) const {
  if (options.folder.empty()) options.folder = out;
  return refusal([&] { instructor::handout_command(workspace, options); });
}
