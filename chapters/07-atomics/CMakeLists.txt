workbook_exercise(histogram_global TITLE "A histogram with atomics" POINTS 10)
workbook_exercise(histogram_shared TITLE "A histogram for each block" POINTS 15)
workbook_exercise(argmax TITLE "Where the largest value lies" POINTS 20)
