/// @file
/// What bounds a launch, in words, and what to try. Each piece of advice rests on a count.
#pragma once

#include <string>

#include "report/estimate.hpp"

namespace cli {

struct Advice {
  std::string bound;  ///< A whole sentence, as are the others.
  std::string remedy;
  std::string lesson;  ///< A chapter's folder.
};

Advice advice_for(const sim::Estimate& estimate, const sim::Peaks& peaks);

/// What a `Load` is called in a sentence.
std::string load_title(const std::string& name);

std::string words_for(sim::Doubt doubt);

}  // namespace cli
