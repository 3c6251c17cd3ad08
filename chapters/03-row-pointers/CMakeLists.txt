workbook_exercise(row_pointers_add TITLE "Add two tables of rows" POINTS 10)
workbook_exercise(row_pointers_roundtrip TITLE "Take tables of rows to the device and back"
                  POINTS 10)
workbook_exercise(jagged_row_sums TITLE "Sum rows of different lengths" POINTS 10)
