// Makes the calls of an answer that its grader asks for. On a GPU it loads the answer. On the
// simulator it is the device, and the answer runs in a process of its own.
#include <cuda_runtime_api.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "grader/worker/backend.hpp"
#include "grader/worker/placed_memory.hpp"
#include "process/channel.hpp"

namespace harness {
namespace {

using Stage = ReplyHeader::Stage;

/// Repeats `read` or `write` until all is done. False if the other end has gone.
template <class Transfer, class Byte>
bool transfer_all(Transfer transfer, int descriptor, Byte* bytes, std::size_t count) {
  while (count > 0) {
    const ssize_t done = transfer(descriptor, bytes, count);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    bytes += done;
    count -= done;
  }
  return true;
}

bool send_signal(Signal signal) {
  const auto byte = static_cast<char>(signal);
  return transfer_all(write, process::channel_descriptor, &byte, 1);
}

bool receive(int descriptor, Request& request) {
  std::uint64_t size = 0;
  if (!transfer_all(read, descriptor, reinterpret_cast<char*>(&size), sizeof size)) return false;
  std::string bytes(size, '\0');
  if (!transfer_all(read, descriptor, bytes.data(), size)) return false;
  request = decode_request(bytes);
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

std::string answer(const Request& request) {
  ReplyHeader header;
  const auto succeeds = [&](Stage stage, cudaError_t error) {
    if (error == cudaSuccess) return true;
    header.failed_stage = stage;
    std::strncpy(header.error_name.data(), cudaGetErrorName(error), header.error_name.size() - 1);
    std::strncpy(header.error_text.data(), cudaGetErrorString(error), header.error_text.size() - 1);
    return false;
  };
  std::string reply(sizeof header, '\0');
  PlacedMemory memory(request);
  if (succeeds(Stage::preparing, memory.place()) &&
      succeeds(Stage::running, call(request, memory))) {
    succeeds(Stage::collecting, memory.collect(reply));
  }
  std::memcpy(reply.data(), &header, sizeof header);
  reply.resize(reply_size(request));
  return reply;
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
  if (!receive(open(case_path, O_RDONLY | O_CLOEXEC), request)) {
    std::fprintf(stderr, "Cannot read %s. Run `workbook debug` again.\n", case_path);
    return 2;
  }
  if (!start_backend(module_path) || !backend::load(module_path)) return 2;
  PlacedMemory memory(request);
  cudaError_t error = memory.place(PlacedMemory::Outputs::left_unset);
  if (error == cudaSuccess) error = call(request, memory);
  if (error == cudaSuccess) return 0;
  std::fprintf(stderr, "The call ended with %s: %s.\n", cudaGetErrorName(error),
               cudaGetErrorString(error));
  return 1;
}

int serve(const char* module_path) {
  fcntl(process::channel_descriptor, F_SETFD, FD_CLOEXEC);
  if (!start_backend(module_path)) return 1;
  send_signal(Signal::started);

  if (!backend::load(module_path)) {
    send_signal(Signal::cannot_load);
    return 1;
  }
  send_signal(Signal::loaded);

  for (Request request; receive(process::channel_descriptor, request);) {
    const std::string reply = answer(request);
    if (!transfer_all(write, process::channel_descriptor, reply.data(), reply.size())) return 1;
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
