workbook_exercise(lattice_copy TITLE "Copy a lattice"
                  POINTS 5 STARTER_FINGERPRINT c1740695)
workbook_exercise(reduce_interleaved TITLE "Add in pairs"
                  POINTS 10 STARTER_FINGERPRINT c756d308)
workbook_exercise(reduce_sequential TITLE "A tree without divergence"
                  POINTS 10 STARTER_FINGERPRINT a3446a2d)
workbook_exercise(reduce_shuffle TITLE "Add within a warp"
                  POINTS 10 STARTER_FINGERPRINT ca2c78dd)
workbook_exercise(lattice_sum TITLE "The exact total of a lattice"
                  POINTS 20 STARTER_FINGERPRINT e3359ab1)
