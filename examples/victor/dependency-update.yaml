# Updates one dependency, and asks before anything is committed.
workflows:
  dependency_update:
    description: Update a dependency, mend what breaks, and commit once a person agrees.
    metadata:
      arguments:
        - { name: package, required: true, help: The dependency to update. }
        - { name: dry_run, type: bool, default: false }
    nodes:
      - id: survey
        type: parallel
        parallel_nodes: [find_uses, read_pins]
        next: [plan]

      - id: find_uses
        role: researcher
        goal: List every place that uses {{package}}.
        tools: [read, grep]
        output: uses

      - id: read_pins
        role: researcher
        goal: Say which version of {{package}} is pinned, and what else depends on that pin.
        tools: [read, ls]
        output: pins

      - id: plan
        role: planner
        goal: |
          Plan the update of {{package}} in small steps.
          Uses: {{uses}}
          Pins: {{pins}}
        output: update_plan
        next: [is_dry_run]

      - id: is_dry_run
        type: condition
        condition: dry_run
        branches:
          "true": planned
          "false": approve

      - id: planned
        type: transform
        transform: status = "planned"
        next: [done]

      - id: approve
        type: hitl
        prompt: Carry out this plan and commit the result?
        context_keys: [update_plan]
        timeout: 1800
        fallback: abort
        next: [update]

      - id: update
        role: executor
        goal: |
          Carry out the plan, run the tests, and commit if they pass.
          {{update_plan}}
        tools: [read, edit, test, git]
        tool_budget: 40
        next: [done]

      # Victor has no end marker, so both endings lead here.
      - id: done
        type: transform
