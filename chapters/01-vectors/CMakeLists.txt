workbook_exercise(hello_threads TITLE "Say hello from every thread"
                  POINTS 5 STARTER_FINGERPRINT 76ae79a2)
workbook_exercise(vector_add TITLE "Add two vectors"
                  POINTS 10 STARTER_FINGERPRINT 4a66cfdf)
workbook_exercise(vector_add_roundtrip TITLE "From the host to the device and back"
                  POINTS 10 STARTER_FINGERPRINT 385c7c1f)
workbook_exercise(saxpy_grid_stride TITLE "Any length with a fixed grid"
                  POINTS 10 STARTER_FINGERPRINT dc9bbe2d)
