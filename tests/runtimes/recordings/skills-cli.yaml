colon: null
unindented quote: null
tight comment: null
unindented header: null
control character: "ab"
quoted delete: "ab"
terminal code: "ab"
exponent: null
leading zero: null
tab-indented key: null
unindented brackets: null
shallow inner bracket: null
empty item: null
bare dash in brackets: null
merged description: null
internal: null
space after the opening: null
doubled opening: "Ok"
crlf and colon: null
no name: null
