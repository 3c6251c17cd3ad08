workbook_exercise(cross_entropy TITLE "A loss and its gradient" POINTS 10)
workbook_exercise(layer_norm_backward TITLE "A layer norm, backwards" POINTS 15)
workbook_exercise(adamw TITLE "Update every parameter in one pass" POINTS 10)
workbook_exercise(train_step TITLE "Train a network with your own kernels" POINTS 30)
