workbook_exercise(nbody_step TITLE "Every body pulls on every other" POINTS 15)
workbook_exercise(heat_3d TITLE "Heat in a box, a plane at a time" POINTS 15)
workbook_exercise(neutron_shield TITLE "Random neutrons with cuRAND" POINTS 15)
workbook_exercise(ray_trace TITLE "Spheres in sunlight" POINTS 20)
