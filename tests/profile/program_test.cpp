// `./workbook profile F.cu`. Times are compared with what the card's constants make them.
#include <doctest/doctest.h>

#include <map>

#include "cli/sandbox.hpp"
#include "support/text.hpp"

using doctest::Approx;
using support::contains;

TEST_SUITE("program") {
  TEST_CASE("each kernel is bound by what it was written to be") {
    const Sandbox box;
    const ShellResult run =
        box.shell("./workbook profile --json " +
                  support::shell_word(SOURCE_FOLDER "/tests/profile/mechanisms.cu"));
    REQUIRE_MESSAGE(run.status == 0, run.err);
    const nlohmann::json profile = run.json();
    std::map<std::string, nlohmann::json> launches;
    for (const nlohmann::json& launch : profile["launches"]) launches[launch["kernel"]] = launch;
    const auto figure = [&](const char* kernel, const char* name) {
      return launches.at(kernel).at(name).get<double>();
    };
    const auto advises = [&](const char* kernel, const char* words) {
      return contains(launches.at(kernel).at("advice").get<std::string>(), words);
    };

    // Sampled blocks are undone, and like launches share an estimate, which events give too.
    const std::size_t verdict = run.err.find("right in ");
    REQUIRE(verdict != std::string::npos);
    CHECK(run.err.substr(0, verdict) == "said once\nsaid once\n");
    CHECK(std::stod(run.err.substr(verdict + 9)) ==
          Approx(2 * figure("add_one", "microseconds")).epsilon(0.001));
    CHECK(figure("add_one", "launches") == 2);

    CHECK(launches["add_one"]["bound"] == "memory");
    CHECK(figure("add_one", "dram_read_bytes") == Approx(1 << 26).epsilon(0.02));
    CHECK(launches["one_bank"]["bound"] == "shared-memory");
    CHECK(figure("one_bank", "bank_conflicts") == 528 * 8 * 64 * 31);
    CHECK(figure("one_bank", "microseconds") == Approx(4 * 8 * 64 * 32 / 1980.0).epsilon(0.1));
    CHECK(advises("one_bank", "Bank conflicts cause 97%"));
    CHECK(launches["one_address"]["bound"] == "atomics");
    CHECK(figure("one_address", "microseconds") == Approx(1024 * 256 * 3.5 / 1980).epsilon(0.05));
    CHECK(launches["two_blocks"]["bound"] == "too-few-blocks");
    CHECK(launches["chain"]["bound"] == "chain");
    CHECK(figure("on_the_stack", "local_bytes") == 256);
    CHECK(advises("on_the_stack", "256 bytes on its stack"));
    CHECK(launches["in_doubles"]["bound"] == "fp64");
    CHECK(figure("in_doubles", "flops") == 1056 * 256 * 1024 * 2.0);
    CHECK(figure("in_doubles", "microseconds") == Approx(16 * 1024 * 2 / 1980.0).epsilon(0.2));
    CHECK(figure("half_the_lanes", "active_lanes") == Approx(16).epsilon(0.01));
    CHECK(advises("half_the_lanes", "16 of a warp's 32 lanes"));
    CHECK(figure("from_a_queue", "global_sectors") == Approx(1 << 19).epsilon(0.1));
    CHECK(figure("short_rows", "dram_read_bytes") == Approx(1 << 24).epsilon(0.02));
  }

  TEST_CASE("stages hide the wait for bulk copies, and wgmma keeps the tensor cores busy") {
    const Sandbox box;
    const ShellResult run =
        box.shell("./workbook profile --json " +
                  support::shell_word(SOURCE_FOLDER "/tests/profile/hopper_mechanisms.cu"));
    REQUIRE_MESSAGE(run.status == 0, run.err);
    const nlohmann::json profile = run.json();
    std::map<std::string, nlohmann::json> launches;
    for (const nlohmann::json& launch : profile["launches"]) launches[launch["kernel"]] = launch;
    const auto time = [&](const char* kernel) {
      return launches.at(kernel).at("microseconds").get<double>();
    };
    CHECK(launches["five_stages"]["bound"] == "memory");
    CHECK(launches["five_stages"]["dram_read_bytes"].get<double>() ==
          Approx(132 * 32 * 8192).epsilon(0.02));
    CHECK(time("one_stage") > 1.3 * time("five_stages"));
    CHECK(launches["narrow_products"]["bound"] == "tensor");
    CHECK(time("narrow_products") == Approx(3 * 100 * 8 * 18 / 1980.0).epsilon(0.2));
    CHECK(contains(launches["narrow_products"]["doubts"].dump(), "wgmma"));
  }

  TEST_CASE("a launch that is too long is only sampled, and its text stays text on the page") {
    const Sandbox box;
    box.write("a <b>.cu", R"(__global__ void __launch_bounds__(256) spin(float* out, int rounds) {
      float value = threadIdx.x;
      for (int round = 0; round < rounds; ++round) value = value * 0.5f + 1;  // </table><script>
      out[blockIdx.x] = value;
    }
    int main() {
      float* out;
      cudaMalloc(&out, 4 << 20);
      spin<<<1 << 20, 256, 40000>>>(out, 1000);
      spin<<<1, 1>>>(out, 1);
    })");
    const ShellResult run = box.shell("./workbook profile 'a <b>.cu' --out page.html");
    CHECK(run.status == 0);
    CHECK(contains(run.out, "spin<<<1048576, 256>>>: an estimated"));
    CHECK(contains(run.out, "An earlier launch was only sampled"));
    CHECK(contains(run.err, "Add --whole"));
    const std::string page = box.read("page.html");
    CHECK(contains(page, "&lt;script&gt;"));
    CHECK_FALSE(contains(page, "<script"));
    CHECK_FALSE(contains(page, "<b>"));

    const nlohmann::json launch =
        box.shell("./workbook profile 'a <b>.cu' --gpu T4 --json").json()["launches"][0];
    CHECK(launch["microseconds"].is_null());
    CHECK(launch["occupancy"] == 0.25);
    CHECK(launch["occupancy_limit"] == "shared-memory");
  }

  TEST_CASE("a kernel's mistake is named, and it gets no estimate") {
    const Sandbox box;
    box.write("null.cu",
              "__global__ void store(int* out) { *out = 1; }\nint main() { store<<<9, "
              "9>>>(nullptr); }\n");
    const ShellResult run = box.shell("./workbook profile null.cu --json");
    CHECK(run.status == 1);
    CHECK(contains(run.err, "null.cu:1: "));
    CHECK(run.json()["launches"].empty());
  }

  TEST_CASE("what cannot be done is refused before any work") {
    const Sandbox box;
    box.write("main.cu", "int main() {}\n");
    const auto refusal = [&](const std::string& words) {
      const ShellResult run = box.shell("./workbook profile " + words);
      CHECK(run.status == 2);
      return run.err;
    };
    CHECK(contains(refusal("main.cu --gpu h1000"), "Choose from: h100 h200"));
    CHECK(contains(refusal("main.cu --out main.cu"), "end it with .html"));
    CHECK(contains(refusal("main.cu --solution"), "not with a program"));
    CHECK(contains(refusal("vector_add --whole"), "not with an exercise"));
    CHECK(box.read("main.cu") == "int main() {}\n");
  }
}
