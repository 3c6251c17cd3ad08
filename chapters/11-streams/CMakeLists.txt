workbook_exercise(time_with_events TITLE "Time a kernel with events"
                  POINTS 10 STARTER_FINGERPRINT eeae5b9a)
workbook_exercise(chunked_pipeline TITLE "Overlap copies and kernels"
                  POINTS 15 STARTER_FINGERPRINT 789642c0)
workbook_exercise(fork_and_join TITLE "Dependencies across streams"
                  POINTS 10 STARTER_FINGERPRINT 636affed)
workbook_exercise(captured_graph TITLE "Capture a graph and replay it"
                  POINTS 15 STARTER_FINGERPRINT 6fd1f61d)
