"""How much input skilllint reads. Each limit lies well above the largest real skill measured."""

MAX_FILE_BYTES = 8 * 2**20
MAX_MARKDOWN_BYTES = 2**20  # For its links and code blocks. The rest of the checks read all of it.
MAX_FRONTMATTER_LENGTH = 256 * 2**10  # With every alias expanded, too.
MAX_YAML_DEPTH = 64
MAX_YAML_NODES = 20_000  # Counted with every alias expanded.
MAX_MANIFEST_VALUES = 100_000
MAX_SETTINGS_LENGTH = 256 * 2**10
MAX_SECRET_CANDIDATES = 100_000  # Places in one file that must be looked at closely.
MAX_FILES_PER_SKILL = 5_000
MAX_SKILL_BYTES = 48 * 2**20  # Of text.
MAX_FINDINGS_PER_RULE = 200  # In one file.
MAX_STEP_WORDS = 300_000  # With operators, in the code of all of a skill's documents.
MAX_SHELL_LENGTH = 512 * 2**10  # Of one script or block of commands.
MAX_SHELL_OPERATORS = 10_000  # Its `|`, `${` and `<<` together.
MAX_PYTHON_BYTES = 2**20  # Python's parser needs some hundreds of bytes for each one that it reads.
MAX_FOLLOWED_IMPORTS = 50_000  # In one skill, counted again for each script that is run.
MAX_JAVASCRIPT_LENGTH = 2**20
MAX_PARSE_SECONDS = 3  # Of processor time for one shell or JavaScript text. The longest sound ones take a tenth.
MAX_ARCHIVE_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20  # Counted as they are read.
MAX_ARCHIVE_ENTRIES = 10_000
MAX_ARCHIVE_NESTING = 3
MAX_MEMBER_NAME_LENGTH = 1_024
MAX_MEMBER_DEPTH = 64
MAX_INLINE_LENGTH = 20_000  # Of all the inline commands of a skill.
MAX_PERMISSION_RULES = 2_000
