#include "scaffold/names.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <string_view>

#include "compile/nvcc.hpp"
#include "course/nearest_match.hpp"
#include "course/own_chapters.hpp"
#include "course/selection.hpp"
#include "course/whole_course.hpp"
#include "support/pattern.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace instructor {
namespace {

// With this many letters, every line of the templates still fits the formatter's width.
constexpr std::size_t longest_name = 40;
constexpr std::size_t longest_chapter = 30;
constexpr std::size_t longest_title = 80;

// Each list has a space before and after every word.
constexpr std::string_view cpp_keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " return short signed sizeof static static_assert static_cast struct switch template this"
    " thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq ";
constexpr std::string_view names_of_libraries =
    " cooperative_groups cub cuda half half2 main nvcuda std thrust ";
// Namespaces that cases see, names in the templates, a chapter's folders, and columns of marks.
constexpr std::string_view names_of_the_workbook =
    " bench doctest fmt harness nlohmann sim support Case Function Shapes block_size expected"
    " for_each_case input output parallel_work square_elements squares_of vector_lengths"
    " exit_on_cuda_error CUDA_CHECK examples figures student total ";
constexpr std::string_view targets_of_cmake = " all clean depend help install package test ";

bool is_listed(std::string_view list, const std::string& name) {
  return support::contains(list, ' ' + name + ' ');
}

support::Error bad_name(const std::string& name, const std::string& reason) {
  return support::Error(fmt::format("an exercise cannot be named '{}': {}. Choose another name.",
                                    support::printable(name), reason));
}

std::vector<std::string> chapter_folders(const cli::Workspace& workspace) {
  std::vector<std::string> chapters;
  for (const cli::fs::path& root : cli::folders_of(workspace)) {
    for (const cli::fs::path& chapter : chapters_in(root)) chapters.push_back(chapter.filename());
  }
  return chapters;
}

bool is_cmake_target(const cli::Workspace& workspace, const std::string& name) {
  const auto folders =
      support::read_file(workspace.build_folder / "CMakeFiles/TargetDirectories.txt");
  return is_listed(targets_of_cmake, name) ||
         support::contains(folders.value_or(""), "/CMakeFiles/" + name + ".dir\n");
}

}  // namespace

std::string chapter_for(const cli::Workspace& workspace, const std::string& name) {
  const std::vector<std::string> chapters = chapter_folders(workspace);
  if (std::string chapter = cli::chapter_named(name, chapters); !chapter.empty()) return chapter;

  static const support::Pattern form("^([0-9]{2})-([a-z][a-z0-9]*([-_][a-z0-9]+)*)$");
  const std::vector<std::string> parts = form.match(name);
  if (parts.empty() || name.size() > longest_chapter) {
    const std::string match = cli::nearest_match(name, chapters);
    throw support::Error(fmt::format(
        "there is no chapter named '{}'.{} A new one takes two digits and a short topic in small "
        "letters, as in 40-sorting.",
        support::printable(name), match.empty() ? "" : " Did you mean " + match + '?'));
  }
  // A number may be shared, since the workbook gains chapters. A slip in typing one is refused.
  for (const std::string& chapter : chapters) {
    const bool is_slip =
        cli::names_chapter(parts[1], chapter) && !cli::nearest_match(name, {chapter}).empty();
    if (!is_slip && !cli::names_chapter(parts[2], chapter)) continue;
    throw support::Error(fmt::format(
        "'{}' already stands for the chapter {}. Name that one, or give the new one another {}.",
        parts[is_slip ? 1 : 2], chapter, is_slip ? "number" : "topic"));
  }
  return name;
}

void check_exercise_name(const cli::Workspace& workspace, const std::string& name) {
  static const support::Pattern form("^[A-Za-z](_?[A-Za-z0-9])*$");
  if (form.match(name).empty()) {
    throw bad_name(name,
                   "it names a function, so it takes a letter and then letters, digits and "
                   "single underscores between them, as in row_sums");
  }
  if (name.size() > longest_name) {
    throw bad_name(name, fmt::format("it has more than {} letters", longest_name));
  }
  if (is_listed(cpp_keywords, name)) throw bad_name(name, "that is a keyword of C++");
  if (is_listed(names_of_libraries, name)) throw bad_name(name, "C++ or CUDA uses that name");
  if (is_listed(names_of_the_workbook, name) || name.starts_with("workbook")) {
    throw bad_name(name, "the workbook itself uses that name");
  }
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    // Students' files are matched to exercises whatever their case.
    if (strcasecmp(exercise.name.c_str(), name.c_str()) == 0) {
      throw bad_name(name, fmt::format("{} already has {}", exercise.chapter, exercise.name));
    }
  }
  // Ninja knows a program by its file's name too.
  for (const std::string& target : {name, "grade_" + name}) {
    if (is_cmake_target(workspace, target)) {
      throw bad_name(name, "the build already has a target named " + target);
    }
  }
}

void check_name_is_undeclared(const support::Toolchain& toolchain, const std::string& name) {
  // An answer has C linkage, so it clashes with the library's function even with no header.
  for (const char* library : {"libc.so.6", "libm.so.6"}) {
    void* const handle = dlopen(library, RTLD_LAZY);
    if (handle == nullptr) continue;
    const bool is_taken = dlsym(handle, name.c_str()) != nullptr;
    dlclose(handle);
    if (is_taken) throw bad_name(name, "the C library has a function or variable of that name");
  }

  // A new type clashes with any other use of its name.
  const support::TempFolder scratch;
  support::write_file(scratch.path("probe.cu"),
                      fmt::format("#include <cassert>\n#include <cerrno>\n#include <cfloat>\n"
                                  "#include <climits>\n#include <csignal>\n#include <cstdint>\n"
                                  "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n"
                                  "#ifdef {0}\n#error {0} is a macro\n#endif\n"
                                  "typedef struct {{}} {0};\n",
                                  name));
  const compile::Workshop workshop{toolchain, scratch.path()};
  compile::ToolRun nvcc(workshop,
                        workshop.nvcc(compile::joined({toolchain.sim_ptx_flags, {"probe.cu"}})));
  if (nvcc.succeeds()) return;
  if (support::contains(nvcc.said(), "probe.cu") && support::contains(nvcc.said(), name)) {
    throw bad_name(name, "CUDA or the C library already declares it");
  }
  throw support::Error("nvcc does not work. The command `doctor` may say why.\n" +
                       support::quoted_tail(nvcc.said(), 5));
}

void check_title(const std::string& title) {
  // CMake, Markdown or Doxygen would take these for more than text.
  constexpr std::string_view special = "\\;|@<>#$`";
  const bool is_plain = std::ranges::none_of(title, [&](char letter) {
    return static_cast<unsigned char>(letter) < ' ' ||
           special.find(letter) != std::string_view::npos;
  });
  if (is_plain && !title.empty() && title.size() <= longest_title) return;
  throw support::Error(fmt::format("--title takes one line of 1 to {} letters, with none of {}",
                                   longest_title, special));
}

}  // namespace instructor
