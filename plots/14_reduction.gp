# Lab 14's plots.  By hand:  gnuplot -c plots/14_reduction.gp results
here = ARG0[1:strlen(ARG0) - strlen("14_reduction.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "14_reduction"
set xlabel "time (ms)"
note_room = 1.65
call here."ladder.gp" "measured_ms"
cub_note(n) = column("cub_ms") > 0 ? sprintf("; CUB takes %.3f ms", column("cub_ms")) : ""
rate_note(n) = column("measured_gb_s") > 0 ? sprintf(", %.0f GB/s", column("measured_gb_s")) : ""
case_note(n) = sprintf("%.3f ms", column("measured_ms")) . rate_note(0) . cub_note(0)
call here."cases.gp" "predicted_ms" "measured_ms"

call here."figure.gp" "14_reduction_values"
set xlabel "values per thread"
set ylabel "bandwidth (GB/s)"
set logscale x 2
set xrange [0.85:19]
set xtics 1, 2
set offsets 0, 0, graph 0.05, 0
if (rows > 0) {
    call here."meta.gp" "read_gb_s"
    read_gb_s = value eq "" ? NaN : real(value)
    plot read_gb_s with lines ls ceiling title "read ceiling", \
         data using "values_per_thread":"predicted_gb_s" with lines ls 1 title "predicted", \
         data using "values_per_thread":"measured_gb_s" with points ls 2 title "measured"
}

call here."figure.gp" "14_reduction_lengths"
set xlabel "floats in the array"
set ylabel "time (ms)"
set logscale xy 10
set xrange [500:2e8]
set yrange [*:*]
set xtics ("1,000" 1e3, "10,000" 1e4, "100,000" 1e5, "1 million" 1e6, "10 million" 1e7, \
           "100 million" 1e8)
if (rows > 0) {
    plot data using "length_floats":"predicted_ms" with lines ls 1 title "predicted", \
         data using "length_floats":"measured_ms" with points ls 2 pointsize 1.35 * dot \
             title "step 7", \
         data using "length_floats":"cub_ms" with points ls 3 title "CUB"
}

call here."figure.gp" "14_reduction_scan"
set xlabel "time (ms)"
note_room = 1.7
case_name(n) = strcol("scan")
case_note(n) = sprintf("%.0f additions, %.0f barriers", column("additions"), column("barriers"))
call here."cases.gp" "predicted_ms" "measured_ms"
