#include "debug/gpu_tools.hpp"

#include <doctest/doctest.h>

#include "support/temp_folder.hpp"

TEST_CASE("a tool's own arguments come before the program that it starts") {
  const support::TempFolder toolkit;
  const std::string debugger = toolkit.path("cuda-gdb");
  support::write_file(debugger, "");
  cli::fs::permissions(debugger, cli::fs::perms::owner_all);
  const auto words = cli::under_gpu_tool(cli::gpu_tool_named("cuda-gdb"), toolkit.path("nvcc"),
                                         {"-batch"}, {"worker", "case"});
  CHECK(words.front() == debugger);
  CHECK(std::vector(words.end() - 4, words.end()) ==
        std::vector<std::string>{"-batch", "--args", "worker", "case"});
}

TEST_CASE("a mistyped or missing tool is named, with what to do") {
  CHECK_THROWS_WITH(cli::gpu_tool_named("racechek"), doctest::Contains("Did you mean racecheck?"));
  cli::GpuTool tool = cli::gpu_tool_named("ncu");
  tool.program = "no-such-profiler";
  CHECK_THROWS_WITH(cli::under_gpu_tool(tool, "/nowhere/nvcc", {}, {}),
                    doctest::Contains("nsight-compute"));
}
