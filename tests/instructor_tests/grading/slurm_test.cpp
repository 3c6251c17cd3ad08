#include "fake_class.hpp"

TEST_SUITE("slurm") {
  TEST_CASE_FIXTURE(Folder, "a default gives way to a site's other way of asking for the same") {
    write("bin/srun", "#!/bin/sh\necho \"$*\" >>calls\n");
    write("bin/sbatch", "#!/bin/sh\ncat >/dev/null; echo \"$*\" >>calls; echo 7\n");
    // What the first call, the array and the merge each ask for.
    const auto asked = [&](const std::string& settings, const std::string& flags) {
      return shell("rm -f calls; PATH=$PWD/bin:$PATH " + settings + ' ' +
                   support::shell_word(SOURCE_FOLDER "/examples/grade_on_slurm.sh") +
                   " 2 class out >/dev/null && grep -oE -- '" + flags +
                   "' calls | sort | uniq -c | xargs")
          .out;
    };
    const std::string memory = "--mem[^ ]*";
    CHECK(asked("", memory) == "3 --mem-per-cpu=2G\n");
    CHECK(asked("CLUSTER_FLAGS=--mem=8G", memory) == "3 --mem=8G\n");
    CHECK(asked("CLUSTER_FLAGS='-p short --mem 8G'", memory) == "3 --mem\n");
    CHECK(asked("CLUSTER_FLAGS=--mem-per-gpu=1G", memory) == "3 --mem-per-gpu=1G\n");
    CHECK(asked("CLUSTER_FLAGS=--mem-bind=local", memory) ==
          "3 --mem-bind=local 3 --mem-per-cpu=2G\n");
    CHECK(asked("SBATCH_MEM_PER_NODE=8G", memory) == "\n");
    CHECK(asked("CLUSTER_FLAGS=--cpus-per-gpu=4", "--cpus[^ ]*") == "3 --cpus-per-gpu=4\n");
  }
}
