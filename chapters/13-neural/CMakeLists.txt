workbook_exercise(softmax TITLE "A softmax that cannot overflow"
                  POINTS 10 STARTER_FINGERPRINT 91541186)
workbook_exercise(layer_norm TITLE "Normalize each row"
                  POINTS 10 STARTER_FINGERPRINT 2e140834)
workbook_exercise(attention TITLE "Attention in one kernel"
                  POINTS 25 STARTER_FINGERPRINT b4afc872)
