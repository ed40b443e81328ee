colon: null
whole list: "['One']"
leading tag: null
anchor with a dot: null
tab after the colon: null
tab in a value: null
quoted delete: null
line separator: null
empty: "None"
decimal: "1.1"
hexadecimal: "31"
underscored number: "1000"
leading zero: "15"
clock time: "630"
"yes": "True"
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
byte order mark: null
text after the closing: null
doubled opening: "Ok"
crlf and colon: null
no name: null
