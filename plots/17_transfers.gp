# Lab 17's plots.  By hand:  gnuplot -c plots/17_transfers.gp results
here = ARG0[1:strlen(ARG0) - strlen("17_transfers.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "17_transfers"
call here."series.gp" "copy"
set xlabel "size of the copy"
set ylabel "bandwidth (GB/s)"
set logscale x 2
set xrange [1.5:44000]
set xtics ("2 KiB" 2, "32 KiB" 32, "512 KiB" 512, "8 MiB" 8192, "32 MiB" 32768)
set offsets 0, 0, graph 0.05, 0
if (rows > 0) {
    plot for [n = 1:curves] data using "size_kib":(of(n, "predicted_gb_s")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using "size_kib":(of(n, "measured_gb_s")) with points ls n \
             title curve(n), \
         keyentry with lines ls model title "predicted"
}

call here."figure.gp" "17_transfers_launches"
call here."series.gp" "host"
set xlabel "FMAs per thread"
set ylabel "time per launch (microseconds)"
set logscale xy 2
set xrange [54:9700]
set yrange [*:*]
set ytics 4
if (rows > 0) {
    plot data using "fmas_per_thread":(1000 * of(1, "kernel_ms")) with lines ls ceiling notitle, \
         for [n = 1:curves] data using "fmas_per_thread":(1000 * of(n, "predicted_ms")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using "fmas_per_thread":(1000 * of(n, "measured_ms")) \
             with points ls n title curve(n), \
         keyentry with lines ls model title "predicted", \
         keyentry with lines ls ceiling title "kernel alone"
}

call here."figure.gp" "17_transfers_ways"
set xlabel "time (ms)"
case_name(n) = strcol("way")
case_note(n) = sprintf("%.2f ms", column("measured_ms"))
call here."cases.gp" "predicted_ms" "measured_ms"

call here."figure.gp" "17_transfers_chunks"
call here."series.gp" "streams"
curve_title(n) = curve(n) . (n == 1 ? " stream" : " streams")
set xlabel "chunks"
set ylabel "time (ms)"
set logscale x 2
set xrange [0.85:300]
set offsets 0, 0, graph 0.05, 0
if (rows > 0) {
    plot data using "chunks":(of(1, "longest_stage_ms")) with lines ls ceiling notitle, \
         for [n = 1:curves] data using "chunks":(of(n, "predicted_ms")) with lines ls n notitle, \
         for [n = 1:curves] data using "chunks":(of(n, "measured_ms")) with points ls n \
             title curve_title(n), \
         keyentry with lines ls model title "predicted", \
         keyentry with lines ls ceiling title "longest stage"
}

# A stage has a wide stripe for its measured steps, and under it a narrow one for the predicted.
call here."figure.gp" "17_transfers_timeline"
set xlabel "time (ms)"
set label 1 "wide stripes are measured, and narrow ones predicted" at graph 0.5, first 2.62 center \
    font note_font textcolor rgb grey
unset grid
set xrange [0:*]
set yrange [2.85:-0.5]
set ytics ("upload" 0, "kernel" 1, "download" 2) scale 0
set style fill solid 1 border linecolor rgb "white"
if (rows > 0) {
    stats [*:*][*:*] data using "stream" nooutput
    streams = STATS_max + 1
    stripe(n) = column("stream") != n ? NaN : \
        strcol("stage") eq "upload" ? 0 : strcol("stage") eq "kernel" ? 1 : 2
    stream_colour(n) = n < 6 ? colour(n + 1) : n == 6 ? grey : "black"
    plot for [n = 0:streams - 1] data \
             using "start_ms":(stripe(n)):"start_ms":"end_ms":(stripe(n) - 0.3):(stripe(n) + 0.2) \
             with boxxyerror fillcolor rgb stream_colour(n) \
             title (streams > 6 ? "no. " : "stream ") . n, \
         for [n = 0:streams - 1] data using "predicted_start_ms":(stripe(n)):"predicted_start_ms": \
                 "predicted_end_ms":(stripe(n) + 0.25):(stripe(n) + 0.37) \
             with boxxyerror fillcolor rgb stream_colour(n) notitle
}
