// Makes the calls of an answer that its grader asks for. On a GPU it loads the answer. On the
// simulator it is the device, and the answer runs in a process of its own.
#include <cuda_runtime_api.h>
#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "grader/worker/backend.hpp"
#include "grader/worker/placed_memory.hpp"
#include "process/channel.hpp"

namespace harness {
namespace {

using Stage = ReplyEnd::Stage;

/// The grader's channel. A signal never cuts a transfer short, since handlers restart calls.
struct Channel {
  std::FILE* in = fdopen(process::channel_descriptor, "r");
  std::FILE* out = fdopen(process::channel_descriptor, "w");

  Channel() {
    for (std::FILE* file : {in, out}) std::setvbuf(file, nullptr, _IOFBF, piece_bytes);
  }

  /// False if the other end has gone.
  bool send(const auto& plain) const {
    return std::fwrite(&plain, sizeof plain, 1, out) == 1 && std::fflush(out) == 0;
  }
};

bool receive(std::FILE* file, Request& request) {
  std::uint64_t size = 0;
  if (file == nullptr || std::fread(&size, sizeof size, 1, file) != 1) return false;
  std::string fields(size, '\0');
  if (std::fread(fields.data(), size, 1, file) != 1) return false;
  request = decode_request(fields);
  return true;
}

cudaError_t call(const Request& request, const PlacedMemory& memory) {
  std::vector<std::uint64_t> arguments;
  arguments.reserve(request.arguments.size());
  for (const Word& word : request.arguments) {
    arguments.push_back(word.bits | memory.address(word.allocation));
  }
  backend::before_call(request);
  const cudaError_t launch_error = backend::call(arguments);
  const cudaError_t kernel_error = cudaDeviceSynchronize();
  backend::after_call();
  for (const Word& byte : request.questioned) {
    backend::report_writer(reinterpret_cast<void*>(memory.address(byte.allocation) + byte.bits));
  }
  return kernel_error != cudaSuccess ? kernel_error : launch_error;
}

bool answer(const Request& request, const Channel& channel) {
  ReplyEnd end;
  PlacedMemory memory(request);
  Stage stage = Stage::preparing;
  cudaError_t error = memory.place(channel.in);
  if (error == cudaSuccess) {
    stage = Stage::running;
    error = call(request, memory);
  }
  if (error == cudaSuccess) stage = Stage::collecting;
  error = memory.collect(channel.out, error);
  if (error != cudaSuccess) {
    end.failed_stage = stage;
    std::strncpy(end.error_name.data(), cudaGetErrorName(error), end.error_name.size() - 1);
    std::strncpy(end.error_text.data(), cudaGetErrorString(error), end.error_text.size() - 1);
  }
  return channel.send(end);
}

bool start_backend(const char* module_path) {
  const cudaError_t error = backend::start(module_path);
  if (error != cudaSuccess) std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
  return error == cudaSuccess;
}

/// Makes one call from a file, with no grader, so that a tool can have the terminal.
int replay(const char* module_path, const char* case_path) {
  setenv("WORKBOOK_UNDER_TOOL", "1", 1);
  Request request;
  std::FILE* file = std::fopen(case_path, "re");
  if (!receive(file, request)) {
    std::fprintf(stderr, "Cannot read %s. Run `workbook debug` again.\n", case_path);
    return 2;
  }
  if (!start_backend(module_path) || !backend::load(module_path)) return 2;
  PlacedMemory memory(request);
  cudaError_t error = memory.place(file, PlacedMemory::Outputs::left_unset);
  if (error == cudaSuccess) error = call(request, memory);
  if (error == cudaSuccess) return 0;
  std::fprintf(stderr, "The call ended with %s: %s.\n", cudaGetErrorName(error),
               cudaGetErrorString(error));
  return 1;
}

int serve(const char* module_path) {
  fcntl(process::channel_descriptor, F_SETFD, FD_CLOEXEC);
  if (!start_backend(module_path)) return 1;
  const Channel channel;
  channel.send(Signal::started);

  if (!backend::load(module_path)) {
    channel.send(Signal::cannot_load);
    return 1;
  }
  channel.send(Signal::loaded);

  for (Request request; receive(channel.in, request);) {
    if (!answer(request, channel)) return 1;
  }
  return 0;
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  if (argc == 3) return harness::replay(argv[1], argv[2]);
  if (argc != 2) {
    std::fputs("A grader starts this program. Run one of graders/* instead.\n", stderr);
    return 2;
  }
  return std::strcmp(argv[1], "--probe") == 0 ? harness::backend::probe() : harness::serve(argv[1]);
}
