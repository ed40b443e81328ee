colon: null
unindented quote: null
tight comment: null
unindented header: null
control character: "a\u0001b"
exponent: null
leading zero: null
tab-indented key: null
unindented brackets: null
shallow inner bracket: null
empty item: null
bare dash in brackets: null
merged description: null
comment after the opening: "Ok"
four dashes: "Ok"
carriage returns: "Ok"
crlf and colon: null
