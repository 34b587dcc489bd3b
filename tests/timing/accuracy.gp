# Predicted against measured, from scores.txt.
set terminal svg size 760, 700 font "sans,20" background "white"
set output file
set title "Kernels that the model had not seen, on an " . card
set xlabel "measured (microseconds)"
set ylabel "predicted (microseconds)"
set logscale xy
set xrange [5:5000]
set yrange [5:5000]
set size square
set key top left Left reverse samplen 2
plot '+' using 1:($1 / 1.5):($1 * 1.5) with filledcurves linecolor "#dde6f0" title "within 1.5x", \
     x linecolor "#555555" linewidth 2 notitle, \
     "scores.txt" using 3:4 pointtype 7 pointsize 1.1 linecolor "#c2410c" notitle
