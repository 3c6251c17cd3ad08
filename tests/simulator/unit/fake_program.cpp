#include "fake_program.hpp"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "server/context.hpp"

using sim::CallNumber;
using Kind = sim::Order::Kind;

namespace {

constexpr std::uint64_t fake_memory_start = 0x7000'0000'0000;

}  // namespace

std::uint64_t FakeProgram::place(std::string_view bytes) {
  if (used_ + bytes.size() > memory_.size()) used_ = 0;
  memory_.replace(used_, bytes.size(), bytes);
  return fake_memory_start + std::exchange(used_, (used_ + bytes.size() + 15) / 16 * 16);
}

std::string FakeProgram::read(std::uint64_t address, std::uint64_t bytes) const {
  std::string content =
      memory_.substr(std::min(address - fake_memory_start, memory_.size()), bytes);
  content.resize(bytes);
  return content;
}

const void* FakeProgram::register_kernel(const std::string& ptx) {
  const std::uint64_t module =
      call(CallNumber::register_module, sim::HostText{place(std::string_view(ptx)), ptx.size()});
  const void* kernel = sim::pointer_to(module);
  call(CallNumber::register_kernel, module, kernel,
       sim::HostText{place(std::string_view("test")), 4});
  return kernel;
}

void FakeProgram::send(std::string message) {
  if (lies != nullptr && lies->one_in(300))
    message[lies->below(message.size())] = static_cast<char>(lies->below(256));
  if (lies != nullptr && lies->one_in(3000)) message.resize(1 + lies->below(2 * message.size()));
  ::send(socket_, message.data(), message.size(), 0);
}

std::string FakeProgram::answer_to(const sim::Order& order) {
  const bool is_lying = lies != nullptr && lies->one_in(20);
  switch (order.kind) {
    case Kind::read: return read(order.address, order.bytes);
    case Kind::measure: {
      if (is_lying)
        return bytes_of(sim::Room{sim::Room::Kind{lies->below(5)}, lies->awkward_number()});
      const std::uint64_t offset = order.address - fake_memory_start;
      return bytes_of(offset < memory_.size()
                          ? sim::Room{sim::Room::Kind::heap_block, memory_.size() - offset}
                          : sim::Room{});
    }
    case Kind::map:
    case Kind::save: return {is_lying ? '\0' : '\1'};
    case Kind::allocate: return bytes_of(is_lying ? lies->awkward_number() : fake_memory_start);
    default: return "";
  }
}

std::uint64_t FakeProgram::send_call(CallNumber number, const std::string& arguments) {
  const std::uint32_t thread = lies != nullptr && lies->one_in(30) ? 2 : 1;
  send(bytes_of(sim::CallHeader{number, thread, 1, static_cast<std::uint32_t>(arguments.size())}) +
       bytes_of(std::uint64_t{1} + static_cast<std::uint64_t>(number)) + arguments);
  std::string batch(sim::largest_message, '\0');
  while (recv(socket_, batch.data(), batch.size(), 0) > 0) {
    sim::Order order;
    const char* next = batch.data();
    do {
      std::memcpy(&order, next, sizeof order);
      next += sizeof order;
      const std::uint64_t offset = order.address - fake_memory_start;
      if (order.kind == Kind::write && offset < memory_.size())
        std::memcpy(&memory_[offset], next, std::min(order.bytes, memory_.size() - offset));
      if (order.kind == Kind::write || order.kind == Kind::print) next += order.bytes;
    } while (order.kind < Kind::proceed);
    if (order.kind == Kind::finish) return order.words[0];
    if (interruption) interruption();
    send(bytes_of(sim::CallHeader{CallNumber::answer}) + answer_to(order));
  }
  return 0;
}

int status_after_playing(const std::function<void(FakeProgram&)>& play) {
  return status_in_child([&] {
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends.data());
    sim::Context context({.report = memfd_create("report", 0),
                          .instructions_per_block = 1000,
                          .memory_bytes = 32U << 20});
    context.device.last_allowed_instruction = 100'000;
    context.host.connect(ends[0], 0);
    std::thread([&] {
      FakeProgram program(ends[1]);
      play(program);
      _exit(0);
    }).detach();
    context.host.serve();
    _exit(0);  // The other thread is still using what a return would destroy.
    return 0;
  });
}
