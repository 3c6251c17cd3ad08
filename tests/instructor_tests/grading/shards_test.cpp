#include "cli/pseudo_terminal.hpp"
#include "fake_class.hpp"

namespace {

struct ShardedClass : FakeClass {
  ShardedClass() { hand_in_a_mix(); }

  int run_shard(const std::string& shard, const std::string& folder,
                const std::string& flags = "") const {
    return shell("./workbook grade class --shard " + shard + " --out " + folder + ' ' + flags)
        .status;
  }

  std::string refusal_to_merge(const std::string& folders) const {
    const ShellResult result = shell("./workbook merge --out merged " + folders);
    CHECK(result.status == 2);
    CHECK(!cli::fs::exists(path / "merged/grades.csv"));
    return result.err;
  }
};

}  // namespace

TEST_SUITE("shards") {
  TEST_CASE_FIXTURE(ShardedClass, "the bytes are the same whatever -j, and however it is split") {
    hand_in("s3", "third", "exotic s3");
    hand_in("s5", "third", "fault s5");
    for (const std::string student : {"s0", "s1"}) hand_in(student, "third", "right too");
    write("faulty", "");
    CHECK(grade("-j 1").status == 2);
    const auto single = reports();
    REQUIRE(single.size() == 12);
    shell("./workbook grade class --out wide -j 8");
    CHECK(reports("wide") == single);

    // Nine shards for seven students leave two with nothing to do.
    shell("for k in $(seq 9); do ./workbook grade class --out shared --shard $k/9 & done; wait");
    CHECK(reports("shared").empty());
    CHECK(shell("./workbook merge shared").status == 2);
    CHECK(reports("shared") == single);

    CHECK(run_shard("1/2", "a") == 0);
    CHECK(run_shard("2/2", "b") == 0);
    cli::fs::rename(path / "class", path / "moved");
    shell("./workbook merge b a --out merged");
    CHECK(reports("merged") == single);

    take_graded();
    shell("./workbook grade moved --out merged");
    CHECK(take_graded() == "fault s5; fault s5; ");
  }

  TEST_CASE_FIXTURE(ShardedClass, "a shard grades its own students alone") {
    run_shard("2/3", "a", "--exercises first");
    CHECK(take_graded() == "wrong s1; wrong s4; ");
  }

  TEST_CASE_FIXTURE(ShardedClass, "missing, repeated and damaged shards are named") {
    CHECK_SAYS(refusal_to_merge("class"), "no shard has finished in class");
    CHECK_SAYS(refusal_to_merge("nowhere"), "nowhere is not a folder");
    run_shard("2/3", "a");
    CHECK_SAYS(refusal_to_merge("a"), "shards 1/3, 3/3 are missing");
    run_shard("1/3", "a");
    run_shard("3/3", "b");
    CHECK_SAYS(shell("./workbook merge a b").err, "--out DIR");
    shell("cp -r b c");
    CHECK_SAYS(refusal_to_merge("a b c"),
               "shard 3/3 (b/.grading/shards/3-of-3.results) is repeated by c/");
    shell("truncate -s -9 b/.grading/shards/*");
    CHECK_SAYS(refusal_to_merge("a b"), "b/.grading/shards/3-of-3.results is damaged");
    shell(R"(sed -i '1s/"format":1/"format":2/' c/.grading/shards/*)");
    CHECK_SAYS(refusal_to_merge("a c"), "is from another version");
  }

  TEST_CASE_FIXTURE(ShardedClass, "shards of different runs are refused, with the difference") {
    run_shard("1/2", "a");
    for (const auto& [keys, difference] : std::map<std::string, std::string>{
             {"seed: 2", "the seed"},
             {"exercises: first", "the choice of exercises"},
             {"exercises: [first, {name: second, points: 1}]", "the points of second"},
             {"overrides: [{student: s0, exercise: first, points: 1, reason: r}]",
              "the override for s0 on first"}}) {
      write_course(keys);
      run_shard("2/2", "b", "--course course.yml");
      CHECK_SAYS(refusal_to_merge("a b"), "they differ in " + difference + '.');
    }
    run_shard("2/3", "b");
    CHECK_SAYS(refusal_to_merge("a b"), "they differ in the number of shards.");
    hand_in("s0", "first", "right at last");
    run_shard("2/2", "b");
    CHECK_SAYS(refusal_to_merge("a b"), "they differ in the submissions.");

    // Another checkout's programs hold other paths.
    write("built/sim_worker", "built elsewhere");
    run_shard("1/2", "a");
    CHECK(shell("./workbook merge a b --out merged").status == 0);
  }

  TEST_CASE_FIXTURE(ShardedClass, "a shard that died is missing, though it once finished") {
    run_shard("1/1", "a");
    hand_in("s0", "first", "wait s0");
    PseudoTerminal terminal(*this, "exec ./workbook grade class --out a --shard 1/1");
    terminal.until([&] { return cli::fs::exists(path / "waiting"); });
    terminal.type("\x03");
    terminal.finish();
    CHECK_SAYS(refusal_to_merge("a"), "no shard has finished");
  }
}
