#include <doctest/doctest.h>

#include <map>
#include <tuple>
#include <typeindex>

#include "fake_program.hpp"
#include "server/control.hpp"
#include "test_device.hpp"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

using sim::CallNumber;

namespace {

const std::string storing_kernel = module_around("st.u32 [%mine], %t; ld.u32 %r0, [%raw];", "");

template <class T>
concept Complete = std::is_object_v<T> && requires { sizeof(T); };

/// Makes calls whose arguments have the right types, and are mostly what earlier calls gave.
class RandomCaller {
 public:
  RandomCaller(FakeProgram& program, std::uint64_t seed)
      : program_(program), dice_(seed), kernel_(program.register_kernel(storing_kernel)) {}

  void play() {
    using namespace sim;
#define CALL(name) \
  [](RandomCaller& self) { self.call(CallNumber::name, std::add_pointer_t<decltype(name)>()); },
    using Call = void (*)(RandomCaller&);
    const std::vector<Call> calls{SIM_FOR_EACH_CUDA_CALL(CALL)};
    const std::vector<Call> notices{SIM_FOR_EACH_NOTICE(CALL)};
    const std::vector<Call> makers{
        CALL(cudaMalloc) CALL(cudaMallocManaged) CALL(cudaMallocAsync) CALL(cudaHostRegister)
            CALL(cudaStreamCreate) CALL(cudaEventCreate) CALL(cudaGraphCreate)
                CALL(cudaGraphAddKernelNode) CALL(cudaGraphAddMemsetNode) CALL(cudaGraphInstantiate)
                    CALL(cudaLaunchHostFunc) CALL(cudaLaunchKernel) CALL(cudaGraphLaunch)
                        CALL(helper_asks) CALL(cudaDeviceSynchronize)};
#undef CALL
    program_.lies = &dice_;
    program_.interruption = [&] {
      if (dice_.one_in(300)) dice_.pick(dice_.one_in(2) ? calls : notices)(*this);
    };
    for (int step = 0; step < 400; ++step) {
      dice_.pick(dice_.one_in(300) ? notices : dice_.one_in(4) ? makers : calls)(*this);
    }
  }

 private:
  template <class Result, class... Parameters>
  void call(CallNumber number, Result (* /*type*/)(Parameters...)) {
    std::apply(
        [&](const auto&... arguments) {
          if (program_.call(number, arguments...) == 0) (learn(arguments), ...);
        },
        std::tuple<Parameters...>{make<Parameters>()...});
  }

  template <class T>
  void learn(const T& /*plain*/) {}
  template <class T>
  void learn(T** const& out) {
    if (T* made = program_.load(out)) known_[typeid(T*)].push_back(sim::address_of(made));
  }

  std::uint64_t number() {
    if (dice_.one_in(12)) return dice_.awkward_number();
    return dice_.one_in(2) ? dice_.below(3) : 4 << dice_.below(7);
  }

  template <class T>
  T* known() {
    const std::vector<std::uint64_t>& made = known_[typeid(std::remove_const_t<T>*)];
    if (made.empty() || dice_.one_in(10)) return nullptr;
    const std::size_t age = dice_.below(std::min<std::size_t>(made.size(), 6));
    return static_cast<T*>(sim::pointer_to(made[made.size() - 1 - age]));
  }

  void* any_bytes() {
    if (dice_.one_in(5)) return program_.place(number());
    return sim::pointer_to(sim::address_of(known<void>()) + (dice_.one_in(6) ? number() : 0));
  }

  dim3 sides() {
    const auto side = [&] { return dice_.one_in(30) ? make<unsigned>() : 1; };
    return {dice_.one_in(2) ? make<unsigned>() : 2, side(), side()};
  }

  void** kernel_arguments() {
    const std::array<void*, 2> places{program_.place(any_bytes()), program_.place(any_bytes())};
    return reinterpret_cast<void**>(program_.place(places));
  }

  template <class T>
  T make() {
    using Pointee = std::remove_pointer_t<T>;
    if constexpr (std::is_same_v<T, void**>) {
      return kernel_arguments();
    } else if constexpr (std::is_void_v<Pointee>) {
      return std::is_const_v<Pointee> && dice_.one_in(2) ? const_cast<void*>(kernel_) : any_bytes();
    } else if constexpr (std::is_function_v<Pointee>) {
      return reinterpret_cast<T>(sim::pointer_to(number()));
    } else if constexpr (std::is_pointer_v<T> && Complete<Pointee>) {
      return dice_.one_in(30) ? nullptr : program_.place(make<std::remove_const_t<Pointee>>());
    } else if constexpr (std::is_pointer_v<T>) {
      return known<Pointee>();
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(dice_.below(2) + (std::is_same_v<T, cudaMemcpyKind> ? 3 : 0));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<T>(number());
    } else {
      T value{};
      fill(value);
      return value;
    }
  }

  template <class T>
  void fill(T& /*result*/) {}
  void fill(dim3& size) { size = sides(); }
  void fill(cudaExtent& extent) { extent = {number(), number(), number()}; }
  void fill(cudaPitchedPtr& volume) { volume = {any_bytes(), number(), number(), number()}; }
  void fill(sim::HostText& text) { text = {sim::address_of(any_bytes()), number()}; }
  void fill(cudaHostNodeParams& node) { node = {make<cudaHostFn_t>(), nullptr}; }
  void fill(cudaMemsetParams& node) {
    node = {any_bytes(), number(), make<unsigned>(), 1U << dice_.below(4), number(), number()};
  }
  void fill(cudaKernelNodeParams& node) {
    node = {const_cast<void*>(kernel_), sides(), sides(), 0, kernel_arguments(), nullptr};
  }
  void fill(cudaMemcpy3DParms& copy) {
    fill(copy.srcPtr);
    fill(copy.dstPtr);
    fill(copy.extent);
    copy.kind = cudaMemcpyDefault;
  }
  void fill(cudaLaunchConfig_t& launch) {
    launch = {
        sides(),         sides(), number(), known<CUstream_st>(), make<cudaLaunchAttribute*>(),
        make<unsigned>()};
  }

  FakeProgram& program_;
  Dice dice_;
  const void* kernel_;
  std::map<std::type_index, std::vector<std::uint64_t>> known_;
};

}  // namespace

TEST_CASE("whatever a program sends, the device serves it or stops it, and never crashes") {
  int served_to_the_end = 0;
  for_each_seed(60, [&](std::uint64_t seed) {
    const int status =
        status_after_playing([&](FakeProgram& program) { RandomCaller(program, seed).play(); });
    CAPTURE(status);
    CHECK((status == 0 || status == sim::stopped_status));
    served_to_the_end += status == 0 ? 1 : 0;
  });
  CHECK(served_to_the_end > 0);
}
