export const GRAPH = `name: triage 😀
entry_point: plan
max_iterations: 5
nodes:
  - id: plan
    type: agent
    role: planner
    goal: Make a plan for {{ticket}}.
    tools: [read]
  - id: build
    type: agent
    role: executor
    goal: |
      Follow the plan: {{plan}}
      Then build it.
    output_key: patch
  - id: test
    type: compute
    handler: run_tests
    inputs: { diff: $ctx.patch }
  - id: check
    type: condition
    condition: tests_passing
    branches:
      passing: __end__
      failing: "build"
edges:
  - { source: plan, target: build }
  - source: build
    target: test
  - source: test
    target: check
`;

export const VICTOR = `workflows:
  fix:
    start_node: plan
    nodes:
      - id: plan
        role: planner
        goal: Make a plan.
      - id: build
        goal: >
          Follow the plan
          in {{plan}}.
        output: patch
      - id: test
        type: compute
        handler: run_tests
        inputs:
          diff: $ctx.patch
        output: failures
      - id: check
        type: condition
        condition: failures > 0
        branches:
          "true": build
          "false": done
      - id: done
        type: transform
        transform: result = ctx.patch
  other:
    nodes:
      - id: build
        goal: Build it.
`;

export const VERITAS = `id: ship
name: Ship
version: 1
description: Ships a change.
variables:
  target: staging
agents:
  - id: dev
    role: developer
  - id: lead
    role: planner
steps:
  - id: plan
    type: agent
    agent: lead
    input: Write a plan for {{task.title}}.
  - id: build
    type: agent
    agent: dev
    session: { context: full }
    input: |
      The dev follows the plan for {{target}}:
      {{ steps.plan.output }} {{plan}}
    on_fail:
      retry_step: plan
      on_exhausted: { escalate_to: human }
      escalate_to: agent:lead
  - id: ready
    type: gate
    condition: '{{steps.build.status == "completed" and target == "staging"}}'
    on_false: { escalate_to: human }
`;

export const PYTHON = `def passing(ctx):
    return "passing" if ctx else "failing" if ctx else "no_tests"

CONDITIONS = {"tests_passing": passing}
HANDLERS = {"run_tests": RunTests()}
`;
