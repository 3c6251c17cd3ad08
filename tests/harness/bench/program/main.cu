// The timing program. A grader compiles it together with an exercise's bench.cu, and starts it as
//   program ANSWER SOLUTION LIBRARY
// with the paths of two modules and any word for the library. "-" leaves that contender out.
// For a profile it runs on the simulator, as `program MODULE NUMBER`, and calls one module once at
// the size with that number.
// It ends at the first failure, because after one nothing in the process can be trusted.
#include <dlfcn.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>

#include "benchmark.cuh"
#include "message.hpp"
#include "stopwatch.cuh"

namespace bench {
namespace {

using Kind = Message::Kind;
using Entry = void (*)(const std::uint64_t*);
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds warm_up_time(200);
constexpr std::chrono::seconds time_for_each_size(3);
constexpr int fewest_rounds = 5;
constexpr int most_rounds = 51;
constexpr int rounds_on_the_same_data = 10;

struct Contender {
  Role role;
  std::function<void(const Trial&)> call;
};

void send(Kind kind, Role role = {}, double number = 0, const std::string& text = "",
          const std::string& detail = "") {
  Message message{kind, role, number};
  text.copy(message.text.data(), message.text.size() - 1);
  detail.copy(message.detail.data(), message.detail.size() - 1);
  if (write(message_descriptor, &message, sizeof message) != sizeof message) _exit(1);
}

[[noreturn]] void fail(Kind kind, const std::string& detail, const std::string& text) {
  send(kind, {}, 0, text, detail);
  _exit(1);
}

Contender load(Role role, const char* module_path) {
  send(Kind::calling, role);  // A module's constructors run now.
  void* module = dlopen(module_path, RTLD_NOW | RTLD_LOCAL);
  void* entry = module != nullptr ? dlsym(module, "workbook_entry") : nullptr;
  send(Kind::returned, role);
  if (entry == nullptr) throw std::runtime_error(dlerror());
  return {role,
          [entry](const Trial& trial) { reinterpret_cast<Entry>(entry)(trial.arguments.data()); }};
}

std::string figure(double value) {
  std::array<char, 32> text{};
  const bool is_whole = std::abs(value) < 1e18 && value == std::trunc(value);
  std::snprintf(text.data(), text.size(), is_whole ? "%.0f" : "%.9g", value);
  return text.data();
}

void verify(Trial& trial) {
  for (const Buffer& buffer : trial.buffers()) {
    if (trial.guards_hold(buffer)) continue;
    fail(Kind::wrong, "out-of-bounds", "Memory just outside `" + buffer.name + "` was written.");
  }
  for (const Buffer& buffer : trial.buffers()) {
    const Mismatch wrong = buffer.compare();
    if (wrong.count == 0) continue;
    const std::string cell = buffer.name + '[' + std::to_string(wrong.index) + ']';
    const std::string others =
        wrong.count > 1 ? " In all, " + std::to_string(wrong.count) + " cells are wrong." : "";
    if (buffer.use == Buffer::Use::input) {
      fail(Kind::wrong, "modified-input", "The input " + cell + " was changed." + others);
    }
    if (wrong.is_unwritten) {
      fail(Kind::wrong, "unwritten-output", cell + " was not written." + others);
    }
    fail(Kind::wrong, "wrong-value",
         cell + " is " + figure(wrong.found) + ", not " + figure(wrong.wanted) + '.' + others);
  }
}

/// Every call is verified, so an answer cannot be right once and quick afterwards.
double call_once(const Contender& contender, Trial& trial, Stopwatch& stopwatch) {
  send(Kind::calling, contender.role);
  for (const Buffer& buffer : trial.buffers()) {
    if (buffer.reset) buffer.reset();
  }
  double seconds = 0;
  if (const cudaError_t error = stopwatch.time([&] { contender.call(trial); }, seconds)) {
    fail(Kind::cuda_error, cudaGetErrorName(error), cudaGetErrorString(error));
  }
  if (contender.role != Role::copy) verify(trial);
  send(Kind::returned, contender.role);
  return seconds;
}

void run_rounds(const std::vector<Contender>& contenders, Trial& trial, Stopwatch& stopwatch) {
  const auto untimed_round = [&] {
    for (const Contender& contender : contenders) call_once(contender, trial, stopwatch);
  };
  trial.renew();
  untimed_round();  // Loads the kernels; the rounds after it bring the clocks up.
  const Clock::time_point warm = Clock::now() + warm_up_time;
  while (Clock::now() < warm) untimed_round();

  const Clock::time_point end = Clock::now() + time_for_each_size;
  for (int round = 0; round < fewest_rounds || (round < most_rounds && Clock::now() < end);
       ++round) {
    if (round % rounds_on_the_same_data == 0) trial.renew();
    // Taking turns shares out any drift of the clocks, and so does changing who goes first.
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      const Contender& contender = contenders[(round + turn) % contenders.size()];
      send(Kind::timed, contender.role, call_once(contender, trial, stopwatch));
    }
  }
}

/// Throws `TooLarge` before it has said anything.
void time_size(const Benchmark& benchmark, const Size& size, const Size& wanted,
               std::vector<Contender> contenders, Stopwatch& stopwatch) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  require(cudaMemGetInfo(&free_bytes, &total_bytes));
  Trial trial(free_bytes / 2);  // The rest is for the answers: a sort allocates several copies.
  benchmark.describe(trial, size);
  const Buffer& source = trial.buffers().at(0);
  const bool counts_flops = trial.flops > 0;
  void* copy = counts_flops ? nullptr : trial.scratch<unsigned char>(source.bytes);

  send(Kind::size, {}, 0, size.label(), size.side == wanted.side ? "" : wanted.label());
  for (const Contender& contender : contenders) {
    send(Kind::work, contender.role, counts_flops ? trial.flops : trial.bytes,
         counts_flops ? "flops" : "bytes");
  }
  if (copy != nullptr) {
    send(Kind::work, Role::copy, 2.0 * source.bytes, "bytes");
    contenders.push_back(
        {Role::copy, [&](const Trial& /*trial*/) {
           require(cudaMemcpyAsync(copy, source.data, source.bytes, cudaMemcpyDeviceToDevice));
         }});
  }
  run_rounds(contenders, trial, stopwatch);
}

void time_largest_fit(const Benchmark& benchmark, const Size& wanted,
                      const std::vector<Contender>& contenders, Stopwatch& stopwatch) {
  constexpr int smallest_side = 16;
  for (Size size = wanted;; size = size.halved()) {
    try {
      time_size(benchmark, size, wanted, contenders, stopwatch);
      return;
    } catch (const TooLarge&) {
      if (size.side <= smallest_side) throw std::runtime_error("the GPU has no free memory");
    }
  }
}

void run(const std::string& answer, const std::string& solution, const std::string& library) {
  cudaDeviceProp device{};
  require(cudaGetDeviceProperties(&device, 0));
  Stopwatch stopwatch(device);
  const Benchmark benchmark = declare();
  send(Kind::device, {}, device.totalGlobalMem, device.name);
  send(Kind::timer, {}, 0, stopwatch.method());
  send(Kind::job, {}, 0, benchmark.job, benchmark.library.name);

  std::vector<Contender> contenders;
  if (answer != "-") contenders.push_back(load(Role::answer, answer.c_str()));
  if (solution != "-") contenders.push_back(load(Role::solution, solution.c_str()));
  if (!benchmark.library.missing.empty()) {
    send(Kind::library_missing, {}, 0, benchmark.library.missing);
  } else if (library != "-" && !benchmark.library.name.empty()) {
    contenders.push_back({Role::library, [](const Trial& trial) { trial.library(); }});
  }
  for (const Size& size : benchmark.sizes) time_largest_fit(benchmark, size, contenders, stopwatch);
  send(Kind::done);
}

void call_for_profile(const char* module_path, std::size_t number) {
  const Benchmark benchmark = declare();
  const Size& size = benchmark.sizes.at(number);
  const Contender contender = load(Role::answer, module_path);
  Trial trial(SIZE_MAX);
  benchmark.describe(trial, size);
  for (const Buffer& buffer : trial.buffers()) {
    if (buffer.sketch) buffer.sketch();
  }
  std::array<cudaEvent_t, 2> events{};
  for (cudaEvent_t& event : events) require(cudaEventCreate(&event));
  require(cudaEventRecord(events[0]));
  require(cudaDeviceSynchronize());
  contender.call(trial);
  require(cudaDeviceSynchronize());
  require(cudaEventRecord(events[1]));
  require(cudaEventSynchronize(events[1]));
  float milliseconds = 0;
  require(cudaEventElapsedTime(&milliseconds, events[0], events[1]));
  const bool is_last = number + 1 == benchmark.sizes.size();
  send(is_last ? Kind::done : Kind::timed, contender.role, milliseconds * 1e-3, size.label());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) {
    std::fputs("A grader starts this program. Run ./workbook bench instead.\n", stderr);
    return 2;
  }
  try {
    if (argc == 3) bench::call_for_profile(argv[1], std::stoul(argv[2]));
    if (argc == 4) bench::run(argv[1], argv[2], argv[3]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
  return 0;
}
