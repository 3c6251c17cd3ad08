<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="CUDA Workbook" tests="10" failures="5" errors="2">
  <testsuite name="ann" tests="2" failures="1" errors="0">
    <testcase classname="ann" name="first"></testcase>
    <testcase classname="ann" name="second"><failure type="not-started" message="The code is the starter&#39;s, unchanged.">0 of 10 points. The code is the starter&#39;s, unchanged.</failure></testcase>
  </testsuite>
  <testsuite name="bob" tests="2" failures="1" errors="0">
    <testcase classname="bob" name="first"><failure type="failed" message="Set by the instructor: Close">3 of 20 points. Set by the instructor: Close</failure></testcase>
    <testcase classname="bob" name="second"></testcase>
  </testsuite>
  <testsuite name="cat" tests="2" failures="0" errors="2">
    <testcase classname="cat" name="first"><error type="unsupported" message="The simulator lacks something that this answer uses.">Flagged for the instructor. The simulator lacks something that this answer uses.</error></testcase>
    <testcase classname="cat" name="second"><error type="undecided" message="Each of `a/second.cu` and `b/second.cu` could be the answer, and they differ. The instructor can name the file to grade under `choices` in the course file.">Flagged for the instructor. Each of `a/second.cu` and `b/second.cu` could be the answer, and they differ. The instructor can name the file to grade under `choices` in the course file.</error></testcase>
  </testsuite>
  <testsuite name="dan" tests="2" failures="1" errors="0">
    <testcase classname="dan" name="first"></testcase>
    <testcase classname="dan" name="second"><failure type="missing" message="No file is called second.cu or defines the function second. The submission holds `first.cu`.">0 of 10 points. No file is called second.cu or defines the function second. The submission holds `first.cu`.</failure></testcase>
  </testsuite>
  <testsuite name="eve" tests="2" failures="2" errors="0">
    <testcase classname="eve" name="first"><failure type="undecided" message="Set by the instructor: Both read">4 of 20 points. Set by the instructor: Both read</failure></testcase>
    <testcase classname="eve" name="second"><failure type="missing" message="No file is called second.cu or defines the function second. The submission holds `a/first.cu` and `b/first.cu`.">0 of 10 points. No file is called second.cu or defines the function second. The submission holds `a/first.cu` and `b/first.cu`.</failure></testcase>
  </testsuite>
</testsuites>
