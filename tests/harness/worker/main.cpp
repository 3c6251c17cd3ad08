// The only process that runs a student's code. It loads the module and makes the calls that its
// grader asks for.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "harness/process/channel.hpp"
#include "harness/worker/backend.hpp"
#include "harness/worker/placed_memory.hpp"

namespace harness {
namespace {

using Entry = void (*)(const std::uint64_t*);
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
  return transfer_all(write, channel_descriptor, &byte, 1);
}

bool receive(int descriptor, Request& request) {
  std::uint64_t size = 0;
  if (!transfer_all(read, descriptor, reinterpret_cast<char*>(&size), sizeof size)) return false;
  std::string bytes(size, '\0');
  if (!transfer_all(read, descriptor, bytes.data(), size)) return false;
  request = decode_request(bytes);
  return true;
}

cudaError_t call(Entry entry, const Request& request, const PlacedMemory& memory) {
  std::vector<std::uint64_t> arguments;
  arguments.reserve(request.arguments.size());
  for (const Word& word : request.arguments) {
    arguments.push_back(word.bits | memory.address(word.allocation));
  }
  backend::before_call(request);
  entry(arguments.data());
  const cudaError_t launch_error = cudaGetLastError();
  const cudaError_t kernel_error = cudaDeviceSynchronize();
  backend::after_call();
  for (const Word& byte : request.questioned) {
    backend::report_writer(reinterpret_cast<void*>(memory.address(byte.allocation) + byte.bits));
  }
  std::fflush(nullptr);
  return kernel_error != cudaSuccess ? kernel_error : launch_error;
}

std::string answer(Entry entry, const Request& request) {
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
      succeeds(Stage::running, call(entry, request, memory))) {
    succeeds(Stage::collecting, memory.collect(reply));
  }
  std::memcpy(reply.data(), &header, sizeof header);
  reply.resize(reply_size(request));
  return reply;
}

/// Null if the module cannot be loaded, having said why.
Entry load(const char* module_path) {
  void* module = dlopen(module_path, RTLD_NOW);
  void* entry = module != nullptr ? dlsym(module, "workbook_entry") : nullptr;
  if (entry == nullptr) std::fprintf(stderr, "%s\n", dlerror());
  return reinterpret_cast<Entry>(entry);
}

/// Makes one call from a file, with no grader, so that a tool can have the terminal.
int replay(const char* module_path, const char* case_path) {
  setenv("WORKBOOK_UNDER_TOOL", "1", 1);
  Request request;
  if (!receive(open(case_path, O_RDONLY | O_CLOEXEC), request)) {
    std::fprintf(stderr, "Cannot read %s. Run `workbook debug` again.\n", case_path);
    return 2;
  }
  const Entry entry = load(module_path);
  if (entry == nullptr) return 2;
  PlacedMemory memory(request);
  cudaError_t error = memory.place(PlacedMemory::Outputs::left_unset);
  if (error == cudaSuccess) error = call(entry, request, memory);
  if (error == cudaSuccess) return 0;
  std::fprintf(stderr, "The call ended with %s: %s.\n", cudaGetErrorName(error),
               cudaGetErrorString(error));
  return 1;
}

int serve(const char* module_path) {
  fcntl(channel_descriptor, F_SETFD, FD_CLOEXEC);
  // What was printed before a crash is often the best clue.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (const cudaError_t error = cudaFree(nullptr)) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  send_signal(Signal::started);

  const Entry entry = load(module_path);
  if (entry == nullptr) {
    send_signal(Signal::cannot_load);
    return 1;
  }
  send_signal(Signal::loaded);

  for (Request request; receive(channel_descriptor, request);) {
    const std::string reply = answer(entry, request);
    if (!transfer_all(write, channel_descriptor, reply.data(), reply.size())) return 1;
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
