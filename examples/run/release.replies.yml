# What the agents of release.yml answer, by step id. A list holds one reply for each call.
plan: |
  changes:
    - Add CSV export
    - Fix the login redirect
    - Drop the legacy importer
implement:
  - "Added the export button.\nSTATUS: done"
  - "The redirect now keeps its query.\nSTATUS: done"
  - "Removed the importer.\nSTATUS: done"
unit: 212 passed
integration: 31 passed
review:
  decision: changes_requested
  reason: The importer's removal is not in the upgrade notes.
announce: Release 2.4.0 adds CSV export, fixes the login redirect and drops the legacy importer.
