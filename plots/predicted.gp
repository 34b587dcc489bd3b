# A what-if's figure: the predicted column of any chart, from predicted.csv. It has no points and no
# filled bars, since those stand for measurements in all other plots.
here = ARG0[1:strlen(ARG0) - strlen("predicted.gp")]
call here."style.gp" ARG1 ARG2
call here."figure.gp" "predicted"
if (rows == 0) { exit }
call here."meta.gp" "caption"
set label 101 textcolor rgb orange font pixels(strlen(value) > 85 ? 2040 / strlen(value) : 24)

call here."meta.gp" "chart_x";         x_column = value
call here."meta.gp" "chart_predicted"; y_column = value
call here."meta.gp" "chart_series";    series = value
call here."meta.gp" "series_label";    series_label = value
call here."meta.gp" "x_label";         x_label = value
call here."meta.gp" "y_label";         y_label = value
call here."meta.gp" "has_bars"

if (value eq "1") {
    case_name(n) = (series eq "" ? "" : strcol(series) . ": ") . with_per(strcol(x_column))
    spelled(y) = y == y ? sprintf(y >= 1000 ? "%.0f" : "%.3g", y) : ""
    stats [*:*][*:*] data using y_column nooutput
    longest = STATS_max; note_room = 1.2
    call here."bar_axis.gp" y_column y_column
    set yrange [rows - 0.4:-0.6]
    set xlabel "predicted " . y_label
    plot data using (NaN):0:ytic(case_name(0)) notitle, \
         data using (bar_start):0:(bar_start):y_column:($0 - 0.3):($0 + 0.3) \
             with boxxyerror ls 1 fillstyle empty border notitle, \
         data using y_column:0:(spelled(column(y_column))) \
             with labels left offset 1, 0 font note_font notitle
    exit
}

set xlabel x_label
set ylabel "predicted " . y_label
stats [*:*][*:*] data using x_column nooutput
if (STATS_min > 0 && STATS_max >= 16 * STATS_min && STATS_median < STATS_max / 3) {
    set logscale x 2
}
stats [*:*][*:*] data using y_column nooutput
set yrange [0:1.08 * (STATS_max > 0 ? STATS_max : 1)]
if (series eq "") {
    plot data using x_column:y_column with lines ls 1 notitle
} else {
    call here."series.gp" series
    curves = curves > 4 ? 4 : curves
    call here."nested.gp"
    if (curves < 4) { set key width 0 }
    plot for [n = 1:curves] data using x_column:(of(n, y_column)) with lines ls n \
        title (series_label eq "" ? "" : series_label . ": ") . curve(n)
}
