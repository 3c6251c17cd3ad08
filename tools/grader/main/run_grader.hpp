/// @file
/// The whole of a grader but for its cases.
#pragma once

namespace harness {

/// The program's own name says which exercise it grades. Returns the exit status.
int run_grader(int argc, char** argv);

}  // namespace harness
