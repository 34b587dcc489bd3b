# Lab 15's plots.  By hand:  gnuplot -c plots/15_atomics.gp results
here = ARG0[1:strlen(ARG0) - strlen("15_atomics.gp")]
call here."style.gp" ARG1 ARG2

# Both sweeps draw the same curves, against the column `swept`.
draw_sweep = 'plot read_gb_s with lines ls ceiling title "read ceiling", \
    for [n = 1:curves] data using swept:(of(n, "predicted_gb_s")) with lines ls n notitle, \
    for [n = 1:curves] data using swept:(of(n, "measured_gb_s")) with points ls n title curve(n), \
    data using swept:"cub_gb_s" with points ls 3 title "CUB", \
    keyentry with lines ls model title "predicted"'
set_rate_axis = 'set ylabel "values counted (GB/s)"; set logscale y; set yrange [1:10000]'

call here."figure.gp" "15_atomics"
call here."series.gp" "step"
call here."meta.gp" "read_gb_s"
read_gb_s = value eq "" ? NaN : real(value)
eval set_rate_axis
set xlabel "bins"
set logscale x 2
set xrange [0.7:400000]
set xtics 1, 8
swept = "bins"
if (rows > 0) { eval draw_sweep }

call here."figure.gp" "15_atomics_skew"
call here."series.gp" "step"
eval set_rate_axis
set xlabel "values that are forced into one of 4,096 bins (%)"
set xrange [-2:102]
swept = "skew_pct"
if (rows > 0) { eval draw_sweep }

call here."figure.gp" "15_atomics_ladder"
set xlabel "values counted (GB/s)"
call here."ladder.gp" "measured_gb_s"
rate_note(words, rate) = rate > 0 ? sprintf("%s%.0f GB/s", words, rate) : ""
case_note(n) = rate_note("", column("measured_gb_s")) . rate_note("\nCUB: ", column("cub_gb_s"))
note_room = 1.5
call here."cases.gp" "predicted_gb_s" "measured_gb_s"
