#include <doctest/doctest.h>

#include "engine/isa/printf_format.hpp"
#include "server/printf_buffer.hpp"

TEST_CASE("printf takes 32 arguments, and prints later conversions as they stand") {
  std::string format;
  for (int argument = 0; argument < 33; ++argument) format += "%d";
  const std::vector<std::uint8_t> zeros(33 * sizeof(int));
  const sim::Printed printed = sim::format_printf(format + "%%", zeros, nullptr);
  CHECK(printed.text == std::string(32, '0') + "%d%");
  CHECK(printed.arguments == 32);
}

TEST_CASE("output that outgrows its buffer loses its oldest lines") {
  sim::Device device;
  sim::PrintfBuffer buffer(device);
  buffer.capacity = 12;
  device.printed = "one\ntwo\nthree\nfour\n";
  buffer.on_launch_end({});
  CHECK(device.printed == "three\nfour\n");
}
