# A course file for the class beside it. docs/instructors.md gives every key.
#   ./workbook grade examples/class --course examples/course.yml --out marks
format: 1
title: Homework 1

# Put a number of your own here, and keep the file from students: shuf -i 1-999999999999 -n 1
seed: 402817365519

# Shares of an exercise's points. Without these, it is all or nothing.
partial_credit:
  over_budget: 0.5 # Right results that miss the exercise's budget.
  cases: 0.4 # Times the fraction of cases that pass.

# Exercises or whole chapters.
exercises:
  - vector_add
  - vector_add_roundtrip
  - name: saxpy_grid_stride
    points: 20
    extra_cases: [777]

canvas:
  assignment: Homework 1
  # gradebook: gradebook.csv
  # may_lower: [NAME] # Whose marks there may be replaced by lower ones.

# How many hints a handout has for each exercise. The third is nearly the code.
hints: 2

# What to do about the answers that a run has flagged.
# choices:
#   - {student: NAME, exercise: vector_add, file: final/vector_add.cu}
# overrides:
#   - {student: NAME, exercise: vector_add, points: 10, reason: "Read, and run on a GPU."}
