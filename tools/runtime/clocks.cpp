// Tells the device when the program reads a clock, so that it can say what such a timer measures.
#include <dlfcn.h>
#include <sys/time.h>

#include <atomic>
#include <ctime>

#include "runtime/connection.hpp"

namespace sim {
namespace {

std::atomic<bool> are_readings_wanted = true;

template <class Function>
Function* systems_own(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void tell_of_reading() {
  if (are_readings_wanted && has_device() && take_news_of_calls())
    are_readings_wanted = SIM_SEND(host_read_clock)();
}

}  // namespace

// The C library's declarations differ between its versions, so these get their names by a label.
int read_clock(clockid_t clock, timespec* time) asm("clock_gettime");
int read_time_of_day(timeval* time, void* zone) asm("gettimeofday");
clock_t read_processor_time() asm("clock");

int read_clock(clockid_t clock, timespec* time) {
  static auto* const real = systems_own<decltype(read_clock)>("clock_gettime");
  tell_of_reading();
  return real(clock, time);
}

int read_time_of_day(timeval* time, void* zone) {
  static auto* const real = systems_own<decltype(read_time_of_day)>("gettimeofday");
  tell_of_reading();
  return real(time, zone);
}

clock_t read_processor_time() {
  static auto* const real = systems_own<decltype(read_processor_time)>("clock");
  tell_of_reading();
  return real();
}

}  // namespace sim
