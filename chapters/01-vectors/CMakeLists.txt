workbook_exercise(hello_threads TITLE "Say hello from every thread" POINTS 5)
workbook_exercise(vector_add TITLE "Add two vectors" POINTS 10)
workbook_exercise(vector_add_roundtrip TITLE "From the host to the device and back" POINTS 10)
workbook_exercise(saxpy_grid_stride TITLE "Any length with a fixed grid" POINTS 10)
