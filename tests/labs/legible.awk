# Prints what would be hard to read in a plot's SVG file: small type, text that leaves the figure or
# lies on other text or on a point, and several bars that are too short to tell apart.

# In ems of DejaVu Sans, roughly.
function width_of(words,    narrow, wide, tall) {
    narrow = gsub(/[ .,:;'()\/ijlftrI-]/, "", words)
    wide = gsub(/[mwMW%]/, "", words)
    tall = gsub(/[A-Z0-9]/, "", words)
    return 0.33 * narrow + 0.92 * wide + 0.64 * tall + 0.6 * length(words)
}

function quoted(name) {
    return match($0, name "=\"[^\"]*") ? substr($0, RSTART + length(name) + 2, RLENGTH - length(name) - 2) : ""
}

function read_place(    place) {
    match($0, /translate\([-0-9.]+,[-0-9.]+/)
    split(substr($0, RSTART + 10, RLENGTH - 10), place, ",")
    x = place[1]; y = place[2]
}

function add_box(name, l, r, t, b,    i) {
    for (i = 1; i <= boxes; i++) {
        if ((name != "a point" || names[i] != name) && l < right[i] && left[i] < r && t < bottom[i] && top[i] < b)
            print FILENAME ": " name " lies on " names[i]
    }
    if (l < 0 || r > 1280 || t < 0 || b > 720) print FILENAME ": " name " leaves the figure"
    names[++boxes] = name; left[boxes] = l; right[boxes] = r; top[boxes] = t; bottom[boxes] = b
}

FNR == 1 { boxes = short_bars = 0 }

/<g transform="translate.*font-size/ {
    read_place()
    size = quoted("font-size") + 0; anchor = quoted("text-anchor"); is_upright = /rotate/
}

/<text>/ {
    words = $0; gsub(/<[^>]*>/, "", words); gsub(/^[\t ]+|[\t ]+$/, "", words); gsub(/&[a-z]+;/, "x", words)
    if (words == "") next
    texts++
    if (size < 20) print FILENAME ": '" words "' is too small"
    span = size * width_of(words)
    before = anchor == "end" ? span : anchor == "middle" ? span / 2 : 0
    if (is_upright) add_box("'" words "'", x - 0.75 * size, x + 0.2 * size, y + before - span, y + before)
    else add_box("'" words "'", x - before, x - before + span, y - 0.75 * size, y + 0.1 * size)
}

/<use .*translate/ { read_place(); add_box("a point", x - 5, x + 5, y - 5, y + 5) }

/<polygon fill = 'rgb\(248, 220, 198\)'/ {
    split(substr($0, index($0, "points = '") + 10), corner, /[ ,]/)
    if (corner[3] - corner[1] < 15 && ++short_bars == 2) print FILENAME ": several bars vanish"
}

END { if (texts < 10) print "no text was found" }
