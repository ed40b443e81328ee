colon: null
leading tag: null
anchor with a dot: null
tab after the colon: null
tab in a value: null
quoted delete: null
line separator: null
surrogate escapes: null
underscored number: null
leading zero: null
clock time: null
date: null
"yes": null
equals sign: null
second description: "Two"
second unknown key: "Ok"
list as a key: null
tab-indented key: null
line of one tab: null
tab after a dash: null
leading colon in brackets: null
empty item: null
impossible date: null
mistyped tag: null
repeated anchor: null
merge of text: null
text for metadata: null
blank first line: "Ok"
four dashes: "Ok"
text after the closing: null
carriage returns: "Ok"
crlf and colon: null
no name: null
