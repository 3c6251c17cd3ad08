/// @file
/// Notices that a student has worked with another version of one of the course's headers.
#pragma once

#include <string>

#include "intake/contents.hpp"

namespace instructor::intake {

/// An `Answer::doubt`, or "" if every header of the course that the answer needs is as it should
/// be.
std::string doubt_about_headers(const Contents& contents, const support::Exercise& exercise,
                                const fs::path& answer);

}  // namespace instructor::intake
