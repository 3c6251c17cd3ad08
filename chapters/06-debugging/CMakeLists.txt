workbook_exercise(fix_overrun TITLE "Mend an overrun"
                  POINTS 5 STARTER_FINGERPRINT 4ebf699c)
workbook_exercise(fix_race TITLE "Mend a race"
                  POINTS 10 STARTER_FINGERPRINT eb11983c)
workbook_exercise(fix_barrier TITLE "Mend a divergent barrier"
                  POINTS 10 STARTER_FINGERPRINT 7f8dad11)
workbook_exercise(fix_accumulator TITLE "Mend an unset value"
                  POINTS 5 STARTER_FINGERPRINT 329f8e1d)
workbook_exercise(fix_copy_size TITLE "Mend a copy"
                  POINTS 5 STARTER_FINGERPRINT d3d732bf)
