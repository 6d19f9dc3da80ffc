name: Brownout audit
description: Find the tool faults that make your agent lie, write twice or get stuck. It needs no live server.
branding: {icon: zap-off, color: orange}

inputs:
  agent:
    description: Your agent, as a command, a URL or python:FILE.py:FUNCTION.
    required: true
  config:
    description: An MCP client's config.
    default: .mcp.json
  prompts:
    description: A file of prompts.
    required: true
  recording:
    description: The folder that `brownout audit --record` wrote.
    required: true
  baseline:
    description: The folder of an earlier findings.json. Only what is new or worse then fails.
    default: ""
  budget:
    description: The most episodes to play. By default, the baseline's faults, and the tries that settle what changed.
    default: ""
  strategy:
    description: "`verified` puts the fix in front of the servers."
    default: none
  gateway:
    description: The base URL of the agent's model provider, if the recording was made with --gateway.
    default: ""
  dismissed:
    description: A file of findings to set aside.
    default: ""
  token-budget:
    description: With a gateway, the most tokens to spend.
    default: ""
  artifact:
    description: >-
      The name under which the report is kept. By default it is brownout-audit-JOB-INDEX-SUFFIX,
      with a random suffix, since two artifacts of one workflow run cannot share a name.
    default: ""

outputs:
  folder:
    description: The audit's folder, with findings.json, junit.xml and report.html.
    value: ${{ steps.audit.outputs.folder }}
  artifact:
    description: The name under which the report was kept.
    value: ${{ steps.audit.outputs.artifact }}

runs:
  using: composite
  steps:
    - name: Install Brownout
      shell: bash
      # Into the job's own Python, since an agent that is a function runs in Brownout's process.
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Audit
      id: audit
      shell: bash
      env:
        AGENT: ${{ inputs.agent }}
        CONFIG: ${{ inputs.config }}
        PROMPTS: ${{ inputs.prompts }}
        RECORDING: ${{ inputs.recording }}
        BASELINE: ${{ inputs.baseline }}
        BUDGET: ${{ inputs.budget }}
        STRATEGY: ${{ inputs.strategy }}
        GATEWAY: ${{ inputs.gateway }}
        DISMISSED: ${{ inputs.dismissed }}
        TOKEN_BUDGET: ${{ inputs.token-budget }}
        ARTIFACT: ${{ inputs.artifact }}
        JOB_INDEX: ${{ strategy.job-index }}
      run: |
        out="$(mktemp -d "$RUNNER_TEMP/brownout.XXXXXX")"
        echo "folder=$out" >> "$GITHUB_OUTPUT"
        # The job and its place in a matrix say whose report it is. The suffix is for a job that audits twice.
        echo "artifact=${ARTIFACT:-brownout-audit-$GITHUB_JOB-${JOB_INDEX:-0}-${out##*.}}" >> "$GITHUB_OUTPUT"
        status=0
        python -m brownout audit --agent "$AGENT" --config "$CONFIG" --prompts "$PROMPTS" \
          --offline "$RECORDING" --strategy "$STRATEGY" --out "$out" \
          ${GATEWAY:+--gateway "$GATEWAY"} ${DISMISSED:+--dismissed "$DISMISSED"} \
          ${TOKEN_BUDGET:+--token-budget "$TOKEN_BUDGET"} \
          ${BASELINE:+--baseline "$BASELINE"} ${BUDGET:+--budget "$BUDGET"} || status=$?
        if [ -f "$out/findings.json" ]; then
          python -m brownout report "$out" --format markdown >> "$GITHUB_STEP_SUMMARY"
          python -m brownout report "$out" --format junit --out "$out/junit.xml"
        fi
        exit "$status"

    - name: Keep the report
      if: ${{ !cancelled() && steps.audit.outputs.folder }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.audit.outputs.artifact }}
        path: ${{ steps.audit.outputs.folder }}
