# Lab 13's plots.  By hand:  gnuplot -c plots/13_divergence.gp results
here = ARG0[1:strlen(ARG0) - strlen("13_divergence.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "13_divergence"
call here."series.gp" "chosen"
set xlabel "paths, of which each thread takes one"
set ylabel "time (ms)"
set xrange [0:33]
set xtics 4
set offsets 0, 0, graph 0.05, 0
if (rows > 0) {
    plot for [n = 1:curves] data using "paths":(of(n, "predicted_ms")) with lines ls n notitle, \
         for [n = 1:curves] data using "paths":(of(n, "measured_ms")) with points ls n \
             title curve(n), \
         keyentry with lines ls model title "predicted"
}

# Each size has a prediction of its own. A line between two would be wrong for the sizes between.
call here."figure.gp" "13_divergence_groups"
set xlabel "neighbouring threads that share a path"
set ylabel "time (ms)"
set xrange [0:100]
set xtics 16
set offsets 0, 0, graph 0.05, 0
if (rows > 0) {
    plot data using "group":"predicted_ms" with impulses ls 1 title "predicted", \
         data using "group":"measured_ms" with points ls 2 title "measured"
}

call here."figure.gp" "13_divergence_loops"
call here."series.gp" "order"
set xlabel "items that need the long loop (%)"
set ylabel "time (ms)"
set xrange [-2:102]
if (rows > 0) {
    plot for [n = 1:curves] data using "long_pct":(of(n, "predicted_ms")) with lines ls n notitle, \
         for [n = 1:curves] data using "long_pct":(of(n, "measured_ms")) with points ls n \
             title curve(n), \
         keyentry with lines ls model title "predicted"
}
