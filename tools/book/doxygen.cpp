#include "doxygen.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "html.hpp"
#include "process/process.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace book {
namespace {

constexpr const char* awesome_style = "doxygen-awesome.css";

std::string setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

/// Empty if it is not installed, or not wanted.
fs::path find_awesome_style(const fs::path& doxygen) {
  const std::string chosen = setting("WORKBOOK_BOOK_THEME");
  if (chosen == "plain") return {};
  if (!chosen.empty()) return fs::path(chosen) / awesome_style;
  for (const fs::path& prefix :
       {doxygen.parent_path().parent_path(), fs::path("/usr/local"), fs::path("/usr")}) {
    fs::path style = prefix / "share" / "doxygen-awesome-css" / awesome_style;
    if (fs::exists(style)) return style;
  }
  return {};
}

/// Every name that Doxygen gets is relative to `folder`, so spaces in a path never reach it.
std::string run_in_folder(const fs::path& folder, const fs::path& doxygen, const char* argument) {
  const process::Captured run = process::run_captured({{doxygen, argument}, {}, folder});
  if (run.succeeded()) return run.out;
  throw support::Error(fmt::format("{} failed. Check that it is Doxygen 1.9.4 or later.\n{}",
                                   doxygen.string(), support::quoted_tail(run.out, 15)));
}

/// Doxygen warns of a setting that it does not know.
std::string newer_settings(const std::string& version_text) {
  std::vector<int> version;
  std::istringstream numbers(replaced(version_text, ".", " "));
  for (int number = 0; numbers >> number;) version.push_back(number);
  std::string settings;
  if (version >= std::vector{1, 9, 5}) settings += "HTML_COLORSTYLE = LIGHT\n";
  if (version >= std::vector{1, 9, 8}) settings += "HTML_CODE_FOLDING = NO\n";
  if (version >= std::vector{1, 10}) settings += "HTML_COPY_CLIPBOARD = NO\n";
  return settings;
}

}  // namespace

fs::path find_doxygen() {
  if (const std::string chosen = setting("WORKBOOK_DOXYGEN"); !chosen.empty()) {
    if (support::is_program(chosen)) return fs::absolute(chosen);
  } else {
    if (support::is_program(WORKBOOK_DOXYGEN)) return WORKBOOK_DOXYGEN;
    if (const auto program = support::program_on_path("doxygen")) return *program;
  }
  throw support::Error(
      "the book needs Doxygen, which was not found. Install the package doxygen, with apt or from "
      "conda-forge, or set WORKBOOK_DOXYGEN to its path. The same pages can be read as Markdown, "
      "in chapters/ and docs/.");
}

DoxygenOutput run_doxygen(const fs::path& doxygen, const fs::path& theme, const Files& inputs) {
  const support::TempFolder folder;
  fs::create_directory(folder.path("pages"));
  for (const auto& [name, text] : inputs) support::write_file(folder.path("pages") / name, text);
  fs::copy(theme, folder.path());
  // doxygen-awesome changes Doxygen's own styles, and plain.css takes their place.
  std::string styles = "HTML_STYLESHEET = plain.css\nHTML_EXTRA_STYLESHEET =";
  if (const fs::path style = find_awesome_style(doxygen); !style.empty()) {
    support::write_file(folder.path(awesome_style), support::read_needed_file(style));
    styles = fmt::format("HTML_EXTRA_STYLESHEET = {}", awesome_style);
  }
  styles += " frame.css text.css api.css narrow.css\n";
  support::write_file(folder.path("settings"),
                      support::read_needed_file(theme / "Doxyfile") + styles +
                          newer_settings(run_in_folder(folder.path(), doxygen, "--version")));

  DoxygenOutput output;
  output.warnings =
      support::split_lines(unmasked(run_in_folder(folder.path(), doxygen, "settings")));
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path("html"), ignored)) {
    if (!entry.is_regular_file()) continue;
    output.files[entry.path().filename()] = support::read_needed_file(entry.path());
  }
  return output;
}

}  // namespace book
