# Each underlined fault has a quick fix.
name: triage
entry_point: sort

nodes:
  - id: sort
    type: agent
    role: analyst
    goal: Sort the new tickets by urgency.
    tool_budget: "20"

  - id: reply
    type: agent
    role: writer
    goal: Answer the urgent ones in {{sort}}.
    tools: [serach]

edges:
  - source: sort
    target: relpy
  - source: reply
    target: __end__
