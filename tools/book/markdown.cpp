#include "markdown.hpp"

#include <cmark-gfm-core-extensions.h>

#include <cctype>

namespace book {
namespace {

std::string heading_slug(const std::string& words) {
  std::string slug;
  for (const unsigned char letter : words) {
    if (letter == ' ') slug += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter >= 0x80) {
      slug += static_cast<char>(std::tolower(letter));
    }
  }
  return slug;
}

}  // namespace

Markdown::Markdown(const std::string& text)
    : parser_(cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free),
      root_(nullptr, cmark_node_free) {
  cmark_gfm_core_extensions_ensure_registered();
  for (const char* extension : {"table", "autolink", "strikethrough"}) {
    cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(extension));
  }
  cmark_parser_feed(parser_.get(), text.data(), text.size());
  root_.reset(cmark_parser_finish(parser_.get()));
}

std::string Markdown::html_of(Node node) const {
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(node, CMARK_OPT_NOBREAKS | CMARK_OPT_UNSAFE,
                        cmark_parser_get_syntax_extensions(parser_.get())),
      cmark_get_default_mem_allocator()->free);
  return html.get();
}

std::map<Node, std::string> Markdown::anchors() const {
  std::map<Node, std::string> anchors;
  std::map<std::string, int> uses;
  for (Node node : nodes_in(root())) {
    if (cmark_node_get_type(node) != CMARK_NODE_HEADING) continue;
    const std::string slug = heading_slug(words_of(node));
    const int earlier = uses[slug]++;
    anchors[node] = earlier > 0 ? slug + '-' + std::to_string(earlier) : slug;
  }
  return anchors;
}

std::vector<Node> nodes_in(Node top) {
  std::vector<Node> nodes;
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(top),
                                                                cmark_iter_free);
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  }
  return nodes;
}

std::string words_of(Node top) {
  std::string words;
  for (Node node : nodes_in(top)) {
    if (const char* literal = cmark_node_get_literal(node)) words += literal;
    if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) words += ' ';
  }
  return words;
}

std::string markdown_title(const std::string& markdown) {
  const Markdown page(markdown);
  for (Node node : nodes_in(page.root())) {
    if (cmark_node_get_heading_level(node) == 1) return words_of(node);
  }
  return "";
}

}  // namespace book
