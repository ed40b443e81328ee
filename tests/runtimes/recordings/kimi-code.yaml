colon: null
leading tag: null
rule in a block: "One"
unindented header: null
exponent: null
underscored number: null
leading zero: null
date: null
number and string keys: null
tab-indented key: null
empty item: null
bare dash in brackets: null
mistyped tag: null
merge of text: null
indented opening: "Ok"
text after the closing: null
indented closing: "Ok"
crlf and colon: null
no name: null
