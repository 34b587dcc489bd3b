# Sets the x axis for bars, and `bar_start`, where they begin. Set `longest` to the longest bar, and
# name the columns of the lines and of the bars:  call here."bar_axis.gp" "predicted_ms" "measured_ms"
# That bar and the note at its end take `note_room` times its length. If several cases would be too
# short to tell apart, the scale is logarithmic, and the notes get a margin instead.
line_column = ARG1
bar_column = ARG2
shortest = longest; short_bars = 0
least(a, b) = b == b && b < a ? b : a
cell(name) = strcol(name) eq "" ? NaN : column(name)
stats [*:*][*:*] data using (row_least = least(least(longest, cell(line_column)), cell(bar_column)), \
    shortest = least(shortest, row_least), short_bars = short_bars + (25 * row_least < longest)) nooutput
is_log_bars = shortest > 0 && short_bars > bars_per_case
bar_start = is_log_bars ? shortest / 2.0 : 0
if (is_log_bars) {
    set logscale x 10
    set xrange [bar_start:1.15 * longest]
    set xtics ()
    do for [power = floor(log10(bar_start)):ceil(log10(longest))] {
        set xtics add (10.0 ** power)
        if (longest < 1000 * shortest) { set xtics add (3 * 10.0 ** power) }
    }
    set rmargin at screen right_edge - 0.55 * (1 - 1.0 / note_room)
    set label 103 "log scale" at graph 0, screen 0.096 right offset -1.3, 0 font note_font \
        textcolor rgb grey
} else {
    set xrange [0:(longest > 0 ? longest : 1) * note_room]
}
set ytics scale 0 offset -0.3, 0
set grid xtics noytics
