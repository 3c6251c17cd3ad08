#include "commands/verbs.hpp"
#include "options/parsing.hpp"
#include "system/program.hpp"

int main(int argc, char** argv) {
  return cli::run_program([&] {
    CLI::App app("Hand out the course, and grade a class.", "workbook");
    app.require_subcommand(1);
    cli::Action action;
    instructor::add_verbs(app, action);
    return cli::parse_arguments(app, argc, argv) ? action(cli::open_workspace()) : cli::Exit::ok;
  });
}
