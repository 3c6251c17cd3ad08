/// @file
/// A page of GitHub's Markdown, as the tree that GitHub's own parser makes of it.
#pragma once

#include <cmark-gfm.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace book {

using Node = cmark_node*;

class Markdown {
 public:
  explicit Markdown(const std::string& text);

  Node root() const { return root_.get(); }
  /// Any HTML in the tree is passed on as it is.
  std::string html_of(Node node) const;
  /// Of each heading, as GitHub makes them.
  std::map<Node, std::string> anchors() const;

 private:
  std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_;
  std::unique_ptr<cmark_node, void (*)(Node)> root_;
};

/// The node and all below it, each before its children.
std::vector<Node> nodes_in(Node top);

/// Without any markup.
std::string words_of(Node top);

/// The first top-level heading as plain text, or "".
std::string markdown_title(const std::string& markdown);

}  // namespace book
