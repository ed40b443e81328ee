colon: null
entry after a quote: "One"
leading tag: null
unindented header: null
empty string: ""
exponent: null
underscored number: null
leading zero: null
clock time: null
date: null
number and string keys: null
bare dash in brackets: null
mistyped tag: null
merge of text: null
language: "Ok"
indented closing: "Ok ---"
no closing: "Ok"
crlf and colon: null
no name: null
