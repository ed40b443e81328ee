final colon: "One:"
colon and comment: "One: two #three"
leading at sign: "@one"
leading star: "*One* two"
leading comma: ", one"
leading bracket: "[One] two"
whole list: "[\"One\"]"
template: "{\"{ one }\":null}"
entry after a quote: "\"One\" two: three"
entry after a bracket: "[One] two: three"
unindented quote: null
tight comment: "\"One\"# two"
unindented header: null
control character: "a\x01b"
bad escape: "C:\\dir"
decimal: "1.1"
hexadecimal: "31"
exponent: "1000"
leading zero: "17"
tab-indented key: null
unindented brackets: null
shallow inner bracket: null
empty item: null
bare dash in brackets: null
merged description: null
byte order mark and colon: "Ok: a"
text after the closing: null
carriage returns: "Ok"
crlf, colon and comment: "Ok: a #b"
