colon: null
anchor with a dot: null
tight comment on a header: "One"
tab as block text: null
quoted delete: null
line separator: null
surrogate escapes: null
empty string: ""
exponent: null
tab-indented key: null
line of one tab: null
tab after a dash: null
colon before a bracket: null
leading colon in brackets: null
empty item: null
huge number: null
mistyped tag: null
merged description: "Body"
list for a hint: null
quoted switch: null
text after the closing: null
doubled opening: "name: demo description: Ok ---"
crlf and colon: null
no description: "b c d"
