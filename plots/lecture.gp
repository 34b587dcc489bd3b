# What figure.gp adds for a lab's plots: type that can be read from the back row, and a clean slate
# for the helpers that the last figure used.
pixels(size) = sprintf(",%d", format eq "window" ? 0.75 * size : size)
note_font = pixels(22)
set tics font note_font
set xlabel font pixels(24) offset 0, 0.3
set ylabel font pixels(24)
set format y " %g" # gnuplot makes room for smaller type, and the space keeps the label clear.
set xtics offset 0, 0.2
set key font note_font vertical maxrows 1 samplen 1.6 at screen 0.5, screen 0.86 \
    width (format eq "svg" ? -2 : 0) # The SVG terminal overestimates the width of text.
set tmargin at screen 0.77

# A long title is set smaller, so that it fits.
title_size(text) = pixels(strlen(text) > 72 ? 2200 / strlen(text) : 30)
call here."meta.gp" "finding"
set label 100 font title_size(value)
set label 101 font pixels(20)

do for [n = 1:6] { set style line n linewidth 4 dashtype solid pointsize dot }
curves = 0
curve_title(n) = curve(n)
panels = 0
named_tics = ""
guess_axes = ""
unguessed = rows > 0 ? name : ""
