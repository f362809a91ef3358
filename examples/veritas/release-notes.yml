id: release-notes
name: Release notes
version: 1
description: Draft the notes for a release, have them checked, and publish them once a person agrees.

variables:
  audience: customers who upgrade from the last minor version

outputTargets:
  - type: work-product
    path: work-products/release-notes.md

agents:
  - id: writer
    role: content-writer
    tools: [Read, Write]
  - id: checker
    role: reviewer
    tools: [Read]

steps:
  - id: draft
    type: agent
    agent: writer
    # Without `full`, a prompt sees neither variables nor earlier steps.
    session: { context: full }
    input: |
      Draft the release notes for {{task.title}}, for {{audience}}.
      Put anything that breaks an upgrade under the heading "Breaking changes".
    output: { file: draft.md }

  - id: check
    type: agent
    agent: checker
    session: { context: custom, includeOutputsFrom: [draft] }
    input: |
      Check each claim in these notes against the changelog:
      {{steps.draft.output}}
      End with a line that reads VERDICT: accurate, or VERDICT: inaccurate.
    acceptance_criteria:
      - '/^VERDICT: accurate/m'
    on_fail:
      retry_step: draft
      max_reroutes: 2
      on_exhausted: { escalate_to: human }

  # The run blocks here. Resume it with the context {"decision": "publish"}.
  - id: sign-off
    type: gate
    condition: '{{decision == "publish"}}'
    on_false:
      escalate_to: human
      escalate_message: Read draft.md, and decide whether to publish it.
    on_fail: { escalate_to: human }

  - id: publish
    type: agent
    agent: writer
    session: { context: custom, includeOutputsFrom: [draft] }
    input: |
      Add these notes to the top of RELEASES.md:
      {{steps.draft.output}}
