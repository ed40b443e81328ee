# Skill files on which loaders disagree. `entries` follow `name: demo` in the frontmatter of a file whose body is "Body",
# and `file` is a whole file. `usual` is the description that most real loaders read, with whitespace collapsed, or null
# if they did not load the skill. recordings/ID.yaml lists the cases in which one loader read something else.

folded:
  entries: "description: >\n  One\n  two"
  usual: "One two"

block with an indent digit:
  entries: "description: |2-\n  One"
  usual: "One"

wrapped plain:
  entries: "description: One\n  two"
  usual: "One two"

value on the next line:
  entries: "description:\n  One"
  usual: "One"

quoted:
  entries: "description: 'It''s'"
  usual: "It's"

colon:
  entries: "description: One: two"
  usual: "One: two"

final colon:
  entries: "description: One:"
  usual: null

colon in a wrapped line:
  entries: "description: One\n  two: three"
  usual: null

comment:
  entries: "description: One #two"
  usual: "One"

colon and comment:
  entries: "description: One: two #three"
  usual: null

leading at sign:
  entries: "description: @one"
  usual: null

leading star:
  entries: "description: *One* two"
  usual: null

leading comma:
  entries: "description: , one"
  usual: null

leading bracket:
  entries: "description: [One] two"
  usual: null

whole list:
  entries: "description: [One]"
  usual: null

template:
  entries: "description: {{one}}"
  usual: null

entry after a quote:
  entries: "description: \"One\" two: three"
  usual: null

entry after a bracket:
  entries: "description: [One] two: three"
  usual: null

leading tag:
  entries: "description: !one two"
  usual: "two"

leading anchor:
  entries: "description: &one two"
  usual: "two"

anchor with a dot:
  entries: "description: &a.b one"
  usual: "one"

bare tag:
  entries: "description: ! one"
  usual: "one"

standard tag:
  entries: "description: !!str 12"
  usual: "12"

inner dashes:
  entries: "description: One --- two"
  usual: "One --- two"

inner dashes in quotes:
  entries: "description: \"One --- two\""
  usual: "One --- two"

rule in a block:
  entries: "description: |\n  One\n  ---\n  two"
  usual: "One --- two"

unindented quote:
  entries: "description: \"One\ntwo\""
  usual: "One two"

tight comment:
  entries: "description: \"One\"# two"
  usual: "One"

tight comment on a header:
  entries: "description: >-#c\n  One"
  usual: null

unindented header:
  entries: "description:\n>\n  One"
  usual: "One"

tab after the colon:
  entries: "description:\tOne"
  usual: "One"

tab in a value:
  entries: "description: One\ttwo"
  usual: "One two"

tab before a wrapped line:
  entries: "description: One\n\ttwo"
  usual: null

tab as block text:
  entries: "description: |\n  \tOne"
  usual: "One"

tab as block indent:
  entries: "description: |\n\tOne"
  usual: null

control character:
  entries: "description: a\u0001b"
  usual: null

quoted delete:
  entries: "description: \"a\u007fb\""
  usual: "a\u007fb"

line separator:
  entries: "description: a\u2028b"
  usual: "a b"

zero-width space:
  entries: "description: a\u200bb"
  usual: "a\u200bb"

emoji with a selector:
  entries: "description: \u26a0\ufe0f one"
  usual: "\u26a0\ufe0f one"

terminal code:
  entries: "description: \"a\\e[31mb\""
  usual: "a\u001b[31mb"

surrogate escapes:
  entries: "description: \"\\ud83d\\ude80\""
  usual: "\U0001F680"

bad escape:
  entries: "description: \"C:\\dir\""
  usual: null

empty:
  entries: "description:"
  usual: null

empty string:
  entries: "description: \"\""
  usual: null

decimal:
  entries: "description: 1.10"
  usual: null

hexadecimal:
  entries: "description: 0x1F"
  usual: null

exponent:
  entries: "description: 1e3"
  usual: "1e3"

underscored number:
  entries: "description: 1_000"
  usual: "1_000"

leading zero:
  entries: "description: 017"
  usual: "017"

clock time:
  entries: "description: 10:30"
  usual: "10:30"

date:
  entries: "description: 2026-01-31"
  usual: "2026-01-31"

"yes":
  entries: "description: yes"
  usual: "yes"

equals sign:
  entries: "description: ="
  usual: "="

block beside a repair:
  entries: "description: >-\n  One\nhint: [a] [b]"
  usual: null

quotes and comment beside a repair:
  entries: "description: \"One\" # c\nhint: a: b"
  usual: null

comment beside a repair:
  entries: "description: One #two\nhint: a: b"
  usual: null

second description:
  entries: "description: Ok\ndescription: Two"
  usual: null

second unknown key:
  entries: "description: Ok\na: 1\na: 2"
  usual: null

number and string keys:
  entries: "description: Ok\n1: a\n\"1\": b"
  usual: "Ok"

list as a key:
  entries: "description: Ok\n[a]: b"
  usual: "Ok"

nested description:
  entries: "description: Ok\nmetadata:\n  description: Inner"
  usual: "Ok"

tab-indented key:
  entries: "description: Ok\nmetadata:\n\tauthor: a"
  usual: "Ok"

tab-indented name:
  entries: "description: Ok\nmetadata:\n\tname: a"
  usual: null

tab-indented items:
  entries: "description: Ok\ntags:\n\t- a\n\t- b"
  usual: null

line of one tab:
  entries: "description: Ok\nlicense: \"a\"\n\t"
  usual: "Ok"

tab after a dash:
  entries: "description: Ok\ntags:\n  -\ta"
  usual: "Ok"

closing bracket at the margin:
  entries: "description: Ok\nmetadata: {\n  \"a\": 1\n}"
  usual: "Ok"

unindented brackets:
  entries: "description: Ok\nmetadata: {\n\"a\": 1\n}"
  usual: "Ok"

shallow inner bracket:
  entries: "description: Ok\nmetadata:\n  a: [\n    1\n]"
  usual: "Ok"

colon before a bracket:
  entries: "description: Ok\nmetadata: {a:[1]}"
  usual: "Ok"

leading colon in brackets:
  entries: "description: Ok\nmetadata: {a: [:b]}"
  usual: "Ok"

empty item:
  entries: "description: Ok\ntags: [a,,b]"
  usual: "Ok"

bare dash in brackets:
  entries: "description: Ok\ntags: [-]"
  usual: "Ok"

uneven maps:
  entries: "description: Ok\nmetadata:\n  a:\n    x: 1\n  b:\n      y: 2"
  usual: "Ok"

impossible date:
  entries: "description: Ok\nmetadata:\n  day: 2026-02-30"
  usual: "Ok"

huge number:
  entries: "description: Ok\nmetadata:\n  id: 99999999999999999999999"
  usual: "Ok"

mistyped tag:
  entries: "description: Ok\nmetadata:\n  a: !!int b"
  usual: "Ok"

repeated anchor:
  entries: "description: Ok\nmetadata:\n  a: &x 1\n  b: &x 2"
  usual: "Ok"

merge of text:
  entries: "description: Ok\nmetadata:\n  <<: a"
  usual: "Ok"

merged description:
  entries: "<<: {description: Ok}"
  usual: "Ok"

document end:
  entries: "description: Ok\n..."
  usual: "Ok"

text after the document end:
  entries: "description: Ok\n...\nlicense: MIT"
  usual: null

empty metadata:
  entries: "description: Ok\nmetadata:"
  usual: "Ok"

text for metadata:
  entries: "description: Ok\nmetadata: none"
  usual: "Ok"

empty hint:
  entries: "description: Ok\nargument-hint:"
  usual: "Ok"

list for a hint:
  entries: "description: Ok\nargument-hint: [a]"
  usual: "Ok"

tools as text:
  entries: "description: Ok\nallowed-tools: Read"
  usual: "Ok"

tools as a list:
  entries: "description: Ok\nallowed-tools:\n  - Read"
  usual: "Ok"

quoted switch:
  entries: "description: Ok\nuser-invocable: \"true\""
  usual: "Ok"

scope with a comment:
  entries: "description: Ok\nscope: both # all"
  usual: "Ok"

internal:
  entries: "description: Ok\nmetadata:\n  internal: true"
  usual: "Ok"

byte order mark:
  file: "\ufeff---\nname: demo\ndescription: Ok\n---\n"
  usual: "Ok"

byte order mark and colon:
  file: "\ufeff---\nname: demo\ndescription: Ok: a\n---\n"
  usual: null

blank first line:
  file: "\n---\nname: demo\ndescription: Ok\n---\n"
  usual: null

indented opening:
  file: " ---\nname: demo\ndescription: Ok\n---\n"
  usual: null

space after the opening:
  file: "--- \nname: demo\ndescription: Ok\n---\n"
  usual: "Ok"

language:
  file: "---yaml\nname: demo\ndescription: Ok\n---\n"
  usual: null

comment after the opening:
  file: "--- # c\nname: demo\ndescription: Ok\n---\n"
  usual: null

four dashes:
  file: "----\nname: demo\ndescription: Ok\n----\n"
  usual: null

text after the closing:
  file: "---\nname: demo\ndescription: Ok\n---# Title\n"
  usual: "Ok"

indented closing:
  file: "---\nname: demo\ndescription: Ok\n ---\n"
  usual: null

no closing:
  file: "---\nname: demo\ndescription: Ok\n"
  usual: null

doubled opening:
  file: "---\n---\nname: demo\ndescription: Ok\n---\n"
  usual: null

carriage returns:
  file: "---\rname: demo\rdescription: Ok\r---\r"
  usual: null

crlf and colon:
  file: "---\r\nname: demo\r\ndescription: Ok: a\r\n---\r\n"
  usual: "Ok: a"

crlf, colon and comment:
  file: "---\r\nname: demo\r\ndescription: Ok: a #b\r\n---\r\n"
  usual: null

crlf, block and tab:
  file: "---\r\nname: demo\r\ndescription: >\r\n\tOk\r\n---\r\n"
  usual: null

no name:
  file: "---\ndescription: Ok\n---\n"
  usual: "Ok"

no description:
  file: "---\nname: demo\n---\n# A\nb\n\nc\nd\ne\n"
  usual: null

empty file:
  file: ""
  usual: null

tab that completes an indent:
  entries: "description: Ok\nmetadata:\n  a:\n  \tb"
  usual: null
