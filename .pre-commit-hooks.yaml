- id: flowvet
  name: Check AI-agent workflows
  entry: flowvet check --skip-other
  language: node
  types_or: [yaml, json]
- id: flowvet-fix
  name: Apply the safe fixes to AI-agent workflows
  entry: flowvet fix --skip-other
  language: node
  types_or: [yaml, json]
