#include "fake_class.hpp"

#include <algorithm>

#include "cli/fake_exercise.hpp"

namespace {

constexpr const char* fake_class_grader = R"(#!/bin/sh
root=${0%/graders/*} name=${0##*/} doomed=
echo "$WORKBOOK_SANDBOX_HIDE $*" >"$root/last_call"
while [ $# -gt 0 ]; do
  case "$1 $2" in
    '--file '*) file=$2 ;;
    '--seed 13' | '--extra-case 0' | '--memory-mb 64') doomed=yes ;;
    '--confine bubblewrap') [ ! -f "$root/no_sandbox" ] || { cat "$root/no_sandbox" >&2; exit 2; } ;;
  esac
  shift
done
read -r word rest <"$file"
echo "$word $rest" >>"$root/graded"
[ -z "$doomed" ] && [ ! -f "$root/broken" ] || word=wrong
status=passed code=0 outcomes='passed passed passed passed' findings=
case $word in
  right) ;;
  fault) [ ! -f "$root/faulty" ] || { echo "$name: the disk is full" >&2; exit 2; } ;;
  flaky) ! mkdir "$root/flaked" 2>/dev/null || kill -KILL $$ ;;
  wait) touch "$root/waiting"; until [ -f "$root/go" ] || [ ! -d "$root" ]; do sleep 0.05; done ;;
  blank) status=not-started code=1 outcomes='passed wrong wrong wrong' ;;
  junk) status=compile-error code=1 outcomes= ;;
  exotic) status=unsupported code=2 outcomes='wrong not-run not-run not-run' ;;
  *) status=failed code=1 outcomes='passed passed wrong wrong'
     findings='{"kind":"race","title":"race","line":1}' ;;
esac
cases= n=0
for outcome in $outcomes; do
  n=$((n + 1)) cases="$cases${cases:+,}{\"name\":\"$n\",\"outcome\":\"$outcome\"}"
done
printf '{"exercises":[{"status":"%s","points":0,"text":"","feedback":"%s",' \
  "$status" "$PWD/$file: verdict on $word $rest"
printf '"cases":[%s],"findings":[%s]}]}' "$cases" "$findings"
exit $code
)";

}  // namespace

FakeClass::FakeClass() {
  auto document = nlohmann::json::parse(read(cli::fs::path(BUILD_FOLDER) / "manifest.json"));
  document["root"] = path.string();
  document["exercises"] = nlohmann::json::array();
  for (const char* tool :
       {"nvcc", "host_compiler", "sim_library", "sim_worker", "sim_host", "warden"}) {
    write(path / "built" / tool, "#!/bin/sh\necho 1\n");
    document["toolchain"][tool] = (path / "built" / tool).string();
  }
  for (const std::string name : {"first", "second", "third"}) {
    const std::string starter = "blank starter\n";
    const nlohmann::json exercise = fake_exercise(path, name);
    const auto file = [&](const char* key) { return exercise.at(key).get<std::string>(); };
    document["exercises"].push_back(exercise);
    write(file("grader"), fake_class_grader);
    write(file("solution"), "right solution\n");
    write(file("task"), "void " + name + "();\n");
    write("tasks/" + name + "/pristine.txt", starter);
    write("tasks/" + name + "/cases.cpp", "#include \"shared.hpp\"\n");
  }
  write("tasks/shared.hpp", "\n");
  write("for_answers.hpp", "\n");
  write("manifest.json", document.dump());
  cli::fs::create_directory(path / "tools");
  for (const char* folder : {"tools/instructor", "tools/trace", "docs"}) {
    cli::fs::create_directory_symlink(cli::fs::path(SOURCE_FOLDER) / folder, path / folder);
  }
  cli::fs::create_symlink(cli::fs::path(BUILD_FOLDER) / "workbook-instructor", path / "workbook");
  environment["WORKBOOK_MANIFEST"] = path / "manifest.json";
  environment["WORKBOOK_CMAKE"] = "true";
  environment["WORKBOOK_SANDBOX_HIDE"] = "";
  environment["TERM"] = "xterm";
}

void FakeClass::hand_in(const std::string& student, const std::string& exercise,
                        const std::string& answer) const {
  write("class/" + student + '/' + exercise + ".cu", answer + '\n');
}

void FakeClass::hand_in_a_mix() const {
  const std::vector<std::string> words = {"right", "wrong", "junk"};
  for (int n = 0; n < 7; ++n) {
    const std::string student = "s" + std::to_string(n);
    hand_in(student, "first", words[n % 3] + ' ' + student);
    if (n != 4) hand_in(student, "second", n == 2 ? "blank starter" : words[n % 2] + " copied");
  }
}

ShellResult FakeClass::grade(const std::string& flags) const {
  return shell("./workbook grade class --out out " + flags);
}

std::string FakeClass::take_graded() const {
  auto lines = support::split_lines(support::read_file(path / "graded").value_or(""));
  cli::fs::remove(path / "graded");
  std::ranges::sort(lines);
  std::string all;
  for (const std::string& line : lines) {
    if (line != "right solution") all += line + "; ";
  }
  return all;
}

std::string FakeClass::rows() const {
  const std::string sheet = read("out/grades.csv");
  return sheet.substr(sheet.find('\n') + 1);
}

std::map<std::string, std::string> FakeClass::reports(const std::string& folder) const {
  std::map<std::string, std::string> files;
  for (const auto& entry : cli::fs::recursive_directory_iterator(path / folder)) {
    const std::string name = entry.path().lexically_relative(path / folder);
    if (entry.is_regular_file() && !name.starts_with(".grading")) files[name] = read(entry.path());
  }
  return files;
}
