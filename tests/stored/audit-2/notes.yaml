# A draft, from the replies that the audit saw, for: brownout proxy --verified --notes notes.yaml
# Take out of `fields` any field that a sound reply may lack, and raise a `deadline` that is too short.
version: 1
fields:
  get_visit: [patient, fee, day]
  create_bill: [id]
deadline: {get_visit: 15.0}
# Only you can know these:
# read-only: [TOOL]    # safe to repeat. A tool that is not known to be is held back like a write
# read-back: {create_bill: TOOL}    # the tool whose reply changes once the write has happened
# equivalent: [[TOOL, OTHER_TOOL]]    # tools that reach the same data
