# Lab 12's plots.  By hand:  gnuplot -c plots/12_convolution.gp results
here = ARG0[1:strlen(ARG0) - strlen("12_convolution.gp")]
call here."style.gp" ARG1 ARG2

# This is cases.gp's figure, with each step's floor as the dark part of its bar.
call here."figure.gp" "12_convolution"
set xlabel "time (ms)"
call here."ladder.gp" "measured_ms"
step_note(n) = strcol("measured_ms") eq "" ? strcol("bottleneck") : \
    sprintf("%.2f ms, %.0f%% occupancy", column("measured_ms"), column("occupancy_pct"))
larger(a, b) = b == b && b > a ? b : a
row_end(n) = larger(larger(0, column("predicted_ms")), column("measured_ms"))
named_tics = "(NaN):0:ytic(case_name(0))"
if (rows > 0) {
    longest = 0
    stats [*:*][*:*] data using (longest = larger(longest, row_end(0)), 0) nooutput
    set xrange [0:(longest > 0 ? longest : 1) * 2]
    set yrange [rows - 0.4:-0.6]
    set ytics scale 0
    set grid xtics noytics
    plot data using (0):0:(0):"measured_ms":($0 - 0.3):($0 + 0.3):ytic(case_name(0)) \
             with boxxyerror fillcolor rgb "#F8DCC6" notitle, \
         data using (0):0:(0):"bottleneck_ms":($0 - 0.13):($0 + 0.13) \
             with boxxyerror fillcolor rgb grey title "the step's floor", \
         data using "predicted_ms":($0 - 0.42):(0):(0.84) with vectors nohead ls 1 lw 4 \
             title "predicted", \
         data using "measured_ms":0 with points ls 2 title "measured", \
         data using (row_end(0)):0:(step_note(0)) with labels left offset 1.2, 0 \
             font note_font notitle
}

call here."figure.gp" "12_convolution_roofline"
set xlabel "arithmetic per byte of the image (FLOP/B)"
set ylabel "rate (TFLOP/s)"
set logscale xy 2
set xrange [1.8:300]
set yrange [*:*]
set xtics 2
set ytics 2
is_named(size) = size <= 9 || size == 15 || size == 31
if (rows > 0) {
    call here."meta.gp" "copy_gb_s"
    copy_tb_s = value eq "" ? NaN : real(value) / 1000
    call here."meta.gp" "fma_gflop_s"
    fma_tflop_s = value eq "" ? NaN : real(value) / 1000
    roof(x) = x * copy_tb_s < fma_tflop_s ? x * copy_tb_s : fma_tflop_s
    set samples 400
    plot roof(x) with lines ls 1 title "the roof", \
         data using "flop_a_byte":"direct_tflop_s" with points ls 2 pointsize 1.35 * dot \
             title "direct", \
         data using "flop_a_byte":"effective_tflop_s" with points ls 4 linecolor rgb "black" \
             title "effective", \
         data using "flop_a_byte":"npp_tflop_s" with points ls 3 title "NPP", \
         data using "flop_a_byte":(is_named(column("size")) ? column("roof_tflop_s") : NaN): \
             (strcol("size") . "x" . strcol("size")) \
             with labels offset -0.5, 1 font note_font notitle
}

# The last three plots share their x axis, and the two curves that the class sketches.
size_axis = 'set xlabel "filter size (N x N)"; set xrange [2:32]; set xtics 3, 4, 31; \
    curves = 2; curve_title(n) = n == 1 ? "FFT" : "direct"'

call here."figure.gp" "12_convolution_crossing"
eval size_axis
set ylabel "time (ms)"
set logscale y 2
set yrange [*:*]
if (rows > 0) {
    plot data using "size":"floor_ms" with lines ls ceiling title "plain copy", \
         NaN with lines ls model title "predicted", \
         data using "size":"predicted_direct_ms" with lines ls 2 notitle, \
         data using "size":"predicted_ms" with lines ls 1 notitle, \
         data using "size":"direct_ms" with points ls 2 title "direct", \
         data using "size":"measured_ms" with points ls 1 title "FFT"
}

call here."figure.gp" "12_convolution_nan"
eval size_axis
set ylabel "output pixels that are NaN"
if (rows > 0) {
    plot NaN with lines ls model title "predicted", \
         data using "size":"predicted_direct_pixels" with lines ls 2 notitle, \
         data using "size":"predicted_pixels" with lines ls 1 notitle, \
         data using "size":"direct_pixels" with points ls 2 title "direct", \
         data using "size":"counted_pixels" with points ls 1 title "FFT"
}

call here."figure.gp" "12_convolution_error"
eval size_axis
set ylabel "relative error (parts per million)"
if (rows > 0) {
    plot NaN with lines ls model title "predicted", \
         data using "size":"predicted_direct_error_ppm" with lines ls 2 notitle, \
         data using "size":"predicted_error_ppm" with lines ls 1 notitle, \
         data using "size":"direct_error_ppm" with points ls 2 title "direct", \
         data using "size":"measured_error_ppm" with points ls 1 title "FFT"
}
