#include "fake_course.hpp"

#include "fake_exercise.hpp"

namespace {

constexpr const char* fake_grader = R"(#!/bin/sh
name=${0##*/} word=missing rest=
[ ! -f "starter/$name.cu" ] || read -r word rest <"starter/$name.cu"
echo "$word $rest" >>graded
status=failed code=1 text="verdict on $word $rest"
case $word in
  right) status=passed code=0 ;;
  blank) status=not-started ;;
  broken) status=not-started text="$text\\n\\nstarter/$name.cu:7: race" ;;
  long) for n in $(seq 100); do text="$text\\nline $n."; done ;;
  hang) sleep 1000 & echo $! >hanging.new; mv hanging.new hanging; wait ;;
  large) [ "$1" != --announce ] || echo 'The small cases pass.'
    until [ -f go ]; do sleep 0.05; done ;;
  wait) until [ -f go ]; do sleep 0.05; done; status=passed code=0 ;;
esac
printf '{"exercises":[{"status":"%s","points":0,"text":"%s\\n"}]}' "$status" "$name: $text"
exit $code
)";

constexpr const char* fake_build_tool = R"(#!/bin/sh
echo "$4" >>builds
[ ! -f build_fails ] || { echo 'no space left'; exit 1; }
)";

}  // namespace

FakeCourse::FakeCourse() {
  auto document = nlohmann::json::parse(read(cli::fs::path(BUILD_FOLDER) / "manifest.json"));
  document["root"] = path.string();
  document["werror"] = false;
  document["exercises"] = nlohmann::json::array();
  for (const std::string name : {"first", "second", "third"}) {
    const std::string starter = "blank " + name + '\n';
    const nlohmann::json exercise = fake_exercise(path, name);
    const auto file = [&](const char* key) { return exercise.at(key).get<std::string>(); };
    document["exercises"].push_back(exercise);

    write(file("grader"), fake_grader);
    write(file("starter"), starter);
    write("tasks/" + name + "/pristine.txt", starter);
    write(file("solution"), "right\nthe secret of " + name + '\n');
    write(file("task"), "/// Do the " + name + " thing.\nvoid " + name + "();\n");
    write(file("hints"), "## Hint 1\n\nA nudge.\n\n## Hint 2\n\nA shove.\n");
  }
  write("manifest.json", document.dump());
  write("build_tool", fake_build_tool);
  cli::fs::create_symlink(cli::fs::path(BUILD_FOLDER) / "workbook", path / "workbook");
  environment["WORKBOOK_MANIFEST"] = path / "manifest.json";
  environment["WORKBOOK_PROGRESS"] = path / ".workbook/progress.json";
  environment["WORKBOOK_CMAKE"] = path / "build_tool";
  environment["TERM"] = "xterm";
  environment["NO_COLOR"] = "";
  environment["COLUMNS"] = "";
}

std::string FakeCourse::solved() const {
  const nlohmann::json list = shell("./workbook list --json").json();
  std::string names;
  for (const auto& exercise : list.at("exercises")) {
    if (exercise.at("solved") == true) names += exercise.at("name").get<std::string>() + ' ';
  }
  return names;
}

std::string FakeCourse::content(const cli::fs::path& file) const {
  return support::read_file(path / file).value_or("");
}
