/// @file
/// Cases that run optimised code once, on a worker of their own kind, and judge no budget.
#pragma once

#include "grader/judge/judge.hpp"

namespace harness {

/// @param small_call is made first, so that scratch memory which never grows is too small
CaseResult judge_large(Case& test, Runner& large_card, const std::optional<Request>& small_call);
CaseResult judge_sampled(Case& test, Runner& sampled);

/// For a case that has passed on the usual card.
CaseResult judge_on_small_card(Case& test, Runner& small_card);

}  // namespace harness
