/// @file
/// Fitting UTF-8 text to a width. Widths are in the terminal's columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cli {

using TextLines = std::vector<std::string>;

/// The lines of any text, made safe to show: tabs are expanded, and control characters and bytes
/// that are not UTF-8 become `?`.
TextLines safe_lines(std::string_view text);

/// Colour takes no room.
int shown_width(std::string_view line);

/// As much of the line as fits. Its colours are kept.
std::string cut_to_width(std::string_view line, int width);

/// With spaces added to fill the width.
std::string padded_to_width(std::string_view line, int width);

/// Breaks a line without colour at its spaces, and within a word only if it must. The later parts
/// keep the indentation.
TextLines wrap_to_width(std::string_view line, int width);

/// Makes one line of each paragraph that was wrapped at about 100 columns, so that it can be
/// wrapped again. Code, tables and maps are left as they are.
TextLines join_paragraphs(const TextLines& lines);

/// All three: safe, joined and wrapped.
TextLines flow_text(std::string_view text, int width);

void append_lines(TextLines& lines, const TextLines& more);

/// With a line end after each.
std::string text_of_lines(const TextLines& lines);

}  // namespace cli
