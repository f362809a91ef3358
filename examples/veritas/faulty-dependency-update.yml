id: dependency-update
name: Dependency update
version: 1
description: Update one package, run the tests, and write the pull request. It has faults on purpose.

variables:
  package: zod

agents:
  - id: developer
    role: developer
  - id: tester
    role: testing

steps:
  - id: update
    type: agent
    agent: developer
    input: Update {{package}} to its latest version, and mend what breaks.

  - id: test
    type: agent
    agent: testr
    input: Run the test suite.
    acceptance_criteria:
      - All tests are green
    on_fail:
      retry_step: update
      max_retries: 2

  - id: sign-off
    type: gate
    condition: '{{test.status == "passed"}}'
    on_false:
      escalate_to: human

  - id: describe
    type: agent
    agent: developer
    input: |
      Write the pull request for this change:
      {{update.output}}
