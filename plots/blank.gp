# Draws the figure that was just plotted once more, empty. guess.gp has this called.
if (unguessed ne "") {
    set output folder . unguessed . ".guess." . format
    unguessed = ""
    set xrange [GPVAL_X_MIN:GPVAL_X_MAX]
    set yrange [GPVAL_Y_MIN:GPVAL_Y_MAX]
    unset offsets; unset label; unset arrow; unset object; unset colorbox
    # Where the plot's own axes would tell the answer, its script has commands for others.
    eval guess_axes

    # Named cases stand as the lab's screen lists them, which is not in the order of the answer.
    call here."meta.gp" "chart_guess_places"
    places = value
    guess_place(n) = places eq "" ? column(0) : int(word(places, int(column(0)) + 1))
    if (places ne "" && strstrt(named_tics, "guess_place") > 0) { set ytics () }

    call here."meta.gp" "question"
    value = value ne "" ? value : "What do you expect?"
    set label 100 value at screen 0.5, screen 0.955 center font title_size(value)
    call here."meta.gp" "gpu"
    set label 101 "Guess first, for the " . value at screen 0.5, screen 0.895 center \
        font pixels(20) textcolor rgb grey

    # The key says which curves to sketch. Names along an axis come from the data, by named_tics.
    layers = "data using " . (named_tics eq "" ? "(NaN):(NaN)" : named_tics) . " notitle"
    if (curves > 0) {
        layers = layers . ", for [n = 1:curves] keyentry with points ls n title curve_title(n)"
    }
    if (panels == 0) {
        eval "plot " . layers
    } else {
        do for [panel = 1:panels] {
            call here."panel.gp"
            eval "plot " . layers
        }
        unset multiplot
    }
}
