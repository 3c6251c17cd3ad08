workbook_exercise(time_with_events TITLE "Time a kernel with events" POINTS 10)
workbook_exercise(chunked_pipeline TITLE "Overlap copies and kernels" POINTS 15)
workbook_exercise(fork_and_join TITLE "Dependencies across streams" POINTS 10)
workbook_exercise(captured_graph TITLE "Capture a graph and replay it" POINTS 15)
