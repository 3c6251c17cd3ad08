/// @file
/// A profile as one web page, which needs no other file and no script.
#pragma once

#include "profile/profiled.hpp"

namespace cli {

std::string profile_page(const Profiled& profiled);

}  // namespace cli
