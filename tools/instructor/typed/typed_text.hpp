/// @file
/// Words and numbers as people type them and spreadsheets save them. All text is in UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace instructor {

/// One spelling for each character (Unicode's NFKC), with no white space at either end.
std::string plain_text(std::string_view text);

/// `plain_text` for comparing: also without letter case, invisible characters and curly quotes.
std::string folded_text(std::string_view text);

/// Takes either decimal sign, and thousands that are set apart. Nothing if it is no finite number,
/// or could be two, as "1,200" could.
std::optional<double> typed_number(std::string_view text);

}  // namespace instructor
