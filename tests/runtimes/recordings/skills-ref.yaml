colon: null
leading tag: null
leading anchor: null
anchor with a dot: null
bare tag: null
standard tag: null
inner dashes: "One"
inner dashes in quotes: null
rule in a block: "One"
tab after the colon: null
tab in a value: null
quoted delete: null
decimal: "1.10"
hexadecimal: "0x1F"
equals sign: null
number and string keys: null
list as a key: null
tab-indented key: null
line of one tab: null
tab after a dash: null
closing bracket at the margin: null
unindented brackets: null
shallow inner bracket: null
colon before a bracket: null
leading colon in brackets: null
empty item: null
bare dash in brackets: null
uneven maps: null
mistyped tag: null
repeated anchor: null
merge of text: null
merged description: null
list for a hint: null
byte order mark: null
comment after the opening: "Ok"
indented closing: "Ok"
carriage returns: "Ok"
crlf and colon: null
no name: null
