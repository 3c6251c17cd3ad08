workbook_exercise(scan_block TITLE "Running sums within a block" POINTS 10)
workbook_exercise(scan_device TITLE "Running sums of any length" POINTS 15)
workbook_exercise(compact TITLE "Keep some values, in order" POINTS 10)
workbook_exercise(radix_sort TITLE "Sort a bit at a time" POINTS 20)
