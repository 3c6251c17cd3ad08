#include "grader/trace/page.hpp"

#include <fmt/format.h>

#include <set>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/url.hpp"

namespace harness {
namespace {

/// Valid UTF-8 with no `<`, so that nothing in it can end its element or open a comment.
std::string json_for_script(const nlohmann::json& value) {
  std::string text;
  for (const char letter : value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

std::set<std::filesystem::path> page_sources(const std::filesystem::path& folder,
                                             const std::string& extension) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.insert(entry.path());
  }
  return files;
}

/// Each script stays a module of its own, with the name by which the others import it.
std::string page_import_map(const std::filesystem::path& folder) {
  nlohmann::json imports;
  for (const std::filesystem::path& file : page_sources(folder, ".js")) {
    imports["trace/" + file.filename().string()] =
        "data:text/javascript;charset=utf-8," +
        support::url_escaped(support::read_needed_file(file));
  }
  return json_for_script({{"imports", imports}});
}

}  // namespace

std::string trace_page(const std::filesystem::path& sources, const nlohmann::json& data,
                       std::string recording) {
  const std::filesystem::path frame_file = sources / "page.html";
  const std::string frame = support::read_needed_file(frame_file);
  const std::size_t head_end = frame.find("</head>");
  if (head_end == std::string::npos) {
    throw support::Error(fmt::format("{0} is damaged. To get it back: git restore {0}",
                                     support::shell_word(support::shown_path(frame_file))));
  }
  std::string styles;
  for (const std::filesystem::path& file : page_sources(sources, ".css")) {
    styles += support::read_needed_file(file);
  }
  const std::string head = fmt::format(
      "{}<style>\n{}</style>\n<script type=\"importmap\">{}</script>\n"
      "<script type=\"application/json\" id=\"page-data\">{}</script>\n",
      frame.substr(0, head_end), styles, page_import_map(sources), json_for_script(data));
  while (true) {
    std::string page =
        fmt::format("{}<script type=\"application/json\" id=\"recording\">{}</script>\n{}", head,
                    json_for_script(recording), frame.substr(head_end));
    if (page.size() <= most_page_bytes || recording.size() < 100) return page;
    recording.resize(recording.rfind('\n', recording.size() * 3 / 4) + 1);
    recording += "[\"full\"]\n";
  }
}

}  // namespace harness
