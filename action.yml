name: skilllint
description: Check Agent Skills, and annotate what each runtime would drop or misread
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: What to check, one path on each line
    default: .
  since:
    description: Check only the skills affected since the branch left this ref. It needs the history (fetch-depth 0)
    default: ""
  untrusted:
    description: If `true`, obey no settings, suppression comments, baseline or ignore rules in the checked files
    default: "false"
  inspect:
    description: If `true`, add what the skills can run, reach and read to the job summary. With `since`, only the changes
    default: "false"
  args:
    description: Further options of `skilllint check`, split at white space, such as `--strict --target codex`
    default: ""
  sarif-file:
    description: Also write SARIF to this file
    default: ""
  working-directory:
    description: The folder that paths count from
    default: .
  python-version:
    description: The Python that runs skilllint, 3.11 or later. The job's own Python stays as it is
    default: "3.13"

outputs:
  sarif-file:
    description: The absolute path of the SARIF file, or empty if none was written
    value: ${{ steps.check.outputs.sarif-file }}

# Inputs reach the scripts only as environment variables, so none is read as shell code.
# With -I, Python imports nothing from the repository that is being checked.
# In a container job, setup-python's build finds its shared library only through LD_LIBRARY_PATH.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install skilllint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        [ "$RUNNER_OS" != Linux ] || export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        venv=$(mktemp -d "$RUNNER_TEMP/skilllint.XXXXXX")
        "$PYTHON" -I -m venv "$venv"
        own=$venv/bin/python
        [ "$RUNNER_OS" != Windows ] || own=$venv/Scripts/python.exe
        "$own" -I -m pip install --quiet --no-compile --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$own" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check the skills
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_UNTRUSTED: ${{ inputs.untrusted }}
        INPUT_INSPECT: ${{ inputs.inspect }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        [ "$RUNNER_OS" != Linux ] || export LD_LIBRARY_PATH="${BASE_PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        IFS=$' \t\r\n' read -r -d '' -a options <<< "$INPUT_ARGS" || true
        IFS=$'\r\n' read -r -d '' -a paths <<< "$INPUT_PATHS" || true
        [ -z "$INPUT_SINCE" ] || options+=("--since=$INPUT_SINCE")
        case $INPUT_UNTRUSTED in
          true | True | TRUE) options+=(--untrusted) ;;
          false | False | FALSE) ;;
          *) echo "::error::the input untrusted takes true or false"; exit 2 ;;
        esac
        case $INPUT_INSPECT in
          true | True | TRUE) inspect=("$PYTHON" -I -X utf8 -m skilllint inspect --format=github) ;;
          false | False | FALSE) inspect=(:) ;;
          *) echo "::error::the input inspect takes true or false"; exit 2 ;;
        esac
        [ -z "$INPUT_SINCE" ] || inspect+=("--since=$INPUT_SINCE")
        check=("$PYTHON" -I -X utf8 -m skilllint check)

        status=0
        "${check[@]}" --format=github "${options[@]}" -- "${paths[@]}" || status=$?
        if [ -n "$INPUT_SARIF_FILE" ] && [ "$status" -le 1 ]; then
          "${check[@]}" "${options[@]}" --format=sarif "--output=$INPUT_SARIF_FILE" -- "${paths[@]}" || status=$?
          locate='import os; print("sarif-file=" + os.path.abspath(os.environ["INPUT_SARIF_FILE"]))'
          [ "$status" -gt 1 ] || "$PYTHON" -I -X utf8 -c "$locate" >> "$GITHUB_OUTPUT"
        fi
        "${inspect[@]}" -- "${paths[@]}" || status=$?
        exit "$status"
