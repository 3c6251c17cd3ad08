// What the real vector_add grader says about wrong outputs, and the cases that it exports.
#include "graded.hpp"

using namespace support;

namespace {

std::string pattern_of(const Graded& graded) {
  return graded.result.value("/findings/0/pattern/name"_json_pointer, "none");
}

}  // namespace

TEST_SUITE_BEGIN("explanations");

TEST_CASE("one wrong cell is traced to its thread and line, through a copy") {
  const Graded graded = grade_code(
      answer("c[i] = i == 1000 ? 7 : a[i] + b[i];",
             "float* t; cudaMalloc(&t, n * 4); add<<<(n + 255) / 256, 256>>>(a, b, t, n);"
             "cudaMemcpy(c, t, n * 4, cudaMemcpyDeviceToDevice); cudaFree(t);"));
  CHECK(graded.outcome() == "failed wrong-value");
  CHECK(graded.line() == kernel_line);
  CHECK(contains(graded.result.at("findings").at(0).at("message").get<std::string>(),
                 "c[1000] was written on this line, by thread 232 of block 3."));
  CHECK(contains(graded.text(),
                 "................|................|................|..............X.\n"));
  CHECK(pattern_of(graded) == "none");
}

TEST_CASE("a wrong NaN is traced to its birth, through calls, shuffles and shared memory") {
  const Graded graded = grade_code(
      "__device__ float unused(float x) { return x / x; }\n"
      "__device__ float huge(float x) { return (fabsf(x) + 1e30F) * 1e30F; }\n"
      "__device__ float spoilt(float x) { return huge(x) - huge(x + 1); }\n" +
      answer("__shared__ float s[256]; s[threadIdx.x] = spoilt(a[i]);"
             "const float other = unused(a[i] - a[i]);"
             "c[i] = __shfl_sync(__activemask(), s[threadIdx.x], 0) + (other > 0 ? other : 1);",
             launch));
  CHECK(graded.outcome() == "failed wrong-value");
  CHECK(graded.line() == 3);
  CHECK(contains(graded.result.at("findings").at(0).at("message").get<std::string>(),
                 "born on this line, as infinity minus infinity. An infinity came from line 2."));
}

TEST_CASE("a cell that a memset wrote last is traced to the host") {
  const Graded graded =
      grade_code(answer(right_store, std::string(launch) + "cudaMemset(c, 0, 4);"));
  CHECK(graded.line() == host_line);
  CHECK(contains(graded.text(), "No kernel wrote c[0]"));
}

TEST_CASE("an index without blockIdx") {
  const Graded graded =
      grade_code(answer("const int t = threadIdx.x; c[t] = a[t] + b[t];", launch));
  CHECK(pattern_of(graded) == "first-block-only");
  CHECK(contains(graded.result.at("findings").at(0).at("pattern").at("text").get<std::string>(),
                 "must include blockIdx"));
}

TEST_CASE("a position that comes from an atomic is wrong, though it is right in ascending order") {
  const Graded graded =
      grade_code("__device__ int next;\n" +
                 answer("c[atomicAdd(&next, 1)] = a[i] + b[i];",
                        std::string("int zero = 0; cudaMemcpyToSymbol(next, &zero, 4);") + launch));
  CHECK(graded.outcome() == "failed wrong-value");
  CHECK(contains(graded.text(), "depends on the order of threads"));
}

TEST_CASE("the smallest failure is exported as a program of its own") {
  const TempFolder scratch;
  const std::string file = scratch.path("answer.cu");
  write_file(file, answer(std::string("assert(n < 33);") + right_store, launch));
  process::Process exporter({{grader, "--file", file, "--export", "debugger"}});
  REQUIRE(exporter.wait().succeeded());
  const auto exported = nlohmann::json::parse(exporter.take_output().out);
  CHECK(exported.at("case") == "33");

  process::Process alone({exported.at("command").get<std::vector<std::string>>()});
  CHECK(alone.wait().status == 1);
  CHECK(contains(alone.take_output().err, "cudaErrorAssert"));
}

TEST_SUITE_END();
