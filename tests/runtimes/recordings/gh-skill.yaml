colon: null
anchor with a dot: null
tight comment on a header: "One"
tab as block text: null
quoted delete: null
line separator: null
surrogate escapes: null
decimal: "1.10"
hexadecimal: "0x1F"
number and string keys: null
list as a key: null
tab-indented key: null
line of one tab: null
tab after a dash: null
colon before a bracket: null
leading colon in brackets: null
empty item: null
mistyped tag: null
merge of text: null
text after the document end: "Ok"
text for metadata: null
tools as a list: null
byte order mark: null
blank first line: "Ok"
comment after the opening: "Ok"
doubled opening: "Ok"
crlf and colon: null
no name: null
