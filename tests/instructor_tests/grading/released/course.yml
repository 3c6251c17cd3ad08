format: 1
exercises: [{name: first, points: 20}, second]
overrides:
  - {student: bob, exercise: first, points: 3, reason: Close}
  - {student: eve, exercise: first, points: 4, reason: Both read}
