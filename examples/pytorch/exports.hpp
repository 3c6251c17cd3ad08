// nvcc reads this before the answer. With C linkage, the library exports the function under its
// plain name, which is how ctypes looks it up.
#pragma once

extern "C" {
#include "../../chapters/19-language-models/causal_attention/task.hpp"
}
