#include "doxygen_page.hpp"

#include <fmt/format.h>

#include <utility>

#include "html.hpp"
#include "markdown.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace book {
namespace {

/// Stands for a block of C++ in the HTML. No Markdown gives it, since it is not UTF-8.
constexpr const char* code_mark = "\xFF";

std::string diff_html(const std::string& diff) {
  std::string html;
  for (const std::string& line : support::split_lines(diff)) {
    const char* tag = line.starts_with('+') ? "ins" : line.starts_with('-') ? "del" : "span";
    html += fmt::format("<{0}>{1}\n</{0}>", tag, html_escaped(line));
  }
  return html;
}

/// The name of an example leads to its listing.
std::string commands_html(const std::string& commands, const Page& page, Links& links) {
  std::string html;
  for (std::size_t at = 0; at < commands.size();) {
    const std::size_t end = commands.find_first_of(" \n", at);
    const std::string word = commands.substr(at, end - at);
    const std::string address = links.example_address(page, word);
    html += address.empty() ? html_escaped(word)
                            : fmt::format("<a href=\"{}\">{}</a>", address, html_escaped(word));
    html += commands[end];
    at = end + 1;
  }
  return html;
}

/// Puts HTML of ours in the place of a node, and around what was in it.
void replace_node(Node node, const std::string& before, const std::string& after = "") {
  const bool is_block = (cmark_node_get_type(node) & CMARK_NODE_TYPE_MASK) == CMARK_NODE_TYPE_BLOCK;
  const auto add_html = [&](const std::string& html) {
    Node added = cmark_node_new(is_block ? CMARK_NODE_HTML_BLOCK : CMARK_NODE_HTML_INLINE);
    cmark_node_set_literal(added, html.c_str());
    cmark_node_insert_before(node, added);
  };
  add_html(before);
  while (Node child = is_block ? nullptr : cmark_node_first_child(node)) {
    cmark_node_insert_before(node, child);
  }
  if (!after.empty()) add_html(after);
  cmark_node_free(node);
}

/// A few harmless tags are kept, and anything else that looks like HTML is shown as it was typed.
std::string allowed_html(const std::string& typed) {
  std::string html = html_escaped(without_spans(typed, "<!--", "-->"));
  for (const std::string tag :
       {"b", "br", "code", "details", "em", "i", "kbd", "sub", "summary", "sup"}) {
    for (const std::string& form : {tag, '/' + tag, tag + '/', tag + " /", tag + " open"}) {
      html = replaced(html, "&lt;" + form + "&gt;", '<' + form + '>');
    }
  }
  return html;
}

/// The tables of mistakes end each row with the kinds of finding that it gets.
bool is_in_cell_of_names(Node code) {
  static const support::Pattern joints("^([, ]|or|and|then)*$");
  Node cell = cmark_node_parent(code);
  if (std::string_view(cmark_node_get_type_string(cell)) != "table_cell") return false;
  for (Node part = cmark_node_first_child(cell); part != nullptr; part = cmark_node_next(part)) {
    const bool is_text = cmark_node_get_type(part) == CMARK_NODE_TEXT;
    if (is_text && joints.match(words_of(part)).empty()) return false;
  }
  return true;
}

class PageWriter {
 public:
  PageWriter(const Page& page, Links& links) : page_(page), links_(links), markdown_(page.text) {}

  std::string write() && {
    rewrite_below(markdown_.root());
    const std::string html =
        replaced(markdown_.html_of(markdown_.root()), "<table>", "<table class=\"markdownTable\">");
    std::string text = fmt::format("# {} {{#{}}}\n\n", masked(html_escaped(page_.title)),
                                   page_.label == "index" ? "mainpage" : page_.label);
    auto code = cpp_blocks_.begin();
    for (const std::string& piece : support::split_at(html, code_mark)) {
      // Doxygen's scanner has a longest line.
      text +=
          "@htmlonly[block] " + replaced(masked(piece), masked("\n"), "\n") + " @endhtmlonly\n\n";
      if (code != cpp_blocks_.end()) text += "@code{.cpp}\n" + *code++ + "@endcode\n\n";
    }
    return text;
  }

 private:
  void rewrite_below(Node parent) {
    for (Node node = cmark_node_first_child(parent); node != nullptr;) {
      Node next = cmark_node_next(node);
      rewrite_below(node);
      rewrite(std::exchange(node, next));
    }
  }

  void rewrite(Node node) {
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_HEADING: return rewrite_heading(node);
      case CMARK_NODE_CODE_BLOCK: return replace_node(node, code_html(node));
      case CMARK_NODE_HTML_BLOCK:
      case CMARK_NODE_HTML_INLINE: return replace_node(node, allowed_html(words_of(node)));
      case CMARK_NODE_LINK:
      case CMARK_NODE_IMAGE: return rewrite_link(node);
      case CMARK_NODE_CODE: return link_finding(node);
      default: return;
    }
  }

  /// Doxygen's own anchors must differ throughout the book, so they cannot be GitHub's.
  void rewrite_heading(Node node) {
    const std::string& anchor = anchors_.at(node);
    const bool is_title =
        cmark_node_get_heading_level(node) == 1 && !std::exchange(has_title_, true);
    std::string html = is_title ? "<a></a>" : markdown_.html_of(node);
    replace_node(node, html.insert(html.find('>'), " id=\"" + anchor + '"'));
  }

  void rewrite_link(Node node) {
    const std::string address = html_escaped(
        links_.address(page_, cmark_node_get_start_line(node), cmark_node_get_url(node)));
    if (address.empty()) return replace_node(node, "");
    if (cmark_node_get_type(node) == CMARK_NODE_LINK) {
      return replace_node(node, "<a href=\"" + address + "\">", "</a>");
    }
    // The caption says what an `alt` would, and the link opens the figure at its full size.
    replace_node(
        node,
        fmt::format(
            R"(<span class="figure"><a href="{0}"><img src="{0}" alt="{1}"/></a><span aria-hidden="true">)",
            address, without_tags(caption_of(node))),
        "</span></span>");
  }

  std::string caption_of(Node image) const {
    std::string html;
    for (Node part = cmark_node_first_child(image); part != nullptr; part = cmark_node_next(part)) {
      html += markdown_.html_of(part);
    }
    return html;
  }

  void link_finding(Node code) {
    const std::string address =
        is_in_cell_of_names(code) ? links_.finding_address(words_of(code)) : "";
    if (address.empty()) return;
    replace_node(code, fmt::format("<a href=\"{}\">{}</a>", address, markdown_.html_of(code)));
  }

  /// Doxygen colours C++, and would misread anything else as C++.
  std::string code_html(Node node) {
    const std::string language = cmark_node_get_fence_info(node);
    const std::string code = words_of(node);
    if (language == "cpp" || language == "cuda" || language == "c++") {
      cpp_blocks_.push_back(code);
      return code_mark;
    }
    if (language == "sh") {
      return "<pre class=\"plain commands\">" + commands_html(code, page_, links_) + "</pre>";
    }
    return "<pre class=\"plain\">" + (language == "diff" ? diff_html(code) : html_escaped(code)) +
           "</pre>";
  }

  const Page& page_;
  Links& links_;
  Markdown markdown_;
  std::map<Node, std::string> anchors_ = markdown_.anchors();
  std::vector<std::string> cpp_blocks_;
  bool has_title_ = false;
};

}  // namespace

std::string page_for_doxygen(const Page& page, Links& links) {
  return PageWriter(page, links).write();
}

}  // namespace book
