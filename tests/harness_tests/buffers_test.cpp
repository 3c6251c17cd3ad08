// Every kind of argument, carried to real code on the simulator and back.
#include <numeric>

#include "exercise/manifest.hpp"
#include "grader/judge/judge.hpp"
#include "grader/workers.hpp"
#include "harness/cases.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

using namespace harness;
using support::contains;
using support::TempFolder;
using support::write_file;

namespace {

/// Compiles a function `task` once, and judges cases on it.
class Answer {
 public:
  Answer(const std::string& declaration, const std::string& code)
      : manifest_(read_manifest(BUILD_FOLDER "/manifest.json", "vector_add")) {
    manifest_.exercise.name = "task";
    manifest_.exercise.task = scratch_.path("task.hpp");
    write_file(manifest_.exercise.task, declaration + ";\n");
    write_file(scratch_.path("task.cu"), code);
    module_ = compile::compile_answer(manifest_, {scratch_.path("task.cu"), ""}, scratch_);
    REQUIRE_MESSAGE(!module_.problem, module_.problem->message);
  }

  /// "KIND: MESSAGE" of the first finding, or "" for a pass.
  std::string judge(Case& test) const {
    Runner debug(setup(WorkerKind::debug));
    return judge(test, debug);
  }

  std::string judge(Case& test, Runner& debug) const {
    Runner optimised(setup(WorkerKind::optimised));
    const Findings findings = judge_on_simulator(test, debug, optimised).findings;
    return findings.empty() ? "" : findings[0].kind + ": " + findings[0].message;
  }

  RunnerSetup setup(WorkerKind kind) const {
    return worker_setup(kind, manifest_.toolchain, module_, {}, scratch_);
  }

 private:
  harness::Manifest manifest_;
  TempFolder scratch_;
  compile::Module module_;
};

}  // namespace

TEST_SUITE_BEGIN("buffers");

TEST_CASE("pitched bytes") {
  const Answer answer("void task(const unsigned char*, unsigned char*, unsigned long, int, int)",
                      R"(
    __global__ void copy(const unsigned char* in, unsigned char* out, size_t pitch, int cols) {
      out[blockIdx.x * pitch + threadIdx.x] = in[blockIdx.x * pitch + threadIdx.x % cols];
    }
    void task(const unsigned char* in, unsigned char* out, size_t pitch, int cols, int threads) {
      copy<<<3, threads>>>(in, out, pitch, cols);
    })");
  const auto with_threads = [&](int threads) {
    Case test(matrix(3, 5).measured(), 1);
    const std::vector<unsigned char> pixels = test.random.bytes(15);
    test.call<void(const unsigned char*, unsigned char*, std::size_t, int, int)>(
        input("in", pixels).pitched(5, 32), output("out", pixels).pitched(5, 32), 32, 5, threads);
    return answer.judge(test);
  };
  CHECK(with_threads(5) == "");
  CHECK(contains(with_threads(4), "the first at out[0][4] and the last at out[2][4]"));
  CHECK(with_threads(6).starts_with("modified-padding"));
}

TEST_CASE("the time of all cases together can be limited") {
  const Answer answer("void task(int*)", R"(
    #include <ctime>
    __global__ void set(int* out) { *out = 7; }
    void task(int* out) {
      for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 4;) {}
      set<<<1, 1>>>(out);
    })");
  const auto second_verdict = [&](double total_seconds) {
    RunnerSetup setup = answer.setup(WorkerKind::debug);
    setup.total_seconds = total_seconds;
    Runner debug(setup);
    Case test(matrix(1, 1), 1);
    test.call<void(int*)>(output("out", std::vector<int>{7}));
    answer.judge(test, debug);
    return answer.judge(test, debug);
  };
  CHECK(second_verdict(100) == "");
  CHECK(second_verdict(0.05).starts_with("timeout"));
}

TEST_CASE("jagged device rows and a 64-bit total") {
  const Answer answer("void task(const int* const*, const int*, long long*, int)", R"(
    __global__ void add(const int* const* a, const int* lengths, long long* total, int mistake) {
      const int row = threadIdx.x;
      long long sum = 0;
      for (int col = 0; col < lengths[row] + (mistake == 1 && row == 3); ++col) sum += a[row][col];
      atomicAdd((unsigned long long*)total, sum);
      if (mistake == 3) ((const int**)a)[row] = lengths;
    }
    void task(const int* const* a, const int* lengths, long long* total, int mistake) {
      if (mistake != 2) cudaMemset(total, 0, sizeof *total);
      add<<<1, 4>>>(a, lengths, total, mistake);
    })");
  const auto with_mistake = [&](int mistake) {
    Case test(length(7).measured(), 1);
    const std::vector<int> lengths = {2, 0, 4, 1};
    const std::vector<int> cells = test.random.ints(7, -2'000'000'000, -1'000'000'000);
    test.call<void(const int* const*, const int*, long long*, int)>(
        input("a", cells).as_rows(lengths), input("lengths", lengths),
        scalar_output("total", std::accumulate(cells.begin(), cells.end(), 0LL)), mistake);
    return answer.judge(test);
  };
  CHECK(with_mistake(0) == "");
  const std::string overrun = with_mistake(1);
  CHECK_MESSAGE((overrun.starts_with("out-of-bounds") && contains(overrun, "a[3]")), overrun);
  CHECK(with_mistake(2).starts_with("uninitialized"));
  CHECK(with_mistake(3).starts_with("modified-input: The table"));
}

TEST_CASE("host tables of host rows") {
  const Answer answer("void task(const int* const*, int* const*, int)", R"(
    __global__ void twice(int* row) { row[threadIdx.x] *= 2; }
    void task(const int* const* a, int* const* c, int launches) {
      int* device;
      cudaMalloc(&device, 3 * sizeof(int));
      for (int row = 0; row < 4; ++row) {
        cudaMemcpy(device, a[row], 3 * sizeof(int), cudaMemcpyHostToDevice);
        if (row < launches) twice<<<1, 3>>>(device);
        cudaMemcpy(c[row], device, 3 * sizeof(int), cudaMemcpyDeviceToHost);
        for (int col = 0; row >= launches && col < 3; ++col) c[row][col] *= 2;
      }
      cudaFree(device);
    })");
  const auto with_launches = [&](int launches) {
    Case test(matrix(4, 3).measured(), 1);
    const std::vector<int> a = test.random.ints(12, 1, 1000);
    test.call<void(const int* const*, int* const*, int)>(
        input("a", a).as_rows(4, 3).on_host(),
        output("c", elementwise_sum(a, a)).as_rows(4, 3).on_host(), launches);
    return answer.judge(test);
  };
  CHECK(with_launches(4) == "");
  CHECK(with_launches(3).starts_with("budget"));
}

TEST_SUITE_END();
