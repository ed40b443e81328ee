colon: null
unindented quote: null
tight comment: null
unindented header: null
control character: "a\x01b"
empty: ""
empty string: ""
exponent: null
leading zero: null
tab-indented key: null
unindented brackets: null
shallow inner bracket: null
empty item: null
bare dash in brackets: null
merged description: ""
byte order mark: null
blank first line: ""
indented opening: ""
space after the opening: ""
language: ""
comment after the opening: ""
four dashes: ""
indented closing: ""
no closing: ""
carriage returns: ""
crlf and colon: null
no name: null
no description: ""
