#include "fake_class.hpp"

namespace {

struct RealClass : Folder {
  ShellResult grade(const std::string& limits = "") {
    environment["WORKBOOK_CMAKE"] = "true";  // Other tests are using what it would rebuild.
    const bool has_sandbox = shell("bwrap --unshare-all --ro-bind / / true").status == 0;
    return shell(limits + support::shell_word(BUILD_FOLDER "/workbook-instructor") +
                 " grade class --course course.yml --out out -j 1" +
                 (has_sandbox ? "" : " --no-sandbox"));
  }
};

std::string round_trip(const std::string& kernel, const std::string& launch,
                       const std::string& last) {
  return "__global__ void add(const float* a, const float* b, float* c, int n) {\n"
         "  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * "
         "blockDim.x)\n" +
         kernel + R"(
}
void vector_add_roundtrip(const float* a, const float* b, float* c, int n) {
  float* all;
  const size_t bytes = n * sizeof(float);
  cudaMalloc(&all, 3 * bytes);
  cudaMemcpy(all, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(all + n, b, bytes, cudaMemcpyHostToDevice);
  )" + launch +
         R"((all, all + n, all + 2L * n, n);
  cudaMemcpy(c, all + 2L * n, bytes, cudaMemcpyDeviceToHost);
  )" + last +
         "\n}\n";
}

constexpr const char* sum = "c[i] = a[i] + b[i];";
constexpr const char* in_parallel = "add<<<(n + 255) / 256, 256>>>";

}  // namespace

TEST_SUITE("real_graders") {
  TEST_CASE_FIXTURE(RealClass,
                    "a leak earns as much as a missed budget, if kernels got the results right") {
    const auto hand_in = [&](const std::string& student, const std::string& code) {
      write("class/" + student + "/vector_add_roundtrip.cu", code);
    };
    hand_in("leak", round_trip(sum, in_parallel, ""));
    hand_in("leak-and-host",
            round_trip("{}", in_parallel, "for (int i = 0; i < n; ++i) " + std::string(sum)));
    hand_in("leak-and-wrong", round_trip("c[i] = a[i] - b[i];", in_parallel, ""));
    hand_in("one-thread", round_trip(sum, "add<<<1, 1>>>", "cudaFree(all);"));
    write("course.yml",
          "format: 1\nexercises: [{name: vector_add_roundtrip, points: 10}]\n"
          "partial_credit: {over_budget: 0.5, cases: 0.4}\n");
    CHECK(grade().status == 0);
    CHECK(read("out/grades.csv") ==
          "student,vector_add_roundtrip,total\nleak,5,5\n"
          "leak-and-host,0,0\nleak-and-wrong,0,0\none-thread,5,5\n");
    CHECK_SAYS(read("out/feedback/leak.html"), "The results are right, but memory is not freed.");
  }

  TEST_CASE_FIXTURE(RealClass, "files that cannot be written give no verdict, and none is cached") {
    write("course.yml", "format: 1\n");
    write("class/ann/vector_add_roundtrip.cu", round_trip(sum, in_parallel, "cudaFree(all);"));
    REQUIRE(grade().status == 0);
    write("class/bob/vector_add_roundtrip.cu", round_trip(sum, in_parallel, "cudaFree(all + 0);"));
    CHECK(grade("ulimit -f 400; ").status == 2);
    CHECK(read("out/grades.csv").ends_with("\nann,10,10\n"));
    CHECK(grade().status == 0);
    CHECK(read("out/grades.csv").ends_with("\nann,10,10\nbob,10,10\n"));
  }

  TEST_CASE_FIXTURE(RealClass, "answers of the example class get their marks") {
    for (const std::string student : {"compile-error", "missing-guard", "unsupported"}) {
      write("class/" + student + "/vector_add.cu",
            read(SOURCE_FOLDER "/examples/class/" + student + "/vector_add.cu"));
    }
    // It includes a header of the course by its path from the starter's folder.
    write("class/right/vector_add.cu", read(SOURCE_FOLDER "/solutions/01-vectors/vector_add.cu"));
    write("course.yml",
          "format: 1\nseed: 987654321\nexercises: [{name: vector_add, extra_cases: 777}]\n");
    const ShellResult result = grade();
    INFO(result.out, result.err);
    CHECK(result.status == 2);
    CHECK(read("out/grades.csv") ==
          "student,vector_add,total\ncompile-error,0,0\nmissing-guard,0,0\nright,10,10\n"
          "unsupported,,\n");
    CHECK_SAYS(read("out/feedback/missing-guard.html"), "vector_add.cu:4: out-of-bounds read");
    CHECK_SAYS(read("out/feedback/compile-error.html"), "threadIDx");
    CHECK(shell("grep -r -F -e 987654321 -e \"$TMPDIR\" out").status == 1);
  }
}
