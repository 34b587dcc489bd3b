# A table's chart in characters: a key, and then bars for named cases, or a panel for each curve.
# chart.txt starts with -1, the axes' names, the chart's width and height, the name of the model's
# line, and the shortest bar if the bars take a log scale. Each row then has its curve's number (0 for
# a bar) and name, x, the prediction and the measurement.
data = ARG1 . "/chart.txt"
has_measured = 0; top = 0
larger(a, b) = b > a ? b : a
stats data every ::0::0 using \
    (y_name = strcol(2), x_name = strcol(3), width = int($4), height = int($5), \
     line_name = strcol(6), shortest = $7, 0) nooutput
stats data every ::1 using 1 nooutput
curves = int(STATS_max); points = STATS_records
stats data every ::1 using (top = valid(4) ? larger(top, $4) : top, 0) nooutput
stats data every ::1 using (top = valid(5) ? larger(top, $5) : top, \
                            has_measured = has_measured || valid(5)) nooutput
if (top <= 0) { exit }

unset key
if (curves == 0) {
    # Each bar is a plot of its own, so that it is exactly one line of text. A dot marks zero.
    print (has_measured ? " ## measured, | " : " | ") . line_name
    set terminal dumb noenhanced nofeed size width, 4
    set margins 1, 2, 0, 0
    unset border; unset tics
    length(value) = shortest > 0 ? log(3 * value / shortest) : value
    set xrange [0:1.001 * length(top)]; set yrange [-1:1]
    set samples 2 * width
    do for [row = 1:points] {
        stats [*:*][*:*] data every ::row::row using \
            (predicted = valid(4) ? length($4) : NaN, measured = valid(5) ? length($5) : NaN, 0) nooutput
        plot "+" using (0):(0) with points pointtype ".", \
             "+" using 1:($1 <= predicted ? 0 : NaN) with points pointtype ".", \
             "+" using 1:($1 <= measured ? 0 : NaN) with points pointtype "#", \
             "+" using (predicted):(0) with points pointtype "|"
    }
    exit
}

stats data every ::1 using (name = strcol(2), $3) nooutput
left = STATS_min; right = STATS_max > left ? STATS_max : left + 1
is_log = left > 0 && right >= 16 * left && STATS_median < right / 3
# A curve that changes a great deal, but stays far below another, would lie flat on the axis.
bottom = top; has_low_curve = 0
do for [curve = 1:curves] {
    low = top; high = 0
    stats [*:*][*:*] data every ::1 using ($1 == curve && valid(4) && $4 > 0 ? \
        (low = $4 < low ? $4 : low, high = larger(high, $4)) : 0) nooutput
    has_low_curve = has_low_curve || (high < top / 8 && high > 8 * low)
    bottom = low < bottom ? low : bottom
}
# So would most of a single curve that spans many powers of two on both axes.
has_low_curve = has_low_curve || (curves == 1 && is_log && top > 20 * bottom)
print sprintf("  %s%s against %s:  %s+..+ %s", y_name, has_low_curve ? ", on a log scale," : "", x_name, \
              has_measured ? "o measured   " : "", line_name)
set terminal dumb noenhanced nofeed size width, height
set border 3 back
set tics nomirror scale 0
set xrange [left - 0.04 * (right - left):right + 0.01 * (right - left)]; set yrange [0:1.001 * top]
set xtics (left, right); set ytics (0, top)
set format x (right >= 1000 ? "%.0f" : "%g"); set format y (top >= 1000 ? "%.0f" : "%.3g")
if (is_log) {
    set logscale x 2; set xrange [left / 1.15:right * 1.03]
    if (curves == 1) { set xtics 2 }
    if (curves == 1 && right > 1e4 * left) { set logscale x 10; set xtics 1, 10 }
}
if (has_low_curve) { set yrange [bottom / 1.5:1.001 * top]; set logscale y; set ytics (bottom, top) }
if (has_low_curve && bottom < 0.01) { set format y "%.4f" } # The margin has room for no more.
pitch = (width - 8.0) / curves / width
set tmargin (name eq "" ? 0 : 1); set bmargin 2
set multiplot
do for [curve = 1:curves] {
    stats [*:*][*:*] data every ::1 using ($1 == curve ? (name = strcol(2), 0) : 0) nooutput
    set lmargin at screen 1 - pitch * (curves + 1 - curve)
    set rmargin at screen 1 - pitch * (curves - curve) - 5.0 / width
    set label 1 name at graph 0.5, character height - 1 center
    plot data every ::1 using 3:($1 == curve ? $4 : NaN) with lines linetype 0, \
         data every ::1 using 3:($1 == curve ? $5 : NaN) with points pointtype "o"
    unset ytics
}
unset multiplot
