# For named cases that are the steps of a ladder. It numbers them, in case_name, and gives each step's
# gain over the one before in a column on the right:  call here."ladder.gp" "measured_ms"
gain_column = ARG1
case_name(n) = sprintf("%d. %s", int(column(0)) + 1, strcol("step"))
if (rows > 0) {
    array steps[rows]
    stats [*:*][*:*] data using \
        (steps[int($0) + 1] = strcol(gain_column) eq "" ? 0 : column(gain_column), 0) nooutput
    is_rate = gain_column[strlen(gain_column) - 1:*] eq "_s"
    right_edge = 0.89
    set rmargin at screen right_edge
    set label "gain" at screen 0.98, graph 1.03 right font note_font
    do for [n = 2:rows] {
        if (steps[n] > 0 && steps[n - 1] > 0) {
            ratio = real(steps[n]) / steps[n - 1]
            set label sprintf("%.2fx", is_rate ? ratio : 1 / ratio) \
                at screen 0.98, first n - 1 right font note_font
        }
    }
}
