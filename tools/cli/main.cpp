#include <cstdio>
#include <exception>

#include "command_line.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "system/status_line.hpp"

int main(int argc, char** argv) {
  support::catch_interrupts();
  cli::Exit exit = cli::Exit::tool_problem;
  try {
    const cli::Exit result = cli::run_command_line(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw support::Error(
          "could not write all of the output. Check that there is free disk space.");
    }
    exit = result;
  } catch (const support::Interrupted&) {
    support::die_if_interrupted();
  } catch (const std::exception& error) {
    support::die_if_interrupted();  // A closed pipe is both a signal and a failed write.
    cli::warn(error.what());
  }
  support::die_if_interrupted();
  return static_cast<int>(exit);
}
