# Lab 16's plots.  By hand:  gnuplot -c plots/16_matmul.gp results
here = ARG0[1:strlen(ARG0) - strlen("16_matmul.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "16_matmul"
set xlabel "time (ms)"
call here."ladder.gp" "measured_ms"
case_note(n) = strcol("measured_ms") eq "" ? "" : \
    sprintf("%.3g ms, %.0f%% occupancy", column("measured_ms"), column("occupancy_pct"))
note_room = 1.5
call here."cases.gp" "predicted_ms" "measured_ms"

call here."figure.gp" "16_matmul_roofline"
set xlabel "arithmetic per byte from L1 or shared memory (FLOP/B)"
set ylabel "rate (TFLOP/s)"
set logscale xy
set xrange [0.01:16]
set yrange [*:*]
if (rows > 0) {
    call here."meta.gp" "shared_gb_s"
    shared_tb_s = value eq "" ? NaN : real(value) / 1000
    call here."meta.gp" "fma_gflop_s"
    fma_tflop_s = value eq "" ? NaN : real(value) / 1000
    roof(x) = x * shared_tb_s < fma_tflop_s ? x * shared_tb_s : fma_tflop_s
    set samples 400
    plot roof(x) with lines ls ceiling title "the roof", \
         data using "flop_a_byte":"predicted_tflop_s" with linespoints ls 1 pointtype 6 \
             pointsize 1.5 * dot title "predicted", \
         data using "flop_a_byte":"measured_tflop_s" with points ls 2 title "measured", \
         data using "flop_a_byte":"predicted_tflop_s":(sprintf("%d", int(column(0)) + 1)) \
             with labels offset 0.6, -1.3 font note_font notitle
}

call here."figure.gp" "16_matmul_sizes"
set xlabel "rate (TFLOP/s)"
named_tics = '(NaN):(guess_place(0)):ytic(strcol("sizes"))'
if (rows > 0) {
    set xrange [0:*]
    set offsets 0, graph 0.04, 0, 0
    set yrange [rows - 0.4:-0.6]
    set ytics scale 0
    set grid xtics noytics
    plot data using (0):0:(0):"measured_tflop_s":($0 - 0.36):0:ytic(strcol("sizes")) \
             with boxxyerror fillcolor rgb orange title "step 6", \
         data using (0):0:(0):"cublas_tflop_s":0:($0 + 0.36) \
             with boxxyerror fillcolor rgb green title "cuBLAS", \
         data using "predicted_tflop_s":($0 - 0.46):(0):(0.56) \
             with vectors nohead ls 1 lw 4 title "predicted"
}
