/// @file
/// Parses the text of a PTX module.
#pragma once

#include <string>

#include "ptx/lexer.hpp"
#include "ptx/module.hpp"

namespace sim::ptx {

/// @throws ParseError
Module parse(std::string text);

}  // namespace sim::ptx
