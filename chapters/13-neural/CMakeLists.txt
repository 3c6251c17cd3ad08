workbook_exercise(softmax TITLE "A softmax that cannot overflow" POINTS 10)
workbook_exercise(layer_norm TITLE "Normalize each row" POINTS 10)
workbook_exercise(attention TITLE "Attention in one kernel" POINTS 25)
