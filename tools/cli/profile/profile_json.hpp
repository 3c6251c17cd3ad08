/// @file
/// What `profile --json` prints. docs/profile.md describes it.
#pragma once

#include "profile/profiled.hpp"

namespace cli {

std::string profile_json(const Profiled& profiled);

}  // namespace cli
