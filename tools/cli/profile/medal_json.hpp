/// @file
/// A medal in the JSON of `check`, `list` and `profile`.
#pragma once

#include <nlohmann/json.hpp>

#include "course/medal.hpp"

namespace cli {

inline nlohmann::json medal_json(Medal medal) {
  return medal == Medal::none ? nullptr : nlohmann::json(name_of(medal));
}

}  // namespace cli
