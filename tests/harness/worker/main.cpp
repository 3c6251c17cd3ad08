// The only process that runs a student's code. It loads the module and makes the calls that its
// grader asks for.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/process/process.hpp"
#include "harness/worker/backend.hpp"
#include "harness/worker/placed_memory.hpp"

namespace harness {
namespace {

using Entry = void (*)(const std::uint64_t*);
using Stage = ReplyHeader::Stage;

/// Repeats `read` or `write` on the channel until all is done. False if the grader has gone.
template <class Transfer, class Byte>
bool transfer_all(Transfer transfer, Byte* bytes, std::size_t count) {
  while (count > 0) {
    const ssize_t done = transfer(channel_descriptor, bytes, count);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) return false;
    bytes += done;
    count -= done;
  }
  return true;
}

bool send_signal(Signal signal) {
  const auto byte = static_cast<char>(signal);
  return transfer_all(write, &byte, 1);
}

bool receive(Request& request) {
  std::uint64_t size = 0;
  if (!transfer_all(read, reinterpret_cast<char*>(&size), sizeof size)) return false;
  std::string bytes(size, '\0');
  if (!transfer_all(read, bytes.data(), size)) return false;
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

int serve(const char* module_path) {
  fcntl(channel_descriptor, F_SETFD, FD_CLOEXEC);
  // What was printed before a crash is often the best clue.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (const cudaError_t error = cudaFree(nullptr)) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  send_signal(Signal::started);

  void* module = dlopen(module_path, RTLD_NOW);
  void* entry = module != nullptr ? dlsym(module, "workbook_entry") : nullptr;
  if (entry == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    send_signal(Signal::cannot_load);
    return 1;
  }
  send_signal(Signal::loaded);

  for (Request request; receive(request);) {
    const std::string reply = answer(reinterpret_cast<Entry>(entry), request);
    if (!transfer_all(write, reply.data(), reply.size())) return 1;
  }
  return 0;
}

}  // namespace
}  // namespace harness

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("A grader starts this program. Run one of graders/* instead.\n", stderr);
    return 2;
  }
  return std::strcmp(argv[1], "--probe") == 0 ? harness::backend::probe() : harness::serve(argv[1]);
}
