id: release
name: Prepare a release
version: 1
description: Plans the changes, makes each one, tests them, and waits for a person unless the review approves.

variables:
  release: '2.4.0'

agents:
  - id: planner
    name: Planner
    role: planner
    tools: [Read]
    description: Splits a release into changes
  - id: developer
    name: Developer
    role: developer
    tools: [Read, Write, Edit]
    description: Makes one change
  - id: tester
    name: Tester
    role: tester
    tools: [Read, exec]
    description: Runs one test suite
  - id: reviewer
    name: Reviewer
    role: reviewer
    tools: [Read]
    description: Judges the release

schemas:
  plan:
    type: object
    required: [changes]
    properties:
      changes: { type: array, minItems: 1, items: { type: string } }

steps:
  - id: plan
    name: Plan the changes
    type: agent
    agent: planner
    input: List the changes that release {{release}} needs, as YAML under "changes".
    output: { file: plan.yml, schema: plan }

  - id: implement
    name: Make each change
    type: loop
    agent: developer
    loop:
      over: '{{plan.changes}}'
      item_var: change
      completion: all_done
      max_iterations: 10
    input: 'Make this change, and end with a status line: {{change}}'
    acceptance_criteria:
      - '/^STATUS: done$/m'
    on_fail: { retry: 1 }

  - id: test
    name: Run the test suites
    type: parallel
    parallel:
      completion: all
      steps:
        - { id: unit, agent: tester, input: Run the unit tests. }
        - { id: integration, agent: tester, input: Run the integration tests. }

  - id: review
    name: Review the release
    type: agent
    agent: reviewer
    input: |
      Review this work. Answer in YAML, with "decision" (approved or changes_requested) and "reason".

      {{progress}}

  - id: sign-off
    name: Sign off
    type: gate
    condition: '{{review.decision == "approved" and test.failed == 0}}'
    on_false:
      escalate_to: human
      escalate_message: The review asked for changes. Release anyway?

  - id: announce
    name: Write the announcement
    type: agent
    agent: planner
    input: Announce release {{release}}, which holds {{plan.changes}}.
