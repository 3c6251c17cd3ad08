/// @file
/// Which header declares a name that the compiler did not know.
#pragma once

#include <string>

namespace compile {

/// "" unless the error is one that a forgotten or misspelt `#include` gives.
/// @param line the one that the error is on; some messages do not quote the name
std::string advice_on_headers(const std::string& message, const std::string& line);

}  // namespace compile
