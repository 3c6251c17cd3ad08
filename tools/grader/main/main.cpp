#include "grader/main/run_grader.hpp"

int main(int argc, char** argv) { return harness::run_grader(argc, argv); }
