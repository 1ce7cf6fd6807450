# Prints what the headers given declare, one fact a line, for surface.sh. It leaves out the names of
# parameters, and the members that follow "// Private". A declaration that it cannot read is an error.

function trim(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    gsub(/\( /, "(", text)
    return text
}

function unnamed(text,    before) {
    while (match(text, /[ *][a-z_][a-z_0-9]*[,)[]/)) {
        before = before substr(text, 1, RSTART - (substr(text, RSTART, 1) == " "))
        text = substr(text, RSTART + RLENGTH - 1)
    }
    return before text
}

function last_word(text) {
    match(text, /[A-Za-z_0-9]+$/)
    return substr(text, RSTART)
}

function print_function(text,    head, name) {
    head = substr(text, 1, index(text, "(") - 1)
    name = last_word(head)
    print "function " name ": " substr(head, 1, length(head) - length(name)) \
        unnamed(substr(text, length(head) + 1))
}

function pointer_name(text) {
    match(text, /\(\*[a-z_0-9]+\)/)
    return substr(text, RSTART + 2, RLENGTH - 3)
}

function print_field(name, type) { print "field " owner " " position++ " " name ": " trim(type) }

function print_fields(text,    count, parts, i, type, name) {
    if (text ~ /\(\*/) {
        print_field(pointer_name(text), unnamed(text))
        return
    }
    count = split(text, parts, /, /)
    match(parts[1], /\**[a-z_0-9]+(\[.*\])?$/)
    type = substr(parts[1], 1, RSTART - 1)
    parts[1] = substr(parts[1], RSTART)
    for (i = 1; i <= count; ++i) {
        match(parts[i], /[a-z_0-9]+/)
        name = substr(parts[i], RSTART, RLENGTH)
        print_field(name, type substr(parts[i], 1, RSTART - 1) substr(parts[i], RSTART + RLENGTH))
    }
}

function print_enum(text,    name, count, items, i) {
    name = text ~ /^typedef/ ? last_word(text) : "int"
    if (name != "int") print "type " name
    gsub(/^[^{]*[{]|[}].*$/, "", text)
    count = split(text, items, ",")
    for (i = 1; i <= count; ++i) {
        if (items[i] ~ /=/) print "value " trim(items[i]) ": " name
        else if (trim(items[i]) != "") refuse("give this a number: " items[i])
    }
}

function print_struct(text,    count, members, i) {
    owner = last_word(trim(substr(text, 1, index(text, "{") - 1)))
    position = 0
    if (!rest_is_private || owner ~ /^orb_(director|camera_slot|rule_slot)$/) print "type " owner
    if (rest_is_private) return
    sub(/^[^{]*[{]/, "", text)
    sub(/@private.*|[}][^}]*$/, "", text)
    if (text ~ /[{]/) refuse("give the struct inside " owner " a declaration of its own")
    count = split(text, members, ";")
    for (i = 1; i < count; ++i) print_fields(trim(members[i]))
}

function refuse(why) {
    print FILENAME ":" FNR ": " why >"/dev/stderr"
    failed = 1
}

function print_declaration(text) {
    if (sub(/^ORB_API /, "", text)) print_function(text)
    else if (text ~ /^(typedef )?enum/) print_enum(text)
    else if (text ~ /^(typedef )?struct[^(]*[{]/) print_struct(text)
    else if (text ~ /^typedef struct/) print "type " last_word(text)
    else if (text ~ /^typedef .*\(\*/) print "type " pointer_name(text) ": " unnamed(substr(text, 9))
    else if (text ~ /^typedef /) print "type " last_word(text) ": " substr(text, 9)
    else if (text !~ /^ORB_CHECK_ENUM/) refuse("cannot read: " text)
}

FNR == 1 {
    print "header " last_word(substr(FILENAME, 1, length(FILENAME) - 2)) ".h"
    rest_is_private = 0
}

# Of a director's storage, a user names only the three types that print_struct picks out.
/^\/\/ Private: all that follows/ { rest_is_private = 1 }

{
    sub(/\/\/ Private.*/, depth ? "@private" : "")
    sub(/\/\/.*/, "")
}

/^#/ || continued {
    continued = /\\$/
    # A version's number changes, and ORB_API depends on the build.
    if ($1 == "#define" && $2 ~ /^ORB_/) {
        name = $2
        sub(/\(.*/, "()", name)
        print "macro " name (name !~ /VERSION|\(/ && $3 ~ /^[-(0-9]/ ? " = " $3 : "")
    }
    next
}

/^ORB_(BEGIN|END)_DECLS/ { next }

{
    pending = pending " " $0
    depth += gsub(/[{]/, "{") - gsub(/[}]/, "}")
    if (depth == 0 && sub(/; *$/, "", pending)) {
        print_declaration(trim(pending))
        pending = ""
    }
}

END { exit failed }
