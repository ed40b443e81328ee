final colon: "One:"
colon and comment: "One: two #three"
entry after a quote: "One"
leading tag: null
unindented header: null
empty string: ""
exponent: null
underscored number: null
leading zero: null
clock time: null
date: null
quotes and comment beside a repair: "One"
comment beside a repair: "One"
number and string keys: null
bare dash in brackets: null
mistyped tag: null
merge of text: null
language: "Ok"
indented closing: "Ok ---"
no closing: "Ok"
crlf, colon and comment: "Ok: a #b"
no name: null
no description: ""
