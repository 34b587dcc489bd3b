# Lab 06's plots.  By hand:  gnuplot -c plots/06_occupancy_paradox.gp results
here = ARG0[1:strlen(ARG0) - strlen("06_occupancy_paradox.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "06_occupancy_paradox"
set xlabel "occupancy (%)"
set ylabel "time (ms)"
set xrange [12:104]
set label "Each label gives the bytes spilled per thread." at graph 0.02, graph 0.95 font note_font
set offsets 0, 0, graph 0.1, 0
if (rows > 0) {
    plot data using "occupancy_pct":"predicted_ms" \
             with lines ls 1 title "predicted", \
         data using "occupancy_pct":"measured_ms" with points ls 2 title "measured", \
         data using "occupancy_pct":(column("measured_ms") > column("predicted_ms") ? \
             column("measured_ms") : column("predicted_ms")):(strcol("local_bytes") . " bytes") \
             with labels right offset 0.3, 0.9 font note_font notitle
}

call here."figure.gp" "06_occupancy_paradox_cache"
set xlabel "occupancy (%)"
set ylabel "time for the same work (ms)"
set xrange [0:*]
set xtics 12.5
set offsets 0, graph 0.03, 0, 0
if (rows > 0) {
    # A fixed range gives the guess-first figure the same tics.
    longest = 0
    keep_longest(ms) = longest = ms > longest ? ms : longest
    stats [*:*][*:*] data \
        using (keep_longest(column("measured_ms")), keep_longest(column("predicted_ms"))) nooutput
    set yrange [0:1.2 * (longest > 0 ? longest : 1)]
    full = 0
    stats [*:*][*:*] data using (full = column("predicted_hit_pct") == 100 ? \
        column("occupancy_pct") : full, 0) nooutput
    if (full > 0) {
        set arrow from full, graph 0 to full, graph 1 nohead ls cliff
        set label "more tables overfill L1" at full, graph 0.95 offset 1, 0 font note_font
    }
    plot data using "occupancy_pct":"predicted_ms" with lines ls 1 title "predicted", \
         data using "occupancy_pct":"measured_ms" with points ls 2 title "measured"
}

call here."figure.gp" "06_occupancy_paradox_stencil"
call here."series.gp" "indexing"
set xlabel "block, and its occupancy"
set ylabel "time (ms)"
set logscale x 2
set xrange [3.3:39]
block_name(n) = sprintf("%sx%s: %.0f%%", \
    strcol("block_side"), strcol("block_side"), column("occupancy_pct"))
named_tics = '"block_side":(NaN):xtic(block_name(0))'
if (rows > 0) {
    plot for [n = 1:curves] data using "block_side":(of(n, "predicted_ms")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using "block_side":(of(n, "measured_ms")):xtic(block_name(0)) \
             with points ls n title curve(n), \
         keyentry with lines ls model title "predicted"
}

call here."figure.gp" "06_occupancy_paradox_shapes"
set xlabel "time (ms)"
note_room = 1.7
case_name(n) = strcol("block_side") . " wide, " . strcol("block_height") . " high"
case_note(n) = sprintf("%.2f ms, %.0f%% occupancy", column("measured_ms"), column("occupancy_pct"))
call here."cases.gp" "predicted_ms" "measured_ms"
