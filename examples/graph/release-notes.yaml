# A sound workflow: two searches at once, a draft, and a loop that is bounded.
name: release-notes
description: Draft the notes for a release, and revise them until they are ready.
entry_point: gather
max_iterations: 5

nodes:
  - id: gather
    type: parallel
    parallel_nodes: [changes, issues]

  - id: changes
    type: agent
    role: researcher
    goal: List what changed since the last tag.
    tools: [read, grep]

  - id: issues
    type: agent
    role: researcher
    goal: List the issues that were closed since the last tag.
    tools: [jira]

  - id: draft
    type: agent
    role: writer
    goal: Write release notes from {{changes}} and {{issues}}.

  - id: ready
    type: condition
    condition: notes_are_complete
    branches:
      complete: sign_off
      incomplete: draft

  - id: sign_off
    type: hitl
    prompt: Publish these notes?

edges:
  - { source: gather, target: draft }
  - { source: draft, target: ready }
  - { source: sign_off, target: __end__ }
