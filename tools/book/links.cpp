#include "links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "html.hpp"
#include "markdown.hpp"
#include "support/text.hpp"
#include "support/url.hpp"

namespace book {
namespace {

bool has_ending(const fs::path& file, const std::set<std::string>& endings) {
  return endings.contains(file.extension());
}

bool has_heading(const Page& page, const std::string& anchor) {
  return std::ranges::any_of(Markdown(page.text).anchors(),
                             [&](const auto& heading) { return heading.second == anchor; });
}

Page listing_page(const fs::path& root, const fs::path& file, const Page& parent) {
  const std::string content = support::read_needed_file(root / file);
  const bool is_cpp = has_ending(file, {".cu", ".cuh", ".cpp", ".hpp"});
  const std::string intro =
      file.extension() == ".cu" && support::contains(content, "int main(")
          ? fmt::format("```sh\n./workbook run {}\n```", support::shell_word(file.string()))
          : fmt::format("This is `{}`.", file.string());
  return {.kind = Page::Kind::listing,
          .label = "file-" + label_words(file),
          .title = file.filename(),
          .parent = parent.label,
          .sources = {file},
          .text = fmt::format("{}\n\n`````{}\n{}{}`````\n", intro, is_cpp ? "cpp" : "text", content,
                              content.ends_with('\n') ? "" : "\n")};
}

}  // namespace

Links::Links(fs::path root, Pages& pages, Files& figures)
    : root_(std::move(root)),
      pages_(pages),
      figures_(figures),
      is_whole_course_(fs::exists(root_ / "solutions")) {}

std::string Links::address(const Page& from, int line, const std::string& target) {
  if (support::contains(target, "://") || target.starts_with("mailto:")) return target;
  const std::size_t hash = std::min(target.find('#'), target.size());
  const std::string path = replaced(target.substr(0, hash), "%20", " ");
  const std::string fragment = target.substr(hash);
  const fs::path& source = from.sources[0];
  const fs::path file = path.empty() ? source : (source.parent_path() / path).lexically_normal();
  const auto note = [&](const char* problem) {
    if (is_whole_course_) {
      broken_.push_back(fmt::format("{}:{}: {}: {}", source.string(), line, problem, target));
    }
  };

  std::error_code ignored;
  if (file.is_absolute() || *file.begin() == ".." || !fs::exists(root_ / file, ignored)) {
    note("no such file in the workbook");
    return "";
  }
  if (has_ending(file, {".svg", ".png", ".jpg", ".gif"})) {
    figures_[file] = support::read_needed_file(root_ / file);
    return support::url_escaped(file.string());
  }
  const Page* page = page_or_listing(from, file);
  if (page == nullptr) return "";
  if (file.filename() == "hints.md" && has_heading(*page, "hints")) return page->file() + "#hints";
  if (fragment.size() <= 1 || file.extension() != ".md") return page->file();
  if (has_heading(*page, fragment.substr(1))) return page->file() + fragment;
  note("no such heading");
  return page->file();
}

std::string Links::example_address(const Page& from, const fs::path& file) {
  std::error_code ignored;
  if (file.extension() != ".cu" || file.is_absolute() || !fs::exists(root_ / file, ignored)) {
    return "";
  }
  const Page* page = page_or_listing(from, file.lexically_normal());
  return page == nullptr || page == &from ? "" : page->file();
}

std::string Links::finding_address(const std::string& kind) const {
  const Page* page = page_of("docs/findings/" + kind + ".md");
  return page == nullptr ? "" : page->file();
}

const Page* Links::page_of(const fs::path& file) const {
  for (const Page& page : pages_) {
    for (const fs::path& source : page.sources) {
      if (source == file || source == file / "README.md") return &page;
    }
  }
  return nullptr;
}

const Page* Links::page_or_listing(const Page& from, const fs::path& file) {
  const Page* page = page_of(file);
  if (page != nullptr || !may_list(file)) return page;
  return &pages_.emplace_back(listing_page(root_, file, from));
}

/// Any CUDA file but an example may be somebody's answer to an exercise.
bool Links::may_list(const fs::path& file) const {
  const fs::path real = fs::canonical(root_ / file).lexically_relative(fs::canonical(root_));
  const std::string top = *real.begin();
  if (!fs::is_regular_file(root_ / file) || top == "solutions" || top == "starter" || top == "..")
    return false;
  if (real.extension() == ".cu") {
    return top == "docs" || (top == "chapters" && real.parent_path().filename() == "examples");
  }
  return real == "LICENSE" ||
         has_ending(real, {".cpp", ".hpp", ".cuh", ".cmake", ".sh", ".yml", ".yaml"});
}

}  // namespace book
