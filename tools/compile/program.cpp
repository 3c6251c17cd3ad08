#include "compile/program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compile/compiler_output.hpp"
#include "compile/cuda_libraries.hpp"
#include "compile/linker_output.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace compile {
namespace {

constexpr std::uint64_t most_compiler_mb = 4096;

support::Error tool_fault(const std::string& tool, const ToolRun& run) {
  return support::Error(
      fmt::format("{} failed and named no mistake in the program.\n{}"
                  "Check that there is free memory and disk space, then run `selftest`.",
                  tool, support::quoted_tail(run.said(), 10)));
}

sim::Finding undefined_symbol(const std::string& symbol, const sim::SourceLine& where) {
  if (symbol == "main") {
    return compile_error(where, "`run` takes a whole program, and this file has no `main`.",
                         "If it answers an exercise, use: check EXERCISE --file " +
                             support::shell_word(support::shown_path(where.file)),
                         "no main function");
  }
  return compile_error(where, fmt::format("`{}` is used but never defined.", symbol),
                       "`run` builds one file and links no other library. Define it in this file, "
                       "with the same parameters as its declaration.",
                       "link error");
}

struct Architectures {
  std::string simulated;
  std::string real;            ///< Of the build that people run, whose registers and stack count.
  bool may_be_hopper = false;  ///< If the file needs that.
};

Program build_program(const Workshop& workshop, const fs::path& source, bool optimized,
                      const Architectures& gpus) {
  const support::Toolchain& tools = workshop.toolchain;
  const Words input = joined({tools.lambda_flags, write_includer("", source, workshop.scratch)});
  const auto command = [&](const Words& flags, const std::string& gpu, const char* output) {
    return workshop.nvcc(joined({for_architecture(flags, gpu), input, {"-o", output}}));
  };
  ToolRun nvcc(workshop, command(optimized ? tools.sim_object_flags : tools.sim_debug_object_flags,
                                 gpus.simulated, "program.o"));
  std::optional<ToolRun> machine_code;
  if (!optimized || gpus.real != gpus.simulated) {
    Words flags = tools.sim_object_flags;
    std::ranges::replace(flags, std::string("-c"), std::string("-cubin"));
    machine_code.emplace(workshop, command(flags, gpus.real, "program.cubin"));
  }
  const bool has_compiled = nvcc.succeeds();
  if (!has_compiled && gpus.may_be_hopper && may_need_hopper(nvcc.said())) {
    machine_code.reset();
    return build_program(workshop, source, optimized,
                         {support::hopper_architecture, support::hopper_architecture});
  }
  if (!has_compiled && !workshop.is_cpp20 && may_need_cpp20(nvcc.said())) {
    machine_code.reset();
    Workshop newer = workshop;
    newer.is_cpp20 = true;
    return build_program(newer, source, optimized, gpus);
  }
  Program program{read_messages(nvcc.said(), source, Subject::program)};
  if (!has_compiled) {
    if (program.errors.empty()) throw tool_fault("nvcc", nvcc);
    return program;
  }

  if (machine_code) machine_code->succeeds();
  program.resources = workshop.scratch / "resources.txt";
  support::write_file(program.resources,
                      resources_in((machine_code ? *machine_code : nvcc).said()));

  // This is the link that `nvcc -cudart none` would do, without its device link and its quoting.
  const fs::path file = workshop.scratch / "bin" / source.stem();
  fs::create_directory(file.parent_path());
  ToolRun linker(workshop,
                 {{tools.host_compiler, "program.o", tools.sim_library, "-Xlinker", "-rpath",
                   "-Xlinker", tools.sim_library.parent_path(), "-Wl,--allow-shlib-undefined",
                   "-pthread", "-ldl", "-lrt", "-o", file}});
  if (linker.succeeds()) program.file = file;
  program.errors = read_linker_messages(linker.said(), source);
  if (program.file.empty() && program.errors.empty()) throw tool_fault("the linker", linker);
  return program;
}

Workshop workshop_in(const support::Toolchain& toolchain, const fs::path& folder) {
  return {toolchain, folder, std::min(most_compiler_mb, process::machine_memory_mb() / 2)};
}

}  // namespace

Program compile_program(const support::Toolchain& toolchain, const fs::path& source, bool optimized,
                        const fs::path& folder, const std::string& architecture) {
  try {
    return build_program(workshop_in(toolchain, folder), source, optimized,
                         {architecture, architecture, architecture.empty()});
  } catch (const OverLimit& limit) {
    return {{{exhausted_tool(source, limit.what())}, {}, {}}};
  }
}

Program compile_for_profile(const support::Toolchain& toolchain, const fs::path& source,
                            const fs::path& folder, const sim::Card& card) {
  find_nvdisasm(toolchain);
  const Workshop workshop = workshop_in(toolchain, folder);
  Program program = build_program(
      workshop, source, true,
      {simulated_architecture(card), std::string(card.architecture), is_hopper(card)});
  if (program.file.empty()) return program;
  program.machine_code = translate_for_card(workshop, folder / "program.o", card);
  // A file can have other code for a newer card, which takes other registers. The later line
  // counts. A library's kernels have other names there.
  const fs::path& resources = program.machine_code.resources;
  support::write_file(resources, support::read_needed_file(resources) +
                                     support::read_needed_file(program.resources));
  return program;
}

std::vector<sim::Finding> read_linker_messages(std::string_view output, const std::string& source) {
  std::vector<sim::Finding> errors;
  std::vector<sim::Finding> limits;
  for (const auto& [symbol, where] : undefined_symbols(output, source)) {
    const std::string_view library = library_of_symbol(symbol);
    if (library.empty()) {
      errors.push_back(undefined_symbol(symbol, where));
    } else {
      limits.push_back(unsupported(
          where, symbol, fmt::format("The simulator does not have {}, from {}.", symbol, library)));
    }
  }
  return errors.empty() ? limits : errors;
}

}  // namespace compile
