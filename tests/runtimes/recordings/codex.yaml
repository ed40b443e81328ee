colon and comment: "One: two"
leading at sign: "@one"
leading bracket: "[One] two"
entry after a bracket: "[One] two: three"
anchor with a dot: null
rule in a block: "One"
tight comment on a header: "One"
tab as block text: null
quoted delete: null
line separator: null
surrogate escapes: null
decimal: "1.10"
hexadecimal: "0x1F"
block beside a repair: "One"
quotes and comment beside a repair: "One"
comment beside a repair: "One"
second unknown key: "Ok"
list as a key: null
tab-indented key: null
line of one tab: null
tab after a dash: null
colon before a bracket: null
leading colon in brackets: null
merged description: null
text for metadata: null
byte order mark: null
indented opening: "Ok"
text after the closing: null
indented closing: "Ok"
crlf, colon and comment: "Ok: a"
